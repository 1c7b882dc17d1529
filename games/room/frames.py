"""The match as clients see it. A frame's state supersedes older state; its events are numbered; its feeds add up."""

from bisect import bisect_right
from functools import cached_property
from typing import Any

from msgspec import Raw, Struct, json

from games.feeds import FeedChange
from games.match import WATCHERS, Event, Match
from games.room.state import Room


class Turn(Struct):
    seat: int
    until: int


class ShownPhase(Struct):
    name: str
    began: int
    until: int


class Frame(Struct, tag_field="type", tag="frame", omit_defaults=True):
    match: int
    tick: int
    acks: list[int] | None = None
    """For each seat, the number of its last input that this frame reflects."""
    scores: list[int] | None = None
    state: Any = None
    own: Any = None
    turn: Turn | None = None
    events: list[Raw] | None = None
    phase: ShownPhase | None = None
    feeds: dict[str, FeedChange] | None = None
    ack: int | None = None
    score: int | None = None
    place: int | None = None
    done: bool = False
    """These four are the seat's own."""


class Wishes(Struct, frozen=True):
    """What a seated client has asked to have in its frames."""

    public_view: bool = False
    own_ack: bool = False
    """It reads `ack`, so a controller can be spared everybody's."""


NO_WISHES = Wishes()

_OwnPart = tuple[bytes | None, int | None, int | None, bool]
"""A seat's encoded view, score and place, and whether it is done."""

encode = json.Encoder().encode


def public_frame(room: Room, match: Match, after_event: int) -> Frame:
    """What everybody may see, with the public events numbered above `after_event`. It lacks the feeds."""
    game, phase = room.game, match.phase
    return Frame(
        room.match_number,
        match.tick,
        None if game.is_for_a_crowd else [0 if seat is None else seat.applied for seat in room.seats],
        match.scores,
        game.view(room.state, match),
        None,
        None if match.turn is None else Turn(match.turn, match.next_step),
        _encoded(_events_after(match, after_event), (None, WATCHERS)) if after_event < match.last_event else None,
        ShownPhase(phase.name, phase.began, phase.until) if phase.name else None,
    )


def whole_frame(room: Room, match: Match, after_event: int) -> Frame:
    """The public frame for somebody who has had no other."""
    frame = public_frame(room, match, after_event)
    frame.feeds = {name: feed.since(0) for name, feed in match.feeds.items()} or None
    return frame


def take_feed_changes(match: Match) -> dict[str, FeedChange] | None:
    """For the next frame, which everybody and the replay must then get."""
    changes = {}
    for name, feed in match.feeds.items():
        if feed.changed_from is not None:
            changes[name], feed.changed_from = feed.since(feed.changed_from), None
    return changes or None


class FramesForSeats:
    """Makes each seat's frame from a public one. What the seats share is worked out once, for a crowd's sake."""

    def __init__(self, room: Room, match: Match, public: Frame, after_event: int) -> None:
        self._room, self._match, self.public = room, match, public
        self._gets, self._is_for_a_crowd = room.game.seats_get, room.game.is_for_a_crowd
        self._in_play = set(match.seats)
        self._ranked = sorted(map(match.scores.__getitem__, match.seats))
        self._events: dict[int | None, list[Event]] = {}
        for event in _events_after(match, after_event) if after_event < match.last_event else ():
            self._events.setdefault(event.only_for, []).append(event)

    def differs_for(self, seat: int) -> bool:
        """False if the public frame will do."""
        return seat in self._events or not self._room.game.shares_frames

    def frame(self, seat: int, wishes: Wishes = NO_WISHES) -> Frame:
        return self._frame(seat, wishes, self._own_part(seat))

    def frame_if_new(self, seat: int, wishes: Wishes, last_gist: object) -> tuple[object, Frame | None]:
        """The frame's gist, and the frame unless it would tell the seat nothing after one that had `last_gist`."""
        own, public = self._own_part(seat), self.public
        if self._gets == "all":
            return None, self._frame(seat, wishes, own)
        # A joystick's inputs are many, and a controller that predicts nothing has no use for their acknowledgements.
        ack = self._ack(seat) if self._is_for_a_crowd else None
        gist: object = own, ack, public.match, public.turn, public.phase
        if self._gets == "public":
            gist = gist, self._state
        elif wishes.public_view:
            gist = gist, self._state, tuple(self._match.scores)
        if gist == last_gist and not (self._events or public.feeds):
            return gist, None
        frame = self._frame(seat, wishes, own)
        return gist, frame if gist != last_gist or frame.events or frame.feeds else None

    def _own_part(self, seat: int) -> _OwnPart:
        room, match = self._room, self._match
        done = seat in match.phase.done
        if seat not in self._in_play:
            return None, None, None, done
        view = room.game.seat_view(room.state, match, seat)
        encoded = None if view is None else encode(view)
        if self._gets == "all":
            return encoded, None, None, done
        score = match.scores[seat]
        return encoded, score, 1 + len(self._ranked) - bisect_right(self._ranked, score), done

    def _frame(self, seat: int, wishes: Wishes, own: _OwnPart) -> Frame:
        public, gets = self.public, self._gets
        sees_all = gets == "all" or (gets == "own" and wishes.public_view)
        view, score, place, done = own
        frame = Frame(
            public.match, public.tick, turn=public.turn, phase=public.phase, score=score, place=place, done=done
        )
        if view is not None:
            frame.own = Raw(view)
        if self._events:
            audiences = (None, seat, WATCHERS) if sees_all else (None, seat)
            events = [event for audience in audiences for event in self._events.get(audience, ())]
            frame.events = _encoded(sorted(events, key=lambda event: event.number), audiences)
        if sees_all or gets == "public":
            frame.state, frame.feeds = self._state, public.feeds
        if sees_all:
            frame.scores = public.scores
        if gets == "all" or (public.acks is not None and not wishes.own_ack):
            frame.acks = public.acks
        else:
            frame.ack = self._ack(seat)
        return frame

    def _ack(self, seat: int) -> int | None:
        sitting = self._room.seats[seat] if seat < len(self._room.seats) else None
        return sitting.applied if sitting else None

    @cached_property
    def _state(self) -> Raw | None:
        return None if self.public.state is None else Raw(encode(self.public.state))


def _events_after(match: Match, after: int) -> list[Event]:
    return match.events[max(0, len(match.events) - (match.last_event - after)) :]


def _encoded(events: list[Event], audiences: tuple[int | None, ...]) -> list[Raw] | None:
    return [Raw(event.encoded) for event in events if event.only_for in audiences] or None
