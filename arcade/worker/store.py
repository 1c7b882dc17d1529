"""A worker's database work. It all runs in the keeper's own thread, one transaction at a time."""

import logging
import socket
from collections.abc import Iterable
from typing import Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db import Error as DatabaseError
from django.db.models.functions import Now
from isal import igzip
from msgspec import Raw, Struct, msgpack

from games.room.state import Room, load, save
from lobby.models import Lease, RoomRecord
from lobby.records import FinishedMatch, RatingChanges, record
from lobby.rooms import store_listing, store_listings

logger = logging.getLogger(__name__)

_GZIP_START = b"\x1f\x8b"
_ROOMS = RoomRecord._meta.db_table
_LEASES = Lease._meta.db_table


class FencedOff(Exception):
    """Another worker has taken this worker's rooms."""


class RoomSave(Struct):
    code: str
    saved: bytes
    replay: bytes | None = None
    listing: dict[str, Any] | None = None
    """Both are None if unchanged."""
    newly_seated: set[int] = set()


class Job(Struct):
    saves: list[RoomSave]
    finished: list[FinishedMatch]
    lease_columns: dict[str, Any] | None
    """None if the lease need not be renewed yet."""
    adopt: bool
    take_over: bool
    adopt_all: bool = False
    checkpoint: dict[str, Raw] | None = None
    """Saved rooms, by code. It goes with a renewal."""


class Found(Struct):
    room: Room
    replay: bytes
    taken_over: bool


class Done(Struct):
    found: list[Found]
    """The rooms that this worker is to run from now on."""
    ratings: list[tuple[FinishedMatch, RatingChanges]]


def _pack_checkpoint(rooms: dict[str, Raw]) -> bytes:
    """PostgreSQL would otherwise compress it, at twice the cost."""
    return igzip.compress(msgpack.encode(rooms), compresslevel=1, mtime=0)


def _unpack_checkpoint(stored: bytes) -> dict[str, Raw]:
    # Version 0.1 stored it uncompressed.
    packed = igzip.decompress(stored) if stored.startswith(_GZIP_START) else stored
    return msgpack.decode(packed, type=dict[str, Raw]) if packed else {}


def take_lease(channel: str) -> int:
    return Lease.objects.create(channel=channel, hostname=socket.gethostname()).epoch


def give_up_lease(epoch: int) -> None:
    Lease.objects.filter(epoch=epoch).update(renewed=Lease.GIVEN_UP)


@transaction.atomic
def commit(epoch: int, job: Job) -> Done:
    """Do a job whole or not at all."""
    columns = job.lease_columns
    if columns is not None and job.checkpoint is not None:
        columns = columns | {"checkpoint": _pack_checkpoint(job.checkpoint)}
    _hold_lease(epoch, columns)
    _save_rooms(job.saves)
    ratings = []
    for finished in job.finished:
        try:
            if changes := record(finished):
                ratings.append((finished, changes))
        except Exception as error:
            # Only the database's own trouble passes. Any other would fail this job, and so every room, for good.
            if isinstance(error, DatabaseError) and not isinstance(error, DataError | IntegrityError):
                raise
            logger.exception("Match %s of %s cannot be recorded", finished.result.id, finished.game)
    found = []
    if job.adopt or job.take_over or job.adopt_all:
        has_new_rooms, has_colleagues = _look_around(epoch)
        if job.adopt_all or (job.adopt and has_new_rooms):
            found += _adopt(epoch, even_adopted=job.adopt_all)
        if job.take_over and has_colleagues:
            found += _take_over(epoch)
    return Done(found, ratings)


def _look_around(epoch: int) -> tuple[bool, bool]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT EXISTS (SELECT 1 FROM {_ROOMS} WHERE lease_id = %s AND NOT adopted),"
            f" EXISTS (SELECT 1 FROM {_LEASES} WHERE epoch != %s)",
            [epoch, epoch],
        )
        has_new_rooms, has_colleagues = cursor.fetchone()
    return bool(has_new_rooms), bool(has_colleagues)


def _hold_lease(epoch: int, columns: dict[str, Any] | None) -> None:
    if columns is not None:
        held = Lease.objects.filter(epoch=epoch).update(renewed=Now(), **columns)
    else:
        # Plain SQL here and below: these run many times a second, and the ORM would cost more than the database.
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {_LEASES} SET ticks = ticks WHERE epoch = %s", [epoch])
            held = cursor.rowcount
    if not held:
        raise FencedOff


def _save_rooms(saves: list[RoomSave]) -> None:
    if not saves:
        return
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {_ROOMS} SET saved = %s, replay = COALESCE(%s, replay) WHERE code = %s",
            [(room.saved, room.replay, room.code) for room in saves],
        )
    store_listings((room.code, room.listing, room.newly_seated) for room in saves if room.listing is not None)


def _adopt(epoch: int, *, even_adopted: bool) -> list[Found]:
    own = RoomRecord.objects.filter(lease=epoch)
    rows = list((own if even_adopted else own.filter(adopted=False)).values_list("code", "saved", "replay", "adopted"))
    if new := [code for code, _, _, adopted in rows if not adopted]:
        own.filter(code__in=new).update(adopted=True)
    return [
        Found(room, bytes(replay), taken_over=adopted)
        for code, saved, replay, adopted in rows
        if (room := _newest(code, [saved]))
    ]


def _take_over(epoch: int) -> list[Found]:
    """Take the rooms of one worker whose lease has run out. If it is writing after all, it keeps them."""
    lease = Lease.objects.expired().exclude(epoch=epoch).select_for_update(skip_locked=True).first()
    if lease is None:
        return []
    checkpoint = _unpack_checkpoint(bytes(lease.checkpoint))
    found = []
    for code, saved, replay in lease.rooms.values_list("code", "saved", "replay"):
        if room := _newest(code, [checkpoint[code], saved] if code in checkpoint else [saved]):
            found.append(Found(room, bytes(replay), taken_over=True))
    # The checkpoint goes with the lease, so what it knew is kept in the rooms' own rows.
    _save_rooms([RoomSave(item.room.code, save(item.room)) for item in found])
    lease.rooms.update(lease=epoch, adopted=True)
    if found:
        logger.info("Worker %d takes over %d rooms from worker %d", epoch, len(found), lease.epoch)
    Lease.objects.filter(epoch=lease.epoch).delete()
    return found


def _newest(code: str, copies: Iterable[Any]) -> Room | None:
    """Of two copies made after the same number of saves, the first is taken."""
    try:
        return max((load(bytes(copy)) for copy in copies), key=lambda room: room.saves)
    except Exception as error:
        # Reading a state back runs its game's own types and hooks, which can raise anything.
        logger.error("Room %s cannot be read back, and is closed: %r", code, error)
        store_listing(code, {"phase": "closed", "players": []})
        return None
