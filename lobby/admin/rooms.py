from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from lobby.admin.read_only import ReadOnly
from lobby.models import RoomRecord


@admin.register(RoomRecord)
class RoomAdmin(ReadOnly, admin.ModelAdmin[RoomRecord]):
    list_display = ["code", "game", "phase", "seated", "public", "locked", "created"]
    fields = ["code", "game", "phase", "seated", "public", "locked", "created", "creator"]
    list_filter = ["phase", "game"]
    search_fields = ["=code"]
    ordering = ["-created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RoomRecord]:
        return super().get_queryset(request).defer("saved", "replay")

    def has_delete_permission(self, request: HttpRequest, obj: RoomRecord | None = None) -> bool:
        return False

    def seated(self, room: RoomRecord) -> str:
        return ", ".join(name for _, name in room.players)
