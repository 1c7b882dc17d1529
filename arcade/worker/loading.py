"""Reads the rooms and parties that a worker is given, or takes over. It runs inside the saver's transaction."""

import gzip
import logging
from collections import defaultdict
from typing import Any

from msgspec import Raw, Struct, msgpack
from zlib_ng import zlib_ng

from games.party import state as party_state
from games.party.state import Party
from games.room.state import Room, load, load_without_rules, save
from games.stored import Upgrade, upgraded
from lobby.models import Lease, PartyRecord, ReplayPiece, RoomRecord
from lobby.rooms import store_listing, store_saved

logger = logging.getLogger(__name__)

_CHECKPOINT_UPGRADES: list[Upgrade] = [lambda rooms: [2, rooms]]


class Checkpoint(Struct, array_like=True, tag=len(_CHECKPOINT_UPGRADES) + 1):
    rooms: dict[str, Raw]
    """Saved rooms, by code."""


class FoundRoom(Struct):
    room: Room
    replay: bytes
    taken_over: bool
    playable: bool
    """False if its game can no longer read its state."""


class Found(Struct):
    """What this worker is to run from now on."""

    parties: list[tuple[Party, bool]] = []
    """Each with whether it was taken over."""
    rooms: list[FoundRoom] = []


def pack_checkpoint(rooms: dict[str, Raw]) -> bytes:
    """PostgreSQL would otherwise compress it, at twice the cost."""
    return zlib_ng.compress(msgpack.encode(Checkpoint(rooms)), level=2, wbits=31)


def _unpack_checkpoint(lease: Lease) -> dict[str, Raw]:
    try:
        packed = gzip.decompress(lease.checkpoint)
        return msgpack.decode(upgraded(packed, _CHECKPOINT_UPGRADES), type=Checkpoint).rooms if packed else {}
    except Exception as error:
        logger.error(
            "The checkpoint of worker %d cannot be read, so its rooms resume from their rows: %r", lease.epoch, error
        )
        return {}


def adopt(epoch: int, found: Found, *, even_adopted: bool) -> None:
    replays = _replays(epoch) if even_adopted else {}
    for model in (PartyRecord, RoomRecord):
        own = model.objects.filter(lease=epoch)
        rows = list((own if even_adopted else own.filter(adopted=False)).values_list("code", "saved", "adopted"))
        if new := [code for code, _, adopted in rows if not adopted]:
            own.filter(code__in=new).update(adopted=True)
        for code, saved, adopted in rows:
            if model is PartyRecord:
                _read_party(found, code, saved, taken_over=adopted)
            else:
                _read_room(found, code, [saved], replays, taken_over=adopted)


def take_over(epoch: int, found: Found) -> None:
    """Take the rooms and parties of one worker whose lease has run out. If it is writing after all, it keeps them."""
    lease = Lease.objects.expired().exclude(epoch=epoch).select_for_update(skip_locked=True).first()
    if lease is None:
        return
    checkpoint, replays, taken = _unpack_checkpoint(lease), _replays(lease.epoch), Found()
    for code, saved in PartyRecord.objects.filter(lease=lease).values_list("code", "saved"):
        _read_party(taken, code, saved, taken_over=True)
    for code, saved in RoomRecord.objects.filter(lease=lease).values_list("code", "saved"):
        _read_room(taken, code, [checkpoint[code], saved] if code in checkpoint else [saved], replays, taken_over=True)
    # The checkpoint goes with the lease, so what it knew is kept in the rooms' own rows.
    store_saved([(each.room.code, save(each.room)) for each in taken.rooms])
    for model in (PartyRecord, RoomRecord):
        model.objects.filter(lease=lease).update(lease=epoch, adopted=True)
    if taken.rooms:
        logger.info("Worker %d takes over %d rooms from worker %d", epoch, len(taken.rooms), lease.epoch)
    Lease.objects.filter(epoch=lease.epoch).delete()
    found.parties += taken.parties
    found.rooms += taken.rooms


def _replays(epoch: int) -> dict[str, bytes]:
    pieces = defaultdict(list)
    for code, frames in ReplayPiece.objects.filter(room__lease=epoch).order_by("start").values_list("room", "frames"):
        pieces[code].append(frames)
    return {code: b"".join(frames) for code, frames in pieces.items()}


def _read_party(found: Found, code: str, saved: Any, *, taken_over: bool) -> None:
    try:
        found.parties.append((party_state.load(bytes(saved)), taken_over))
    except Exception as error:
        logger.error("Party %s cannot be read back, and is closed: %r", code, error)
        PartyRecord.objects.filter(code=code).update(lease=None, closed=True)


def _read_room(found: Found, code: str, copies: list[Any], replays: dict[str, bytes], *, taken_over: bool) -> None:
    """Of two copies made after the same number of saves, the first is taken."""
    for read in (load, load_without_rules):
        try:
            room = max((read(bytes(copy)) for copy in copies), key=lambda room: room.saves)
        except Exception as error:
            # Reading a state back runs its game's own types and hooks, which can raise anything.
            logger.error("Room %s cannot be read back, and is closed: %r", code, error)
        else:
            found.rooms.append(FoundRoom(room, replays.get(code, b""), taken_over, playable=read is load))
            return
    store_listing(code, {"phase": "closed", "players": []})
