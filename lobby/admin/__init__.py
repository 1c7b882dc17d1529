from django.contrib import admin

from lobby.admin import matches, players, ratings, rooms

__all__ = ["matches", "players", "ratings", "rooms"]

admin.site.site_header = admin.site.site_title = "Party Arcade"
admin.site.index_title = "Admin"
