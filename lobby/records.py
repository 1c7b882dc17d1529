"""Recording a finished match, exactly once."""

import gzip
from collections.abc import Iterable
from io import BytesIO
from typing import Any, cast

from django.db import transaction
from msgspec import Struct, to_builtins

from games import TICKS_PER_SECOND
from games.options import public_options
from games.providers import PROVIDERS, Ended, Person
from games.room.state import Result, Room
from lobby.models import MatchRecord, MatchSeat, Player, Replay
from lobby.ratings import rate

RatingChanges = dict[int, tuple[int, int]]
"""By seat: the rating before and after."""


class FinishedMatch(Struct):
    """All that a record needs, copied out of a room that goes on running while it is written."""

    result: Result
    room_code: str
    game: str
    rules_version: int
    public: bool
    rated: bool
    options: dict[str, object]
    replay: bytes
    cooperative: bool = False
    to_keep: tuple[str, Ended] | None = None
    """For the provider of this name."""

    @classmethod
    def of(cls, room: Room, result: Result, replay: bytes) -> "FinishedMatch":
        # Leaving in the first countdown costs nothing: a cancelled search can cross with the news of its match.
        rated = room.rated and result.ending in ("finished", "forfeit") and result.ticks > 0
        options = public_options(room.game.options_type, room.options)
        game = room.game
        played = result, room.code, game.name, room.rules_version
        return cls(*played, room.public, rated, options, replay, game.cooperative, _to_keep(room, result))


def _to_keep(room: Room, result: Result) -> tuple[str, Ended] | None:
    report = room.match and room.game.report(room.state, room.match)
    if report is None or room.game.provider is None:
        return None
    members = room.roster.members
    people = [
        Person(each.member, each.player, members[each.member].name if each.member in members else each.name, each.score)
        for each in result.participants
        if each.member is not None
    ]
    # Hosting passes to somebody else when the last host leaves, and in a class that is a pupil.
    hosting = dict.fromkeys([*room.hosts_at_start, *(number for number, member in members.items() if member.hosts)])
    hosts = [room.roster.screen, *(members[number].player for number in hosting if number in members)]
    return room.game.provider, Ended(result.id, report, people, [each for each in hosts if each is not None])


@transaction.atomic
def record(finished: FinishedMatch) -> RatingChanges:
    """Store the result, its replay and the new ratings, unless this match is stored already."""
    result = finished.result
    stored = MatchRecord.objects.filter(id=result.id).first()
    if stored:
        return _rating_changes(stored.seats.all())
    # A player may have been erased in mid-match.
    played = [participant.player for participant in result.participants if participant.player]
    existing = set(Player.objects.filter(pk__in=played).values_list("pk", flat=True))
    is_run = finished.cooperative and result.ending == "finished"
    match = MatchRecord.objects.create(
        id=result.id,
        game=finished.game,
        rules_version=finished.rules_version,
        room_code=finished.room_code,
        seconds=result.ticks / TICKS_PER_SECOND,
        ending=result.ending,
        public=finished.public,
        rated=finished.rated and len(existing) == len(result.participants),
        options=finished.options,
        details=to_builtins(result.details),
        team_score=sum(participant.score for participant in result.participants) if is_run else None,
    )
    seats = [
        MatchSeat(
            match=match,
            seat=participant.seat,
            player_id=participant.player if participant.player in existing else None,
            name="" if participant.player and participant.player not in existing else participant.name,
            bot=participant.bot or "",
            score=participant.score,
            won=participant.seat in result.winners and not participant.left,
            left=participant.left,
        )
        for participant in result.participants
    ]
    if match.rated:
        rate(match.game, seats)
    MatchSeat.objects.bulk_create(seats)
    # By id: given the match itself, the two would refer to each other, and the frames would wait for the collector.
    Replay.objects.create(match_id=match.pk, frames=finished.replay)
    if finished.to_keep:
        provider, ended = finished.to_keep
        cast(Any, PROVIDERS[provider]).keep(ended)
    return _rating_changes(seats)


def _rating_changes(seats: Iterable[MatchSeat]) -> RatingChanges:
    return {
        seat.seat: (seat.rating_before, seat.rating_after)
        for seat in seats
        if seat.rating_before is not None and seat.rating_after is not None
    }


def open_replay(replay: Replay) -> gzip.GzipFile:
    # Not `gzip.decompress`, which copies all that is left for each of the many members.
    return gzip.GzipFile(fileobj=BytesIO(replay.frames))


def replay_lines(replay: Replay) -> bytes:
    """The match's public frames, one JSON object a line."""
    return open_replay(replay).read()
