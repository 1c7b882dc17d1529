from django.contrib import admin

from lobby.admin import matches, ratings

__all__ = ["matches", "ratings"]

admin.site.site_header = admin.site.site_title = "Party Arcade"
admin.site.index_title = "Admin"
