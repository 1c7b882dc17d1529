"""Moves a party on by what its rooms' rows say, and opens the rooms that it needs. Any process may, at any time."""

import uuid
from collections import defaultdict
from typing import cast

from msgspec import Struct, msgpack

from games import Refused
from games.contract import AnyGame
from games.registry import find_game
from games.room import phases
from games.room.seating import Visitor, add_bot, new_room, reserve
from games.room.state import Ending, Room, parse_options
from lobby.codes import new_code
from lobby.models import MatchSeat, RoomRecord
from lobby.party import contest, people, store
from lobby.party.contest import Report
from lobby.party.state import Party, Table
from lobby.rooms import store_rooms
from lobby.switches import check_switched_on


class RoomRow(Struct):
    phase: str
    names: dict[int | None, str]
    """By seated player."""
    notice: str


def party_version(name: str) -> AnyGame:
    """The game that a party plays when its host picks this one."""
    picked = find_game(name)
    check_switched_on(picked)
    return find_game(picked.crowd_version) if picked.crowd_version else picked


def advance(code: str, connected: set[int]) -> tuple[Party, dict[str, RoomRow]]:
    """The party as it now stands, and its rooms. Mostly nothing has happened, which takes no lock to find out."""
    party = store.load(code)
    before = msgpack.encode(party)
    rows = _catch_up(party, connected)
    if msgpack.encode(party) == before and not _tables_to_open(party):
        return party, rows

    def catch_up_and_open(party: Party) -> tuple[Party, dict[str, RoomRow]]:
        rows = _catch_up(party, connected)
        _open_rooms(party)
        return party, rows

    return store.change(code, catch_up_and_open)


def _catch_up(party: Party, connected: set[int]) -> dict[str, RoomRow]:
    now = store.clock()
    people.mark_seen(party, connected, now)
    # Rooms are read before records: a room that has closed has by then recorded its match, if it ever will.
    found = RoomRecord.objects.filter(code__in=party.rooms).values_list("code", "phase", "players", "notice")
    rows = {code: RoomRow(phase, dict(players), notice) for code, phase, players, notice in found if phase != "closed"}
    party.rooms = [code for code in party.rooms if code in rows]
    if party.contest:
        try:
            contest.seat_latecomers(party, find_game(party.contest.game), now)
            _take_reports(party, party.contest.tables, rows, now)
        except Refused as refusal:
            party.contest, party.notice = None, refusal.message
    contest.move_on(party, now)
    return rows


def _take_reports(party: Party, tables: list[Table], rows: dict[str, RoomRow], now: float) -> None:
    running = [table for table in tables if table.room and table.ended is None]
    stopped = [table for table in running if table.room not in rows or rows[table.room].phase in ("over", "waiting")]
    seats = defaultdict(list)
    matches = [uuid.UUID(table.match) for table in stopped]
    for seat in MatchSeat.objects.filter(match__in=matches).select_related("match"):
        seats[str(seat.match_id)].append(seat)
    for table in stopped:
        row = rows.get(table.room)
        if table.match in seats:
            contest.take_report(party, table, _report(party, table, seats[table.match]), now)
        elif row and row.notice:
            raise Refused(row.notice)
        elif row is None or row.phase == "waiting":
            contest.take_report(party, table, Report("interrupted"), now)


def _report(party: Party, table: Table, seats: list[MatchSeat]) -> Report:
    numbers = party.numbers_by_player()
    played = {numbers[seat.player_id]: seat for seat in seats if seat.player_id in numbers}
    played = {number: seat for number, seat in played.items() if number in table.members}
    scores = {number: seat.score for number, seat in played.items()}
    winners = [number for number, seat in played.items() if seat.won]
    return Report(cast(Ending, seats[0].match.ending), scores, winners)


def _tables_to_open(party: Party) -> list[Table]:
    return contest.tables_without_rooms(party.contest, store.clock()) if party.contest else []


def _open_rooms(party: Party) -> None:
    tables = _tables_to_open(party)
    if not tables or party.contest is None:
        return
    try:
        game = find_game(party.contest.game)
        rooms = [_room_for(party, table, game, parse_options(game, party.contest.options)) for table in tables]
    except Refused as refusal:
        party.contest, party.notice = None, refusal.message
        return
    try:
        store_rooms(rooms)
    except Refused:
        party.notice = "The server cannot start a match just now. The party goes on by itself as soon as it can."
        return
    party.notice = ""
    for table, room in zip(tables, rooms, strict=True):
        table.room, table.match = room.code, phases.match_id(room, 1)
        party.rooms.append(room.code)


def _room_for(party: Party, table: Table, game: AnyGame, options: Struct) -> Room:
    """Its match begins at once, so the game's own rules for a dropped player deal with one who never comes."""
    screen = Visitor(party.screen, "") if game.shared_screen else None
    room = new_room(new_code(), game, options, uuid.uuid4(), screen)
    room.party, room.deputies, room.locked, room.chat = party.code, party.hosts(), True, False
    for number in filter(party.has, table.members):
        reserve(room, Visitor(party.members[number].player, party.members[number].name))
    while game.has_bot and len(room.occupied()) < game.min_seats:
        add_bot(room, "normal")
    if len(room.occupied()) >= game.min_seats:
        phases.begin(room)
    phases.settle(room)
    return room
