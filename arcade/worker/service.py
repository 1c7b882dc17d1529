import asyncio
import logging
import time
from collections.abc import Callable

from channels.db import database_sync_to_async

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint
from arcade.messaging.messages import TICK_SECONDS
from arcade.operations import metrics
from arcade.process.load import LoadGauge
from arcade.process.tasks import Tasks
from arcade.worker.receiver import Receiver
from arcade.worker.running_room import RunningRoom
from arcade.worker.saver import Saver
from arcade.worker.scheduler import Scheduler
from arcade.worker.store import FencedOff
from games import Refused, seconds
from games.providers import PROVIDERS, Supply
from games.sentence import Sentence

logger = logging.getLogger(__name__)

TICKS_PER_BEAT = seconds(messages.BEAT_SECONDS)
MOST_TICKS_CAUGHT_UP = 6


class Worker:
    """The same in every way of running: a few tasks on whichever event loop starts it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, *, alone: bool = False) -> None:
        """It is `alone` if no other worker can run on its database."""
        self.endpoint = Endpoint(self._on_message, self._on_vanished)
        self.saver = Saver(clock, alone=alone)
        self._start_afresh()
        self.stalled = False
        """While the database or the layer is away no room runs, so the time counts against nobody."""
        self.ticks = 0
        self.late_ticks = 0
        """Ticks that began a whole tick or more behind time."""
        self._gauge = LoadGauge()
        self._is_full = False
        self._stopping = False
        self._tasks = Tasks()

    async def start(self, *, ticking: bool = True) -> None:
        """Without `ticking`, time moves only when `tick` is called."""
        await self.endpoint.open()
        await self.saver.take_lease(self.endpoint.channel)
        self._saving = self._tasks.spawn(self._save_on_time(), vital=True)
        if ticking:
            self._tasks.spawn(self._tick_on_time(), vital=True)

    async def stop(self) -> None:
        self._stopping = True
        self.saver.wanted.set()
        await asyncio.wait([self._saving], timeout=5)
        await self._tasks.stop()
        self.receiver.beat(stalled=True)
        await self.endpoint.close()
        await self.saver.close()

    def interrupt_adapter_matches(self) -> None:
        """Before every socket closes. An adapter's client cannot come back, and would forfeit after the restart."""
        for running in list(self.scheduler.rooms.values()):
            if not all(seat.can_return for seat in running.room.people()):
                with self.scheduler.changing(running):
                    running.obey(messages.CloseRoom(running.code, Sentence("The server is going offline.")))
        self.scheduler.flush()

    def tick(self) -> None:
        stalled = self._is_cut_off()
        if self.stalled and not stalled:
            self.receiver.suspend()
        self.stalled = stalled
        if not stalled:
            self.receiver.queue_inputs()
            self.scheduler.tick()

    def beat(self) -> None:
        self.endpoint.probe()
        self.receiver.beat(stalled=self.stalled)

    def _is_cut_off(self) -> bool:
        return self._stopping or self.endpoint.is_down or not self.saver.holds_lease

    async def _tick_on_time(self) -> None:
        deadline = time.perf_counter()
        while True:
            deadline += TICK_SECONDS
            await asyncio.sleep(deadline - time.perf_counter())
            behind = time.perf_counter() - deadline
            self.ticks += 1
            metrics.TICK_LATENESS.observe(max(0, behind))
            self.late_ticks += behind >= TICK_SECONDS
            if behind > MOST_TICKS_CAUGHT_UP * TICK_SECONDS:
                deadline += behind
            self.tick()
            if self.ticks % TICKS_PER_BEAT == 0:
                self.beat()
                self._is_full = self._gauge.is_full(len(self.scheduler.rooms))

    async def _save_on_time(self) -> None:
        while True:
            await self.saver.wait_for_work(self.scheduler)
            statistics = {"ticks": self.ticks, "late_ticks": self.late_ticks, "full": self._is_full}
            try:
                if self._stopping:
                    await self.saver.hand_over(self.receiver, statistics)
                    return
                await self.saver.save(self.receiver, statistics)
            except FencedOff:
                logger.warning("Worker %d was away for too long, and its rooms were taken over", self.saver.epoch)
                if self._stopping:
                    return
                self._start_afresh()
                await self.saver.take_lease(self.endpoint.channel)

    def _start_afresh(self) -> None:
        self.scheduler = Scheduler(self.saver.wanted.set, self._load)
        self.receiver = Receiver(self.endpoint, self.scheduler)

    def _on_message(self, body: bytes) -> None:
        # Whatever is ignored here is sent again.
        self.stalled = self.stalled or self._is_cut_off()
        if not self.stalled:
            self.receiver.receive(messages.decode_to_worker(body))

    def _on_vanished(self, channel: str) -> None:
        """Its players' matches pause now, not seconds later with nobody steering."""
        if not self.stalled:
            self.receiver.lose(channel)

    def _load(self, running: RunningRoom) -> None:
        self._tasks.spawn(self._ask_provider(self.scheduler, running))

    async def _ask_provider(self, scheduler: Scheduler, running: RunningRoom) -> None:
        room = running.room
        supply: Supply | Sentence
        try:
            provider = PROVIDERS[room.game.provider or ""]
            supply = await database_sync_to_async(provider.supply)(room.options, room.provider_memo)
        except Refused as refusal:
            supply = refusal.sentence
        except Exception:
            logger.exception("The provider of %s failed", room.game.name)
            supply = Sentence("The match could not be set up. Try again.", code="failed")
        scheduler.supply(running, supply)
