from django.urls import path, re_path

from lobby.party import views

urlpatterns = [
    path("api/party/games/<str:name>", views.game_setup),
    re_path(r"^r/(?P<code>[A-Z0-9]+)/standings\.csv$", views.standings_sheet),
]
