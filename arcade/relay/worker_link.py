"""A web process's side of its conversation with one worker."""

import asyncio
import time
from collections import defaultdict, deque
from itertools import count

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint
from arcade.messaging.messages import TICK_SECONDS, encode_into
from arcade.relay.audience import Audience
from arcade.relay.listener import Listener, Outlet
from arcade.relay.rests import Rests

BATCH_SECONDS = 0.002
BUSY_ROOMS = 20
BEFORE_TICK_SECONDS = 0.005
"""Inputs wait for the worker's tick anyway, so with many rooms they go in one batch, this long before it."""
NEWS_AFTER_SECONDS = BEFORE_TICK_SECONDS + 0.0015
"""The soonest that a busy worker answers such a batch. No rest goes past it, or frames would wait."""
BUSY_INPUTS = 40
"""With this many in a batch, inputs come less than a millisecond apart."""
SWEEPS_UNTIL_WORKER_IS_SILENT = 3

# One count for the process, since a worker may still remember an earlier link to it.
_batch_numbers = count(1)


class WorkerLink:
    def __init__(self, endpoint: Endpoint, worker: str, rests: Rests) -> None:
        self.worker = worker
        self.audiences: dict[str, Audience] = {}
        """By room."""
        self.outlets: dict[int, Outlet] = {}
        """Of all who are in those, by attachment."""
        self.stalled = False
        self.rests = rests
        self._endpoint = endpoint
        self._has_many_inputs = False
        self._inputs, self._input_count = bytearray(), 0
        """Each is encoded as it comes, so that its objects are freed while they are still in the CPU's cache."""
        self._last_count = 0
        self._requests: list[messages.Request] = []
        self._unacknowledged: deque[tuple[int, bytes]] = deque()
        """The number and the inputs of each batch that had any."""
        self._flush_timer: asyncio.TimerHandle | None = None
        self._flush_at = 0.0
        self._news_at = 0.0
        """Set from a batch until the news of its tick."""
        self._sent_lately = False
        self._session: int | None = None
        self._sequence = 0
        self._silent_sweeps = 0
        self._ticked_at = 0.0

    @property
    def is_silent(self) -> bool:
        return self._silent_sweeps > SWEEPS_UNTIL_WORKER_IS_SILENT

    def listen(self, room: str, attachment: int, listener: Listener) -> Audience:
        audience = self.audiences[room] = self.audiences.get(room) or Audience()
        audience.listeners[attachment] = listener
        self.outlets[attachment] = listener.frame_outlet
        return audience

    def stop_listening(self, room: str, attachment: int) -> None:
        audience = self.audiences[room]
        del audience.listeners[attachment], self.outlets[attachment]
        if not audience.listeners:
            del self.audiences[room]

    def send_input(self, given: messages.Input) -> None:
        encode_into(given, self._inputs, -1)
        self._input_count += 1
        if self._flush_timer is None:
            until_tick = (self._ticked_at - BEFORE_TICK_SECONDS - time.perf_counter()) % TICK_SECONDS
            self._flush_in(until_tick if len(self.audiences) >= BUSY_ROOMS else BATCH_SECONDS)
        if self._has_many_inputs and not self.rests.planned_until:
            self.rests.plan(self._news_at or self._flush_at)

    def send_request(self, request: messages.Request) -> None:
        self._requests.append(request)
        if self._flush_timer is None:
            self._flush_in(BATCH_SECONDS)

    def _flush_in(self, delay: float) -> None:
        self._flush_at = time.perf_counter() + delay
        self._flush_timer = asyncio.get_running_loop().call_later(delay, self.flush)

    def flush(self) -> None:
        if self._flush_timer is not None:
            self._flush_timer.cancel()
        # A timer that rings early leaves a few inputs for a second batch, which must not end the rests.
        self._has_many_inputs = max(self._input_count, self._last_count) >= BUSY_INPUTS
        self._last_count = self._input_count
        inputs = self._take_inputs()
        number = next(_batch_numbers) if inputs else 0
        follows = self._unacknowledged[-1][0] if self._unacknowledged else 0
        if number:
            self._unacknowledged.append((number, inputs))
        batch = messages.ToWorker(self._endpoint.channel, self._requests, [], inputs, number, follows)
        self._endpoint.send(self.worker, messages.encode(batch))
        self._requests, self._flush_timer, self._sent_lately = [], None, True
        self._news_at = time.perf_counter() + NEWS_AFTER_SECONDS

    def _take_inputs(self) -> bytes:
        joined = messages.join_inputs(self._input_count, self._inputs)
        self._inputs, self._input_count = bytearray(), 0
        return joined

    def recall_inputs(self) -> dict[int, list[messages.Input]]:
        """Hand back, by attachment, every input that may not have arrived."""
        recalled: defaultdict[int, list[messages.Input]] = defaultdict(list)
        for inputs in [*(inputs for _, inputs in self._unacknowledged), self._take_inputs()]:
            for given in messages.decode_inputs(inputs):
                recalled[given[0]].append(given)
        self._unacknowledged.clear()
        return recalled

    def follows_on(self, batch: messages.ToRelay) -> bool:
        """False if news before this was lost, or the worker has forgotten this process's attachments."""
        return batch.sequence == self._sequence + 1 and self._session in (None, batch.session)

    def note_received(self, batch: messages.ToRelay) -> None:
        self._session, self._sequence, self._silent_sweeps = batch.session, batch.sequence, 0
        self._news_at = 0.0
        self._learn_ticks(time.perf_counter() - batch.since_tick)
        while self._unacknowledged and self._unacknowledged[0][0] <= batch.acknowledged:
            self._unacknowledged.popleft()

    def _learn_ticks(self, ticked_at: float) -> None:
        """A batch can be held up but never early, so an earlier estimate is taken at once and a later one slowly."""
        later_by = (ticked_at - self._ticked_at + TICK_SECONDS / 2) % TICK_SECONDS - TICK_SECONDS / 2
        self._ticked_at += later_by if later_by < 0 else later_by / 10

    def sweep(self, *, in_use: bool) -> None:
        if in_use and not self._sent_lately and self._flush_timer is None:
            self.flush()
        self._sent_lately = False
        self._silent_sweeps += 1
