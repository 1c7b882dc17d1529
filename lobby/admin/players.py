from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from lobby.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["__str__", "has_account", "is_staff", "is_active", "last_seen"]
    list_filter = ["is_staff", "is_active"]
    search_fields = ["name", "name_key"]
    ordering = ["-id"]
    readonly_fields = ["joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["name", "password", "is_active", "joined", "last_seen"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    add_fieldsets = [(None, {"fields": ["name", "password1", "password2", "is_staff"]})]

    @admin.display(boolean=True, description="account")
    def has_account(self, player: Player) -> bool:
        return not player.is_guest
