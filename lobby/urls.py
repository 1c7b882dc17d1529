from django.urls import path, register_converter

from lobby.views import api, pages, screens
from lobby.views.first_admin import first_admin

register_converter(screens.ScreenGameName, "screen_game")

urlpatterns = [
    path("", pages.arcade, name="home"),
    path("r/<str:code>", pages.arcade, name="room"),
    path("r/<str:code>/", pages.arcade),
    path("r/<str:code>/qr.svg", pages.invitation_qr, name="invitation-qr"),
    path("api/identify", api.identify),
    path("api/me", api.me),
    path("api/room", api.find_room),
    path("api/games/<str:name>/options", api.game_options),
    path("api/games/<str:name>/best", screens.best_runs),
    path("api/nearby", screens.nearby),
    path("<screen_game:screen_game>", pages.arcade),
    path("<screen_game:screen_game>/", pages.arcade),
    path("setup/<str:token>", first_admin, name="first-admin"),
]
