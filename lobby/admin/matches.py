from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from lobby.admin.read_only import ReadOnly
from lobby.models import MatchRecord, MatchSeat


class SeatInline(ReadOnly, admin.TabularInline[MatchSeat, MatchRecord]):
    model = MatchSeat
    can_delete = False


@admin.register(MatchRecord)
class MatchAdmin(ReadOnly, admin.ModelAdmin[MatchRecord]):
    list_display = ["finished", "game", "scores", "winner", "ending", "rated", "room_code"]
    list_filter = ["ending", "game"]
    search_fields = ["=room_code", "seats__name"]
    ordering = ["-finished"]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[MatchRecord]:
        return super().get_queryset(request).prefetch_related("seats")

    def scores(self, match: MatchRecord) -> str:
        return ", ".join(f"{seat.name} {seat.score}" for seat in match.seats.all())

    def winner(self, match: MatchRecord) -> str:
        return ", ".join(seat.name for seat in match.seats.all() if seat.won)
