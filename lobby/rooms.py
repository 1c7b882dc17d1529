"""Making and finding rooms. A room is written to the database first, and its worker picks it up from there."""

import secrets
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import connection, transaction
from msgspec import Struct

from games import Refused
from games.contract import AnyGame
from games.providers import PROVIDERS, ask
from games.room.seating import new_room
from games.room.state import Room, parse_options, save
from games.roster.state import Visitor
from games.sentence import Sentence, Values
from lobby import limits
from lobby.codes import new_code, parse_code
from lobby.models import Lease, Player, RoomRecord, Ticket
from lobby.switches import check_switched_on

_ROOMS, _PLAYERS, _TICKETS = (model._meta.db_table for model in (RoomRecord, Player, Ticket))
_ROOMS_PER_STATEMENT = 100
_FIELDS = {field.name: field for field in RoomRecord._meta.fields}


class Address(Struct):
    code: str
    game: str
    """Empty for a party."""
    worker: str
    """The channel of the worker that runs it."""


def draft_room(game: AnyGame, host: Visitor | None, options: dict[str, Any], *, staff: bool = False) -> Room:
    """A new room with checked options, to adjust and then pass to `open_room`."""
    check_switched_on(game)
    chosen = choose_options(game, options, staff=staff, player=host.player if host else None)
    return new_room(new_code(), game, chosen, uuid.uuid4(), host)


def choose_options(game: AnyGame, options: dict[str, Any], *, staff: bool, player: int | None = None) -> Struct:
    """For a new room or a party's game, where a provider may fill in what is not given."""
    defaults = ask(PROVIDERS[game.provider].defaults, staff=staff, player=player) if game.provider else {}
    return check_options(game, defaults | options, staff=staff, player=player)


def check_options(game: AnyGame, options: dict[str, Any], *, staff: bool, player: int | None = None) -> Struct:
    """Checks exactly what a room would make of these."""
    parsed = parse_options(game, options)
    if game.provider:
        ask(PROVIDERS[game.provider].check, parsed, staff=staff, player=player)
    return parsed


@transaction.atomic
def open_room(room: Room, **columns: Any) -> Address:
    """Store a room, and give it to a live worker."""
    [address] = store_rooms([room], **columns)
    _note_seats([(room.code, player) for player in seated_players(room)])
    return address


def live_workers(*, even_full: bool = False) -> list[tuple[int, int, str]]:
    """Each one's number of rooms, epoch and channel."""
    live = list(Lease.objects.live().values_list("full", "room_count", "epoch", "channel"))
    if not live:
        raise Refused("The server cannot start a match just now. Try again in a moment.", "no_worker")
    if workers := [worker[1:] for worker in live if even_full or not worker[0]]:
        return workers
    raise limits.server_full()


def choose_worker(workers: list[tuple[int, int, str]]) -> tuple[int, str]:
    # The counts are up to half a second old. The better of two random picks keeps a rush off any one worker.
    return min(secrets.choice(workers), secrets.choice(workers))[1:]


def store_rooms(rooms: list[Room], **columns: Any) -> list[Address]:
    limits.admit_room()
    workers, rows, addresses = live_workers(), [], []
    for room in rooms:
        epoch, channel = choose_worker(workers)
        own_columns = {"creator_id": room.host, "lease_id": epoch, "saved": save(room), **listing(room), **columns}
        rows.append(RoomRecord(code=room.code, game=room.game.name, **own_columns))
        addresses.append(Address(room.code, room.game.name, channel))
    RoomRecord.objects.bulk_create(rows)
    return addresses


def listing(room: Room) -> dict[str, Any]:
    """The searchable columns of a room's row."""
    players = [[each.player, each.name] for each in room.seated()]
    return {
        "phase": room.phase,
        "public": room.public,
        "locked": room.roster.locked,
        "screen_connected": room.has_screen,
        "players": players,
        "notice": room.notice.text if room.notice else "",
        "notice_values": room.notice.values if room.notice else {},
    }


def seated_players(room: Room) -> set[int]:
    return {each.player for each in room.seated() if each.player is not None}


def store_listing(code: str, columns: dict[str, Any], newly_seated: Collection[int] = ()) -> None:
    store_listings([(code, columns, newly_seated)])


def store_listings(changes: Iterable[tuple[str, dict[str, Any], Collection[int]]]) -> None:
    """Update rooms' searchable columns, and note who is newly seated. A closed room gives up its worker.

    All of a worker's rooms can change at once. A few batches fit into its lease, where a query for each room does not.
    """
    updates: defaultdict[tuple[str, ...], list[list[Any]]] = defaultdict(list)
    seats, starting = [], []
    for code, columns, newly_seated in changes:
        if columns["phase"] == "closed":
            columns = columns | {"lease": None, "alias": None, "screen_connected": False, "saved": b""}
        values = [_FIELDS[name].get_db_prep_save(value, connection) for name, value in columns.items()]
        updates[tuple(columns)].append([*values, code])
        seats += [(code, player) for player in newly_seated]
        if columns["phase"] == "countdown":
            starting += [(code, player) for player, _ in columns["players"] if player]
    for names, rows in updates.items():
        assignments = ", ".join(f'"{_FIELDS[name].column}" = %s' for name in names)
        for_each(rows, f"UPDATE {_ROOMS} SET {assignments} WHERE code = %s")
    _note_seats(seats)
    # A rematch, or a friend's arrival, starts a match for somebody who sat down long ago. A ticket that is older than
    # the room is spared: it is the one for which a quick match's room was made.
    made = f"SELECT created FROM {_ROOMS} WHERE code = %s"
    for_each(starting, f"DELETE FROM {_TICKETS} WHERE since > ({made}) AND player_id = %s")


def _note_seats(seats: list[tuple[str, int]]) -> None:
    """Remember in which room each player has just sat down, for the home page's way back, and end their searches."""
    for_each(seats, f"UPDATE {_PLAYERS} SET last_room = %s WHERE id = %s")
    for_each(seats, f"DELETE FROM {_TICKETS} WHERE room != %s AND player_id = %s")


def store_saved(rooms: Sequence[tuple[str, bytes]]) -> None:
    """By code. A statement for each room would cost more than the writing."""
    for start in range(0, len(rooms), _ROOMS_PER_STATEMENT):
        some = rooms[start : start + _ROOMS_PER_STATEMENT]
        cases, codes = "WHEN %s THEN %s " * len(some), ", ".join(["%s"] * len(some))
        values: list[Any] = [*chain.from_iterable(some), *(code for code, _ in some)]
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {_ROOMS} SET saved = CASE code {cases}END WHERE code IN ({codes})", values)


def for_each(rows: Sequence[Sequence[Any]], statement: str) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)


def note_return(code: str, player: int) -> None:
    """Going back to a seat counts as taking one."""
    seated = RoomRecord.objects.filter(code=code).values_list("players", flat=True).first() or []
    if any(holder == player for holder, _ in seated):
        _note_seats([(code, player)])


def locate_room(typed: str) -> Address:
    code = parse_code(typed)
    found = (
        RoomRecord.objects.filter(code=code).values_list("game", "lease__channel", "notice", "notice_values").first()
    )
    if found is None:
        raise Refused("No room or party has that code. Check it, or ask the host for the link.", "unknown_room")
    game, channel, text, values = found
    if channel is None:
        raise room_finished(text, values)
    return Address(code, game, channel)


def room_finished(text: str = "", values: Values | None = None) -> Refused:
    """With the notice that its row has, if any."""
    if text:
        return Refused.of(Sentence(text, values or {}), "room_closed")
    return Refused("That room has finished. Start a new one, or ask the host for a new link.", "room_closed")


def seated_room(player: Player) -> RoomRecord | None:
    """The open room in which this player last took a seat, if it is still theirs."""
    if not player.last_room:
        return None
    room = RoomRecord.objects.defer("saved").filter(code=player.last_room, lease__isnull=False).first()
    return room if room and any(seated == player.pk for seated, _ in room.players) else None
