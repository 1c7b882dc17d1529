"""How a whole party plays one game: the draw, what each result means, and who plays next."""

from collections import Counter
from typing import Any

from msgspec import Struct

from games import Refused
from games.contract import AnyGame
from games.room.state import Ending
from lobby.party.state import Contest, Format, Party, Played, Table

DRAWN_IF_SEEN_WITHIN = 120
"""A phone that has dozed off in a pocket is still in the draw."""
RESULT_SECONDS = 5
"""How long a finished match stays on its players' phones."""
DRAW_SECONDS = 4
"""How long everybody sees who plays next."""


class Report(Struct):
    """How a table's match ended, by member."""

    ending: Ending
    scores: dict[int, int] = {}
    winners: list[int] = []


def format_of(game: AnyGame) -> Format:
    if game.shared_screen:
        return "teams"
    return "knockout" if game.max_seats == 2 and not game.cooperative else "tables"


def begin(party: Party, game: AnyGame, options: dict[str, Any], now: float) -> None:
    if party.contest:
        raise Refused(f"{party.contest.title} is still being played. Stop it first.", "game_running")
    drawn = [member.number for member in party.present() if now - member.seen < DRAWN_IF_SEEN_WITHIN]
    played_as = format_of(game)
    fewest = 2 if played_as == "knockout" else 1 if game.has_bot else game.min_seats
    if len(drawn) < fewest:
        who = "a player" if fewest == 1 else f"{fewest} players"
        raise Refused(f"{game.title} needs at least {who}. Wait for more to join.", "too_few_players")
    party.dice.shuffle(drawn)
    if played_as == "knockout":
        rounds = [_pair_off(drawn, [])]
    else:
        tables = _share_out(drawn, fewest, game.max_seats)
        rounds = [[table] for table in tables] if played_as == "teams" else [tables]
    opens = now if len(rounds) == len(rounds[0]) == 1 else now + DRAW_SECONDS
    party.contest = Contest(game.name, game.title, options, played_as, game.cooperative, rounds, opens=opens)
    party.notice, party.podium = "", False


def _share_out(drawn: list[int], fewest: int, most: int) -> list[Table]:
    """As few tables as will do, as even as can be. If the numbers fit no such tables, the last drawn sit out."""
    count = min(-(-len(drawn) // most), len(drawn) // fewest)
    return [Table(drawn[index::count][:most]) for index in range(count)]


def _pair_off(players: list[int], earlier: list[list[Table]]) -> list[Table]:
    """Neighbours meet. An odd number gives one bye, to the last of those who have had the fewest."""
    byes = Counter(table.members[0] for tables in earlier for table in tables if len(table.members) == 1)
    resting = [min(reversed(players), key=byes.__getitem__)] if len(players) % 2 else []
    playing = [number for number in players if number not in resting]
    tables = [Table(playing[index : index + 2]) for index in range(0, len(playing), 2)]
    return tables + [Table([number], ended=0, winners=[number], note="Bye") for number in resting]


def take_report(party: Party, table: Table, report: Report, now: float) -> None:
    contest = party.contest
    assert contest is not None
    knockout = contest.format == "knockout"
    undecided = report.ending == "interrupted" or (
        knockout and report.ending != "abandoned" and len(report.winners) != 1
    )
    if undecided and not table.replayed:
        table.room, table.replayed, table.note = "", True, "Replay"
        contest.opens = now + DRAW_SECONDS
        return
    table.ended, table.scores, table.winners = now, report.scores, report.winners
    table.note = {"forfeit": "Forfeit", "abandoned": "No show", "interrupted": "Stopped"}.get(report.ending, "")
    if knockout and undecided:
        table.winners, table.note = [party.dice.choice(table.members)], "By lot"


def seat_latecomers(party: Party, game: AnyGame, now: float) -> None:
    """In a game of teams, anybody who has none joins the first that has yet to finish and has space."""
    contest = party.contest
    if contest is None or contest.format != "teams":
        return
    placed = {number for [team] in contest.rounds for number in team.members}
    for member in party.present():
        if member.number in placed or not member.is_here(now):
            continue
        for [team] in contest.rounds:
            has_space = sum(map(party.has, team.members)) < game.max_seats
            if team.ended is None and has_space and (game.late_join or not team.room):
                team.members.append(member.number)
                break


def move_on(party: Party, now: float) -> None:
    """Settle the tables that have too few left to play, and go to the next round when this one has been seen."""
    contest = party.contest
    if contest is None:
        return
    knockout = contest.format == "knockout"
    for table in contest.tables:
        remaining = [number for number in table.members if party.has(number)]
        if table.ended is None and len(remaining) < (2 if knockout else 1):
            table.ended, table.winners, table.note = now, remaining, "Walkover" if remaining else "No show"
    if any(is_on_show(table, now) or table.ended is None for table in contest.tables):
        return
    if knockout:
        through = [number for table in contest.tables for number in table.winners if party.has(number)]
        if len(through) > 1:
            contest.rounds.append(_pair_off(through, contest.rounds))
    if contest.round + 1 < len(contest.rounds):
        contest.round += 1
        contest.opens = now + DRAW_SECONDS
    else:
        party.played.append(Played(contest.title, _places(party, contest)))
        party.contest = None


def is_on_show(table: Table, now: float) -> bool:
    """Whether its players belong in its room."""
    return bool(table.room) and (table.ended is None or now < table.ended + RESULT_SECONDS)


def tables_without_rooms(contest: Contest, now: float) -> list[Table]:
    return [table for table in contest.tables if table.ended is None and not table.room and now >= contest.opens]


def _places(party: Party, contest: Contest) -> dict[int, int]:
    merits: dict[int, tuple[float, int]] = {}
    for index, tables in enumerate(contest.rounds):
        for table in tables:
            if contest.format == "knockout":
                merits |= {number: (index, number in table.winners and party.has(number)) for number in table.members}
                continue
            for number, score in table.scores.items():
                if contest.cooperative:
                    merits[number] = (sum(table.scores.values()) / len(table.scores), score)
                else:
                    # Winning a table comes first. Teams that took turns never met, so only their scores compare.
                    met = contest.format == "tables" or len(contest.rounds) == 1
                    merits[number] = (met and number in table.winners, score)
    places = {number: 1 + sum(other > merit for other in merits.values()) for number, merit in merits.items()}
    if contest.format == "knockout" and not any(won for index, won in merits.values() if index == contest.round):
        # Nobody won the last round, so nobody is first.
        return {number: max(place, 2) for number, place in places.items()}
    return places
