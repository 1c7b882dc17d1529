from django.conf import settings
from django.db import models


class Rating(models.Model):
    """A player's standing in one game. The row exists from their first rated match; `MatchSeat` has the history."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=40)
    shown = models.IntegerField("rating")
    mu = models.FloatField("estimated skill")
    sigma = models.FloatField("uncertainty")
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating_per_game")]
        indexes = [models.Index(fields=["game", "-shown", "player"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.player} in {self.game}"
