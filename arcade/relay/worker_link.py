"""A web process's side of its conversation with one worker."""

import asyncio
import time
from collections import defaultdict, deque
from itertools import count

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint
from arcade.messaging.messages import TICK_SECONDS
from arcade.relay.audience import Audience
from arcade.relay.listener import Listener, Outlet
from arcade.relay.rests import Rests

BATCH_SECONDS = 0.002
BUSY_ROOMS = 20
BEFORE_TICK_SECONDS = 0.005
"""Inputs wait for the worker's tick anyway, so with many rooms they go in one batch, this long before it."""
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
        self._endpoint = endpoint
        self._rests = rests
        self._has_many_inputs = False
        self._inputs: list[messages.Input] = []
        self._requests: list[messages.Request] = []
        self._unacknowledged: deque[tuple[int, bytes]] = deque()
        """The batches that had inputs, by number and as they were sent."""
        self._flush_timer: asyncio.TimerHandle | None = None
        self._flush_at = 0.0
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
        self._inputs.append(given)
        if self._flush_timer is None:
            until_tick = (self._ticked_at - BEFORE_TICK_SECONDS - time.perf_counter()) % TICK_SECONDS
            self._flush_in(until_tick if len(self.audiences) >= BUSY_ROOMS else BATCH_SECONDS)
        if self._has_many_inputs and not self._rests.is_planned:
            self._rests.plan(self._flush_at)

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
        number = next(_batch_numbers) if self._inputs else 0
        follows = self._unacknowledged[-1][0] if self._unacknowledged else 0
        body = messages.encode(
            messages.ToWorker(self._endpoint.channel, self._requests, [], self._inputs, number, follows)
        )
        if number:
            self._unacknowledged.append((number, body))
        self._endpoint.send(self.worker, body)
        self._has_many_inputs = len(self._inputs) >= BUSY_INPUTS
        self._inputs, self._requests, self._flush_timer, self._sent_lately = [], [], None, True

    def recall_inputs(self) -> dict[int, list[messages.Input]]:
        """Hand back, by attachment, every input that may not have arrived."""
        recalled: defaultdict[int, list[messages.Input]] = defaultdict(list)
        for inputs in [*(messages.decode_to_worker(body).inputs for _, body in self._unacknowledged), self._inputs]:
            for given in inputs:
                recalled[given[0]].append(given)
        self._unacknowledged, self._inputs = deque(), []
        return recalled

    def follows_on(self, batch: messages.ToRelay) -> bool:
        """False if news before this was lost, or the worker has forgotten this process's attachments."""
        return batch.sequence == self._sequence + 1 and self._session in (None, batch.session)

    def note_received(self, batch: messages.ToRelay) -> None:
        self._session, self._sequence, self._silent_sweeps = batch.session, batch.sequence, 0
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
