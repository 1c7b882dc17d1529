from django.contrib import admin

from lobby.admin.read_only import ReadOnly
from lobby.models import Rating


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin[Rating]):
    """Deleting a row starts its player afresh in that game."""

    list_display = ["player", "game", "shown", "matches", "wins"]
    list_filter = ["game"]
    search_fields = ["player__name"]
    ordering = ["game", "-shown", "player"]
