"""Ratings for each player and game, by openskill's Plackett-Luce model."""

from collections.abc import Collection, Sequence

from openskill.models import PlackettLuce

from lobby.models import MatchSeat, Rating

POINTS_PER_MU = 40

_model = PlackettLuce()


def _shown(mu: float) -> int:
    # Not openskill's ordinal, which can rise after a loss because the uncertainty falls.
    return round(mu * POINTS_PER_MU)


FIRST_RATING = _shown(_model.mu)


def shown_ratings(players: Collection[int]) -> dict[tuple[int, str], int]:
    """By player and game. Whoever is missing has `FIRST_RATING`."""
    rows = Rating.objects.filter(player__in=players).values_list("player", "game", "shown")
    return {(player, game): shown for player, game, shown in rows}


def rate(game: str, seats: Sequence[MatchSeat]) -> None:
    """Update these players' ratings, and note the change on their unsaved seats. Call it in a transaction."""
    by_player = {seat.player_id: seat for seat in seats if seat.player_id is not None}
    first = {"game": game, "shown": FIRST_RATING, "mu": _model.mu, "sigma": _model.sigma}
    Rating.objects.bulk_create((Rating(player_id=each, **first) for each in sorted(by_player)), ignore_conflicts=True)
    # Another worker may be recording another match of one of them. On SQLite the transaction is itself the lock.
    ratings = list(Rating.objects.filter(game=game, player__in=by_player).order_by("player").select_for_update())
    updated = _model.rate(
        [[_model.rating(rating.mu, rating.sigma)] for rating in ratings],
        ranks=[0 if by_player[rating.player_id].won else 1 for rating in ratings],
    )
    for rating, [skill] in zip(ratings, updated, strict=True):
        seat = by_player[rating.player_id]
        seat.rating_before, seat.rating_after = rating.shown, _shown(skill.mu)
        rating.mu, rating.sigma, rating.shown = skill.mu, skill.sigma, seat.rating_after
        rating.matches += 1
        rating.wins += seat.won
        rating.save()
