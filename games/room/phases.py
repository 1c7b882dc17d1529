"""A room's phases, and the timers between them.

    waiting ─▶ (loading) ─▶ countdown ─▶ playing ─▶ over ─▶ closed
                                ▲           │        │
                                └─ paused ◀─┘        └─▶ a rematch, or waiting again

Every change of seats or settings ends in `settle`, which works out what follows from it.
"""

import uuid
from typing import Any

from games.contract import Setup
from games.dice import Dice
from games.feeds import Feed
from games.match import NEVER, Match, Outcome, seconds
from games.providers import Supply
from games.room.state import HOLD_PER_MATCH, IN_MATCH, Ending, Result, Room
from games.room.waiting import closing_time, hold_ends, is_anybody_missing
from games.roster import lesson, members
from games.sentence import Sentence

RECONNECT_GRACE = seconds(10)
LONGEST_LESSON = seconds(60)
LONGEST_LESSON_WITH_NO_HOST = seconds(15)


def settle(room: Room) -> None:
    room.status_changed = True
    _expire_holds(room)
    if room.now >= closing_time(room):
        close(room, Sentence("This room closed because its players went away.", code="unattended"))
    elif room.phase in IN_MATCH:
        _pause_or_resume(room)
    elif room.phase in ("waiting", "over") and _starts_by_itself(room):
        begin(room)
    if room.phase == "closed":
        return

    if room.match:
        room.match.added_words = room.roster.words
    # The rules are not told who leaves once a match has ended, or by ending it, so they keep its last people.
    if room.match and room.phase in IN_MATCH:
        describe_seats(room, room.match)
    deadlines = [closing_time(room), *(hold_ends(room, seat) for seat in room.people())]
    if room.phase == "countdown":
        deadlines.append(room.lesson_ends or room.starts_at)
    room.deadline = min((tick for tick in deadlines if tick > room.now), default=NEVER)
    room.wake = room.now + 1 if room.phase == "playing" else room.deadline


def describe_seats(room: Room, match: Match) -> None:
    """Bring up to date what the rules know of the seats' players."""
    occupied = room.occupied()
    match.away = [index for index, seat in occupied if seat.away_since is not None]
    match.people = {index: seat.member for index, seat in occupied if seat.member is not None}
    match.more_time = seats_with_more_time(room)


def seats_with_more_time(room: Room) -> list[int]:
    return [index for index, seat in room.occupied() if (member := room.member_in(seat)) and member.more_time]


def begin(room: Room) -> None:
    """Start a match with whoever is seated. A game with a provider first waits for `set_up`."""
    room.notice = None
    if room.game.provider:
        room.phase = "loading"
    else:
        _set_up(room, None)


def set_up(room: Room, supply: Supply | Sentence) -> None:
    """Hand a loading room what its provider supplied, or the sentence with which the provider refused."""
    if room.phase != "loading":
        return
    if isinstance(supply, Sentence):
        room.phase, room.notice = "waiting", supply
    elif len(room.occupied()) < room.game.min_seats:
        room.phase = "waiting"
    else:
        room.provider_memo = supply.memo
        _set_up(room, supply.data)
    settle(room)


def _set_up(room: Room, supply: Any) -> None:
    game = room.game
    if not game.late_join:
        room.seats = [seat for seat in room.seats if seat]
    occupied = room.occupied()
    for _, seat in occupied:
        seat.ready, seat.hold_left = False, HOLD_PER_MATCH
    room.match_number += 1
    room.match = Match(
        seats=[index for index, _ in occupied],
        scores=[0] * len(room.seats),
        dice=Dice(room.dice.bits()),
        next_step=game.step_ticks,
        last_event=room.match.last_event if room.match else 0,
        feeds={name: Feed() for name in game.feeds},
    )
    room.participants = room.seated()
    room.bots = [index for index, seat in occupied if seat.bot]
    room.hosts_at_start = [number for number, member in room.roster.members.items() if member.hosts]
    room.result = None
    room.phase = "paused"
    adapter_seats = [index for index, seat in occupied if not seat.can_return]
    describe_seats(room, room.match)
    room.state = game.setup(room.match, Setup(room.options, supply, adapter_seats))
    # A party shows it before it opens its rooms, and an adapter's client counts down by itself.
    if not (room.party or adapter_seats or room.skip_countdown):
        lesson.begin(room.roster, room.now + (LONGEST_LESSON if room.host else LONGEST_LESSON_WITH_NO_HOST))
    _pause_or_resume(room)


def match_id(room: Room, number: int) -> str:
    return str(uuid.uuid5(uuid.UUID(room.key), str(number)))


def end_match(room: Room, ending: Ending, outcome: Outcome | None = None) -> None:
    match = room.match
    assert match is not None
    outcome = outcome or Outcome([])
    for participant in room.participants:
        if not participant.left:
            participant.score = match.scores[participant.seat]
    room.result = room.unrecorded = Result(
        match_id(room, room.match_number), ending, outcome.winners, match.tick, room.participants, outcome.details
    )
    room.phase = "over"
    match.changed = True
    discard_inputs(room)
    if room.lesson_ends:
        lesson.end(room.roster)


def close(room: Room, reason: Sentence, ending: Ending = "abandoned") -> None:
    if room.phase in IN_MATCH:
        end_match(room, ending)
    room.phase, room.notice, room.status_changed = "closed", reason, True
    room.wake = room.deadline = NEVER


def suspend(room: Room) -> None:
    """The server lost touch with everybody. Hold every seat, at no cost to its player, until they are back."""
    if room.phase == "closed":
        return
    for member in () if room.party else room.roster.members.values():
        members.depart(member, room.now)
    for seat in room.people():
        if seat.away_since is None:
            seat.away_since, seat.drop_untold = room.now + RECONNECT_GRACE, room.phase in IN_MATCH
    if room.game.shared_screen and room.screen_away_since is None:
        room.screen_away_since = room.now
    if room.phase in IN_MATCH:
        room.phase = "paused"
    settle(room)


def hold(room: Room, *, held: bool) -> None:
    """Pause for a party's host. Phones doze off meanwhile, so each seat's hold starts afresh after it."""
    room.held = held
    for seat in room.people():
        if seat.away_since is not None:
            seat.away_since = room.now
    settle(room)


def discard_inputs(room: Room, only_seat: int | None = None) -> None:
    for index, seat in room.occupied():
        if only_seat in (None, index):
            seat.applied = seat.received
    room.inputs = [queued for queued in room.inputs if only_seat not in (None, queued.seat)]


def vacate(room: Room, index: int) -> None:
    """Free a seat. In mid-match that is a forfeit."""
    if room.phase in IN_MATCH:
        _take_out_of_play(room, index)
    _free_seat(room, index)
    if not (room.game.shared_screen or room.party or room.people()):
        close(room, Sentence("Everybody has left this room.", code="empty"))


def _free_seat(room: Room, index: int) -> None:
    """A plain room's members are those who have a seat in it."""
    seat, room.seats[index] = room.seats[index], None
    member = seat and room.member_in(seat)
    if not member:
        return
    if room.game.late_join:
        room.former_seats = {number: old for number, old in room.former_seats.items() if old != index}
        room.former_seats[member.number] = index
    if not room.party:
        members.remove(room.roster, member)
        if member.hosts and (heir := next(filter(None, map(room.member_in, room.people())), None)):
            heir.hosts = True


def _take_out_of_play(room: Room, index: int) -> None:
    match = room.match
    assert match is not None
    discard_inputs(room, index)
    match.seats.remove(index)
    room.bots = [bot for bot in room.bots if bot != index]
    for participant in room.participants:
        if participant.seat == index and not participant.left:
            participant.left, participant.score = True, match.scores[index]
            participant.stayed_away = room.now >= hold_ends(room, room.seats[index])
    if len(match.seats) >= (room.game.min_seats_to_play_on or room.game.min_seats):
        room.game.seat_left(room.state, match, index)
        match.changed = True
        if match.outcome:
            end_match(room, "finished", match.outcome)
    elif room.game.cooperative:
        end_match(room, "abandoned")
    else:
        end_match(room, "forfeit", Outcome(list(match.seats)))


def _expire_holds(room: Room) -> None:
    people = room.people()
    expired = [index for index, seat in room.occupied() if room.now >= hold_ends(room, seat)]
    if room.phase in IN_MATCH and room.game.on_drop == "pause" and expired:
        if len(expired) == len(people):
            end_match(room, "abandoned")
            return
        # A client that cannot return is away only if the server lost it.
        if any(not seat.can_return and room.now >= hold_ends(room, seat) for seat in people):
            end_match(room, "interrupted")
            return
        # Only somebody who is here can win by forfeit.
        if all(seat.away_since is not None for seat in people):
            return
        for index in expired:
            if room.phase in IN_MATCH:
                _take_out_of_play(room, index)
            # After a forfeit the seat stays theirs, so they can see the result and offer a rematch.
            if room.phase in IN_MATCH:
                _free_seat(room, index)
        return
    for index in expired:
        if room.phase != "closed":
            vacate(room, index)


def _pause_or_resume(room: Room) -> None:
    match = room.match
    assert match is not None
    if room.held or is_anybody_missing(room):
        if room.phase == "playing":
            match.changed = True
        room.phase = "paused"
        return
    if room.phase == "paused" or room.lesson_ends:
        if room.lesson_ends:
            lesson.end_if_due(room.roster, room.now)
        if match.tick:
            room.game.resumed(room.state, match)
            match.changed = True
            wait = seconds(room.game.resume_seconds)
        else:
            wait = 0 if room.skip_countdown else min(room.longest_countdown, seconds(room.game.countdown_seconds))
        room.phase, room.starts_at = "countdown", max(room.now, room.lesson_ends) + wait
    if room.phase == "countdown" and room.now >= room.starts_at:
        room.phase = "playing"
        match.changed = True
        for index, seat in room.occupied():
            if seat.drop_untold and index in match.seats:
                seat.drop_untold, match.server_fault = False, True
                room.game.seat_dropped(room.state, match, index)


def _starts_by_itself(room: Room) -> bool:
    game = room.game
    if game.shared_screen or room.party or room.notice or is_anybody_missing(room):
        return False
    seated = len(room.occupied())
    if room.phase == "waiting":
        return seated == game.max_seats
    if not all(seat.ready for seat in room.people()):
        return False
    if seated < game.min_seats:
        room.phase, room.result = "waiting", None
    return seated >= game.min_seats
