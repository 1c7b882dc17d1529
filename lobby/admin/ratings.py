from django.contrib import admin

from lobby.admin.matches import GameFilter
from lobby.admin.read_only import ReadOnly
from lobby.models import Rating


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin[Rating]):
    """Deleting a row starts its player afresh in that game."""

    list_display = ["player", "game", "shown", "matches", "wins"]
    list_filter = [GameFilter]
    list_per_page = 50
    list_select_related = ["player"]
    show_full_result_count = False
    search_fields = ["player__name"]
    ordering = ["game", "-shown", "player"]
