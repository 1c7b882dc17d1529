"""Keeps the database up to date with a worker's rooms and parties, and lets their news out once it is."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connection, connections
from msgspec import Raw, Struct

from arcade.process.database import unpooled_connection
from arcade.worker import store
from arcade.worker.receiver import Receiver
from arcade.worker.running import Running
from arcade.worker.running_party import RunningParty
from arcade.worker.running_room import RunningRoom
from arcade.worker.scheduler import Progress, Scheduler
from games.room.state import save
from lobby.models import LEASE_PERIOD, UNTIL_NEXT_START, Cluster
from lobby.parties import PartySave, names_by_player
from lobby.rooms import listing, seated_players

logger = logging.getLogger(__name__)

Returned = TypeVar("Returned")

LEASE_SECONDS = LEASE_PERIOD.total_seconds()
RENEW_SECONDS = 0.4
"""Every second renewal carries a checkpoint, so none is more than a second old."""
RENEWALS_PER_CLUSTER_MARK = 10
SILENCE_SECONDS = 5
"""After this long with no word from the database, the connection is replaced."""
RETRY_SECONDS = 0.25
GATHER_SECONDS_PER_ROOM = 0.00025
MOST_GATHER_SECONDS = 0.09
"""A transaction costs far more than a room in it, so a worker with many rooms lets their saves gather."""
MOST_ROOMS_IN_A_JOB = 100
"""So that no job outlasts the lease, even when every match ends at once on a slow machine."""


class SaveAttempt(Struct):
    """A job, and what is to follow once it is committed."""

    job: store.Job
    covered: dict[Running, int]
    """How many pieces of each one's held news may then go out."""
    awaited: list[str]
    """The codes that sockets were waiting for."""
    safe_inputs: Progress


class Saver:
    def __init__(self, clock: Callable[[], float] = time.monotonic, *, alone: bool = False) -> None:
        self.epoch = 0
        self.wanted = asyncio.Event()
        self._clock = clock
        self._alone = alone
        self._renewed = 0.0
        self._renewals = 0
        self._began = 0.0
        self._failing = False
        self._no_takeover_until = 0.0
        self._retry: SaveAttempt | None = None
        self._thread = ThreadPoolExecutor(1, "saver", initializer=_use_own_connection)

    @property
    def holds_lease(self) -> bool:
        """Nobody takes a worker's rooms sooner than a lease period after it last began to renew."""
        return not self._failing and self._clock() - self._renewed < LEASE_SECONDS

    async def take_lease(self, channel: str) -> None:
        while True:
            started = self._clock()
            try:
                self.epoch = await self._in_thread(store.take_lease, channel)
            except Exception as error:
                await self._recover_from(error)
            else:
                self._renewed, self._renewals, self._failing, self._retry = started, 0, False, None
                logger.info("Worker %d is running", self.epoch)
                return

    async def wait_for_work(self, scheduler: Scheduler) -> None:
        if self._renewals and not self._failing:
            left = self._began + _gather_seconds(scheduler) - self._clock()
            if len(scheduler.unsaved) < MOST_ROOMS_IN_A_JOB and left > 0.005:
                await asyncio.sleep(left)
            until_renewal = self._renewed + RENEW_SECONDS - self._clock()
            alarm = asyncio.get_running_loop().call_later(max(0.001, until_renewal), self.wanted.set)
            await self.wanted.wait()
            alarm.cancel()
        self.wanted.clear()

    async def save(self, receiver: Receiver, statistics: dict[str, int], *, leaving: bool = False) -> None:
        """Commit one job. After an error the same job is tried next, so nothing is skipped or reordered."""
        started = self._began = self._clock()
        attempt = self._retry or self._next_attempt(receiver, statistics, leaving=leaving)
        job = attempt.job
        try:
            done = await self._in_thread(self._commit, job)
        except store.FencedOff:
            raise
        except Exception as error:
            # The commit may have gone through unseen, so the retry reads back every room that is this worker's.
            job.take_over, job.adopt_all = False, True
            job.lease_columns = job.lease_columns or {}
            self._retry = attempt
            await self._recover_from(error)
            return

        if self._failing:
            logger.info("The database answers again")
            # The other workers were shut out as well, and need time to renew.
            self._no_takeover_until = self._clock() + LEASE_SECONDS
        self._failing, self._retry = False, None
        if job.lease_columns is not None:
            self._renewed = started
            self._renewals += 1
        _follow_commit(receiver, attempt, done)

    async def hand_over(self, receiver: Receiver, statistics: dict[str, int]) -> None:
        """Save everything as it is now, and end the lease, so that the next worker starts at once."""
        scheduler = receiver.scheduler
        if self._retry:
            await self.save(receiver, statistics)
        if not self._retry:
            for room in scheduler.rooms.values():
                room.replay.compress()
                scheduler.mark_unsaved(room)
            for party in scheduler.parties.values():
                party.party.now = scheduler.now - party.offset
                scheduler.mark_unsaved(party)
            while scheduler.unsaved and not self._retry:
                await self.save(receiver, statistics, leaving=True)
        if not self._retry:
            await self._in_thread(store.give_up_lease, self.epoch)

    async def close(self) -> None:
        await self._in_thread(lambda: connection.close())
        self._thread.shutdown()

    def _next_attempt(self, receiver: Receiver, statistics: dict[str, int], *, leaving: bool) -> SaveAttempt:
        now, scheduler = self._clock(), receiver.scheduler
        # A renewal that would fall due while the next job gathers goes with this one.
        renew = not self._renewals or now - self._renewed >= RENEW_SECONDS - max(0.005, _gather_seconds(scheduler))
        if now - self._renewed >= LEASE_SECONDS:
            # Whatever held this worker up may have held up the others.
            self._no_takeover_until = now + LEASE_SECONDS
        awaited = list(receiver.awaiting_load)
        job = store.Job(
            saves=[],
            finished=[],
            lease_columns={"room_count": len(scheduler.rooms), **statistics} if renew else None,
            adopt=(renew or bool(awaited)) and not leaving,
            take_over=renew and now >= self._no_takeover_until and not leaving,
        )
        covered = {}
        for running in _next_to_save(scheduler):
            covered[running] = len(running.held)
            del scheduler.unsaved[running]
            if isinstance(running, RunningParty):
                job.saves.append(_party_save(running))
            elif isinstance(running, RunningRoom):
                job.saves.append(_room_save(scheduler, running))
                job.finished += running.finished
                running.finished = []
        if scheduler.unsaved:
            self.wanted.set()
        if job.lease_columns is not None and self._renewals % 2:
            job.checkpoint = {each.code: Raw(_encode(scheduler, each)) for each in _for_checkpoint(scheduler)}
        if renew and self._alone and not job.saves and not _for_checkpoint(scheduler):
            # Nobody could take over, so an idle server spares its disk: this is written once, and then never differs.
            job.checkpoint = {}
            job.lease_columns = {"room_count": len(scheduler.rooms), **statistics, "renewed": UNTIL_NEXT_START}
            del job.lease_columns["ticks"]
        return SaveAttempt(job, covered, awaited, scheduler.safe_inputs())

    def _commit(self, job: store.Job) -> store.Done:
        if job.lease_columns is not None and self._renewals % RENEWALS_PER_CLUSTER_MARK == 0:
            Cluster.mark_running()
        return store.commit(self.epoch, job)

    async def _recover_from(self, error: Exception) -> None:
        if not self._failing:
            logger.warning("The database does not answer, so play is paused: %r", error)
        self._failing = True
        await self._in_thread(lambda: connection.close())
        await asyncio.sleep(RETRY_SECONDS)

    async def _in_thread(self, work: Callable[..., Returned], *arguments: Any) -> Returned:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


def _use_own_connection() -> None:
    own = connections["default"] = unpooled_connection(SILENCE_SECONDS)
    if own.vendor == "postgresql":
        # Saved rooms then travel as bytes, not as hexadecimal text for the server to parse.
        own.settings_dict["OPTIONS"]["server_side_binding"] = True


def _gather_seconds(scheduler: Scheduler) -> float:
    return min(MOST_GATHER_SECONDS, GATHER_SECONDS_PER_ROOM * len(scheduler.rooms))


def _next_to_save(scheduler: Scheduler) -> list[Running]:
    """A party and its rooms are saved together, so that no result is in one and missing from the other."""
    by_owner: defaultdict[str, list[Running]] = defaultdict(list)
    for running in scheduler.unsaved:
        by_owner[(isinstance(running, RunningRoom) and running.room.party) or running.code].append(running)
    chosen: list[Running] = []
    for together in by_owner.values():
        if len(chosen) < MOST_ROOMS_IN_A_JOB:
            chosen += together
    return chosen


def _for_checkpoint(scheduler: Scheduler) -> list[RunningRoom]:
    """No room may be resumed from past a result that is not yet recorded, or from ahead of its party."""
    unsaved = scheduler.unsaved
    moving = [each for each in scheduler.rooms.values() if each.room.phase == "playing" or each in unsaved]
    return [each for each in moving if not each.finished and scheduler.parties.get(each.room.party) not in unsaved]


def _party_save(running: RunningParty) -> PartySave:
    before, running.saved_names = running.saved_names, names_by_player(running.party)
    return PartySave.of(running.party, before, unload=running.is_done)


def _room_save(scheduler: Scheduler, running: RunningRoom) -> store.RoomSave:
    room = running.room
    room.saves += 1
    room_save = store.RoomSave(room.code, _encode(scheduler, running), running.replay.take_for_saving())
    if not running.has_row:
        running.has_row, room_save.new_row = True, {"game": room.game.name, "party": room.party}
    columns = listing(room)
    if columns != running.saved_listing:
        seated = seated_players(room)
        room_save.listing, room_save.newly_seated = columns, seated - running.saved_players
        running.saved_listing, running.saved_players = columns, seated
    return room_save


def _encode(scheduler: Scheduler, running: RunningRoom) -> bytes:
    try:
        return save(running.room)
    except Exception:
        scheduler.abort(running)
        return save(running.room)


def _follow_commit(receiver: Receiver, attempt: SaveAttempt, done: store.Done) -> None:
    scheduler = receiver.scheduler
    # A room may have failed as it was encoded, and must say so before the worker lets go of it.
    scheduler.flush()
    # Parties first, so that a phone hears of a game before it is put into its room.
    for running, count in sorted(attempt.covered.items(), key=lambda item: isinstance(item[0], RunningRoom)):
        if running.code in done.unsaved and not running.is_done:
            scheduler.give_up_saving(running)
        else:
            scheduler.release(running, count)
    for link, number in attempt.safe_inputs.items():
        link.acknowledged = number
    for finished, changes in done.ratings:
        scheduler.show_ratings(finished, changes)
    for party, taken_over in done.found.parties:
        scheduler.adopt_party(party, taken_over=taken_over)
    for found in done.found.rooms:
        scheduler.adopt_room(found)
    taken = [party.code for party, taken_over in done.found.parties if taken_over]
    for code in (*taken, *(each.room.code for each in done.found.rooms if each.taken_over and not each.room.party)):
        receiver.announce_takeover(code)
    receiver.answer_waiting(attempt.awaited)
    scheduler.flush()
