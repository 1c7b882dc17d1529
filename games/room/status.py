"""The room as clients see it: one message, the same for everybody, sent whenever it changes."""

from typing import Any

from msgspec import Struct, to_builtins

from games.contract import BotLevel
from games.match import NEVER, TICKS_PER_SECOND
from games.room.actions import starters
from games.room.phases import hold_ends
from games.room.state import Phase, Result, Room, Seat


class SeatStatus(Struct):
    player: int | None
    name: str
    bot: BotLevel | None
    connected: bool
    ready: bool
    held_for: float | None
    """Seconds until a player who is away loses the seat."""


class Status(Struct, tag_field="type", tag="room"):
    code: str
    game: str
    phase: Phase
    match: int
    host: int | None
    starters: list[int]
    seats: list[SeatStatus | None]
    screen_connected: bool
    watchers: int
    options: dict[str, Any]
    locked: bool
    public: bool
    chat: bool
    rated: bool
    starts_in: float | None
    result: Result | None
    notice: str
    party: str = ""


def describe(room: Room, watchers: int = 0) -> Status:
    return Status(
        code=room.code,
        game=room.game.name,
        phase=room.phase,
        match=room.match_number,
        host=room.host,
        starters=starters(room),
        seats=[_describe_seat(room, seat) if seat else None for seat in room.seats],
        screen_connected=room.has_screen,
        watchers=watchers,
        options=to_builtins(room.options),
        locked=room.locked,
        public=room.public,
        chat=room.chat,
        rated=room.rated,
        starts_in=_seconds_until(room, room.starts_at) if room.phase == "countdown" else None,
        result=room.result,
        notice=room.notice,
        party=room.party,
    )


def _describe_seat(room: Room, seat: Seat) -> SeatStatus:
    held_for = _seconds_until(room, hold_ends(room, seat))
    return SeatStatus(seat.player, seat.name, seat.bot, seat.away_since is None, seat.ready, held_for)


def _seconds_until(room: Room, tick: int) -> float | None:
    return None if tick == NEVER else round(max(0, tick - room.now) / TICKS_PER_SECOND, 2)
