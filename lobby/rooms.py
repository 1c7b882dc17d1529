"""Making and finding rooms. A room is written to the database first, and its worker picks it up from there."""

import secrets
import uuid
from collections.abc import Collection
from typing import Any

from django.db import transaction
from msgspec import Struct

from games import Refused
from games.contract import AnyGame
from games.providers import PROVIDERS
from games.room.seating import Visitor, new_room
from games.room.state import Room, parse_options, save
from lobby import limits
from lobby.codes import new_code, parse_code
from lobby.models import Lease, Player, RoomRecord, Ticket


class RoomAddress(Struct):
    code: str
    game: str
    worker: str
    """The channel of the worker that runs the room."""


def draft_room(game: AnyGame, host: Visitor | None, options: dict[str, Any], *, staff: bool = False) -> Room:
    """A new room with checked options, to adjust and then pass to `open_room`."""
    return new_room(new_code(), game, check_options(game, options, staff=staff), uuid.uuid4(), host)


def check_options(game: AnyGame, options: dict[str, Any], *, staff: bool) -> Struct:
    if game.provider:
        options = PROVIDERS[game.provider].defaults(staff=staff) | options
    parsed = parse_options(game, options)
    if game.provider:
        PROVIDERS[game.provider].check(parsed, staff=staff)
    return parsed


@transaction.atomic
def open_room(room: Room, **columns: Any) -> RoomAddress:
    """Store a room, and give it to a live worker."""
    [address] = store_rooms([room], **columns)
    note_seats(room.code, seated_players(room))
    return address


def store_rooms(rooms: list[Room], **columns: Any) -> list[RoomAddress]:
    limits.admit_room()
    live = list(Lease.objects.live().values_list("full", "room_count", "epoch", "channel"))
    if not live:
        raise Refused("The server cannot start a match just now. Try again in a moment.", "no_worker")
    workers = [worker[1:] for worker in live if not worker[0]]
    if not workers:
        raise limits.server_full()
    rows, addresses = [], []
    for room in rooms:
        # The counts are up to half a second old. The better of two random picks keeps a rush off any one worker.
        _, epoch, channel = min(secrets.choice(workers), secrets.choice(workers))
        own_columns = {"creator_id": room.host, "lease_id": epoch, "saved": save(room), **listing(room), **columns}
        rows.append(RoomRecord(code=room.code, game=room.game.name, **own_columns))
        addresses.append(RoomAddress(room.code, room.game.name, channel))
    RoomRecord.objects.bulk_create(rows)
    return addresses


def listing(room: Room) -> dict[str, Any]:
    """The searchable columns of a room's row."""
    players = [[seat.player, seat.name] for _, seat in room.occupied()]
    return {
        "phase": room.phase,
        "public": room.public,
        "locked": room.locked,
        "screen_connected": room.has_screen,
        "players": players,
    }


def seated_players(room: Room) -> set[int]:
    return {seat.player for seat in room.people() if seat.player is not None}


def store_listing(code: str, columns: dict[str, Any], newly_seated: Collection[int] = ()) -> None:
    """Update a room's searchable columns. A closed room gives up its worker."""
    if columns["phase"] == "closed":
        columns = columns | {"lease": None, "alias": None, "screen_connected": False, "saved": b"", "replay": b""}
    RoomRecord.objects.filter(code=code).update(**columns)
    note_seats(code, newly_seated)
    if columns["phase"] == "countdown":
        # A rematch, or a friend's arrival, starts a match for somebody who sat down long ago.
        # A ticket older than the room is the one that a quick match's room was made for.
        players = [player for player, _ in columns["players"] if player]
        Ticket.objects.filter(
            player__in=players, since__gt=RoomRecord.objects.filter(code=code).values("created")[:1]
        ).delete()


def note_seats(code: str, players: Collection[int]) -> None:
    """Remember where these players have just sat down, for the home page's way back, and end their searches."""
    if players:
        Player.objects.filter(pk__in=players).update(last_room=code)
        Ticket.objects.filter(player__in=players).exclude(room=code).delete()


def note_return(code: str, player: int) -> None:
    """Going back to a seat counts as taking one."""
    seated = RoomRecord.objects.filter(code=code).values_list("players", flat=True).first() or []
    if any(holder == player for holder, _ in seated):
        note_seats(code, [player])


def locate(typed: str) -> RoomAddress:
    code = parse_code(typed)
    found = RoomRecord.objects.filter(code=code).values_list("game", "lease__channel").first()
    if found is None:
        raise Refused("No room has that code. Check it, or ask the host for the link.", "unknown_room")
    game, channel = found
    if channel is None:
        raise room_finished()
    return RoomAddress(code, game, channel)


def locate_all(codes: list[str]) -> dict[str, str]:
    """The workers' channels, for those of these rooms that are still open."""
    return dict(RoomRecord.objects.filter(code__in=codes, lease__isnull=False).values_list("code", "lease__channel"))


def room_finished() -> Refused:
    return Refused("That room has finished. Start a new one, or ask the host for a new link.", "room_closed")


def seated_room(player: Player) -> RoomRecord | None:
    """The open room in which this player last took a seat, if it is still theirs."""
    room = RoomRecord.objects.defer("saved", "replay").filter(code=player.last_room, lease__isnull=False).first()
    return room if room and any(seated == player.pk for seated, _ in room.players) else None
