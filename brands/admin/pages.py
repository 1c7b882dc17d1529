"""What the admin's own pages about decks have in common."""

import json
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse

from brands.models import Deck
from games.registry import installed_games

REPORT = "brands_report"
"""The key under which the session carries an upload's report to the grid."""


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms([f"brands.{permission}" for permission in permissions]):
        raise PermissionDenied


def page(request: HttpRequest, template: str, title: str, **values: Any) -> TemplateResponse:
    context = admin.site.each_context(request) | {"title": title, "opts": Deck._meta} | values
    return TemplateResponse(request, f"admin/brands/{template}", context)


def play_link(deck: Deck) -> str | None:
    game = next((game for game in installed_games().values() if game.provider == "brands"), None)
    if game is None or deck.unavailable:
        return None
    return "/?" + urlencode({"play": game.name, "options": json.dumps({"deck": deck.slug})})
