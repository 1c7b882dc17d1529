"""The match as clients see it. A frame's state supersedes older state; its events are numbered."""

from typing import Any

from msgspec import Raw, Struct, json

from games.match import Match
from games.room.state import Room


class Turn(Struct):
    seat: int
    until: int


class Frame(Struct, tag_field="type", tag="frame", omit_defaults=True):
    match: int
    tick: int
    acks: list[int]
    """For each seat, the number of its last input that this frame reflects."""
    scores: list[int] | None = None
    state: Any = None
    own: Any = None
    turn: Turn | None = None
    events: list[Raw] | None = None


encode = json.Encoder().encode


def public_frame(room: Room, match: Match, after_event: int) -> Frame:
    """What everybody may see, with the public events numbered above `after_event`."""
    return Frame(
        room.match_number,
        match.tick,
        [0 if seat is None else seat.applied for seat in room.seats],
        match.scores,
        room.game.view(room.state, match),
        None,
        None if match.turn is None else Turn(match.turn, match.next_step),
        _events(match, after_event, (None,)) if after_event < match.last_event else None,
    )


def seat_frame(room: Room, match: Match, public: Frame, seat: int, after_event: int) -> Frame:
    """The public frame with one seat's secrets added. A controller of a shared screen gets the secrets alone."""
    own = room.game.seat_view(room.state, match, seat) if seat in match.seats else None
    if room.game.shared_screen:
        return Frame(public.match, public.tick, public.acks, own=own, events=_events(match, after_event, (seat,)))
    events = _events(match, after_event, (None, seat))
    return Frame(public.match, public.tick, public.acks, public.scores, public.state, own, public.turn, events)


def _events(match: Match, after: int, audiences: tuple[int | None, ...]) -> list[Raw] | None:
    newest = match.events[max(0, len(match.events) - (match.last_event - after)) :]
    return [Raw(event.encoded) for event in newest if event.only_for in audiences] or None
