"""A worker's database work. It all runs in the saver's own thread, one transaction at a time."""

import logging
import socket
from collections.abc import Sequence
from typing import Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db import Error as DatabaseError
from django.db.models.functions import Now
from msgspec import Raw, Struct

from arcade.worker import loading
from lobby.models import Lease, PartyRecord, ReplayPiece, RoomRecord
from lobby.parties import PartySave, store_party
from lobby.records import FinishedMatch, RatingChanges, record
from lobby.rooms import for_each, store_listing, store_listings, store_saved

logger = logging.getLogger(__name__)

_ROOMS, _PARTIES, _PIECES, _LEASES = (each._meta.db_table for each in (RoomRecord, PartyRecord, ReplayPiece, Lease))


class FencedOff(Exception):
    """Another worker has taken this worker's rooms."""


class RoomSave(Struct):
    code: str
    saved: bytes
    replay: tuple[int, bytes] | None = None
    listing: dict[str, Any] | None = None
    """Both are None if unchanged."""
    newly_seated: set[int] = set()
    new_row: dict[str, Any] | None = None
    """For a room that a party has just opened."""


class Job(Struct):
    saves: list[RoomSave | PartySave]
    finished: list[FinishedMatch]
    lease_columns: dict[str, Any] | None
    """None if the lease need not be renewed yet."""
    adopt: bool
    take_over: bool
    adopt_all: bool = False
    checkpoint: dict[str, Raw] | None = None
    """Saved rooms, by code. It goes with a renewal."""


class Done(Struct):
    found: loading.Found
    ratings: list[tuple[FinishedMatch, RatingChanges]] = []
    unsaved: list[str] = []
    """The codes of what the database would not take."""


def take_lease(channel: str) -> int:
    return Lease.objects.create(channel=channel, hostname=socket.gethostname()).epoch


def give_up_lease(epoch: int) -> None:
    Lease.objects.filter(epoch=epoch).update(renewed=Lease.GIVEN_UP)


def commit(epoch: int, job: Job) -> Done:
    """Do a job whole or not at all, but for a room or party that the database will never take."""
    try:
        return _commit(epoch, job, one_by_one=False)
    except Exception as error:
        if isinstance(error, FencedOff) or _is_outage(error):
            raise
    return _commit(epoch, job, one_by_one=True)


def _is_outage(error: Exception) -> bool:
    """Only the database's own trouble passes. Any other would fail the job, and so every room, for good."""
    return isinstance(error, DatabaseError) and not isinstance(error, DataError | IntegrityError)


@transaction.atomic
def _commit(epoch: int, job: Job, *, one_by_one: bool) -> Done:
    columns, done = job.lease_columns, Done(loading.Found())
    if columns is not None and job.checkpoint is not None:
        columns = columns | {"checkpoint": loading.pack_checkpoint(job.checkpoint)}
    _hold_lease(epoch, columns)
    if one_by_one:
        done.unsaved = [each.code for each in job.saves if not _save_alone(epoch, each)]
    else:
        _save(epoch, job.saves)
    for finished in job.finished:
        try:
            if changes := record(finished):
                done.ratings.append((finished, changes))
        except Exception as error:
            if _is_outage(error):
                raise
            logger.exception("Match %s of %s cannot be recorded", finished.result.id, finished.game)
    if job.adopt or job.take_over or job.adopt_all:
        has_new_work, has_colleagues = _look_around(epoch)
        if job.adopt_all or (job.adopt and has_new_work):
            loading.adopt(epoch, done.found, even_adopted=job.adopt_all)
        if job.take_over and has_colleagues:
            loading.take_over(epoch, done.found)
    return done


def _look_around(epoch: int) -> tuple[bool, bool]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT EXISTS (SELECT 1 FROM {_ROOMS} WHERE lease_id = %s AND NOT adopted)"
            f" OR EXISTS (SELECT 1 FROM {_PARTIES} WHERE lease_id = %s AND NOT adopted),"
            f" EXISTS (SELECT 1 FROM {_LEASES} WHERE epoch != %s)",
            [epoch, epoch, epoch],
        )
        has_new_work, has_colleagues = cursor.fetchone()
    return bool(has_new_work), bool(has_colleagues)


def _hold_lease(epoch: int, columns: dict[str, Any] | None) -> None:
    if connection.vendor == "postgresql":
        # A worker that freezes inside a transaction must not keep its lease locked against a takeover.
        # It is set for each transaction, as PgBouncer neither takes it at connection nor keeps it.
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 1500")
    if columns is not None:
        own = Lease.objects.filter(epoch=epoch)
        is_unchanged = "renewed" in columns and own.filter(**columns).exists()
        held = is_unchanged or own.update(**{"renewed": Now()} | columns)
    else:
        # Plain SQL here and below: these run many times a second, and the ORM would cost more than the database.
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {_LEASES} SET ticks = ticks WHERE epoch = %s", [epoch])
            held = cursor.rowcount
    if not held:
        raise FencedOff


def _save(epoch: int, saves: Sequence[RoomSave | PartySave]) -> None:
    for each in saves:
        if isinstance(each, PartySave):
            store_party(epoch, each)
    rooms = [each for each in saves if isinstance(each, RoomSave)]
    if new := [
        RoomRecord(code=each.code, lease_id=epoch, adopted=True, **each.new_row) for each in rooms if each.new_row
    ]:
        # They are there already if a commit went through unseen.
        RoomRecord.objects.bulk_create(new, ignore_conflicts=True)
    store_saved([(room.code, room.saved) for room in rooms])
    pieces = [(room.code, *room.replay) for room in rooms if room.replay]
    for_each([piece[:2] for piece in pieces], f"DELETE FROM {_PIECES} WHERE room_id = %s AND start >= %s")
    with_frames = [piece for piece in pieces if piece[2]]
    for_each(with_frames, f"INSERT INTO {_PIECES} (room_id, start, frames) VALUES (%s, %s, %s)")
    store_listings((room.code, room.listing, room.newly_seated) for room in rooms if room.listing is not None)


def _save_alone(epoch: int, save: RoomSave | PartySave) -> bool:
    try:
        with transaction.atomic():
            _save(epoch, [save])
            connection.check_constraints([_ROOMS, _PIECES])
    except Exception as error:
        if _is_outage(error):
            raise
        logger.exception("%s cannot be saved", save.code)
        if isinstance(save, RoomSave):
            store_listing(save.code, {"phase": "closed", "players": []})
        elif save.unload:
            PartyRecord.objects.filter(code=save.code, lease=epoch).update(lease=None)
        return False
    return True
