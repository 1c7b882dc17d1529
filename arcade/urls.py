from django.contrib import admin
from django.urls import include, path

from arcade.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("", include("arcade.dev.urls")),
    path("", include("brands.urls")),
    path("", include("lobby.party.urls")),
    path("", include("lobby.urls")),
]
