"""The evening's points. Games score in their own ways, so only the place in each one counts."""

from collections import Counter

from msgspec import Struct

from lobby.party.state import Party, Played

FOR_PLAYING = 10
FOR_BEATING_ALL = 70
BONUS_BY_PLACE = {1: 20, 2: 10, 3: 5}


class Standing(Struct):
    member: int
    place: int
    total: int
    wins: int
    points: list[int | None]
    """For each game, or null if they did not play it."""


def points_for(game: Played, member: int) -> int | None:
    place = game.places.get(member)
    if place is None:
        return None
    beaten = sum(other > place for other in game.places.values())
    share = beaten / max(1, len(game.places) - 1)
    return FOR_PLAYING + round(FOR_BEATING_ALL * share) + (BONUS_BY_PLACE.get(place, 0) if beaten else 0)


def standings(party: Party) -> list[Standing]:
    """Best first: by total, then games won, then the points of the latest game in which two differ."""
    rows = []
    wins = Counter(number for game in party.played for number in game.winners)
    for number in party.members:
        points = [points_for(game, number) for game in party.played]
        rows.append(Standing(number, 0, sum(filter(None, points)), wins[number], points))
    rows.sort(key=_merit, reverse=True)
    for index, row in enumerate(rows):
        level = index and _merit(row) == _merit(rows[index - 1])
        row.place = rows[index - 1].place if level else index + 1
    return rows


def _merit(row: Standing) -> list[int]:
    return [row.total, row.wins, *(points or 0 for points in reversed(row.points))]


def as_rows(party: Party) -> list[list[str]]:
    """The standings as a sheet, headings first."""
    games = [f"Game {number}: {game.title}" for number, game in enumerate(party.played, 1)]
    rows = [[row.place, party.members[row.member].name, row.total, row.wins, *row.points] for row in standings(party)]
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return [["Place", "Name", "Points", "Wins", *games], *cells]
