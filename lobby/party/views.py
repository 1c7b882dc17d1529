from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.sheets import write_csv
from lobby.catalogue import option_fields
from lobby.party.contest import format_of
from lobby.party.rooms import party_version
from lobby.party.standings import as_rows
from lobby.party.store import find_party
from lobby.views.api import json_view

_RULES = {
    "knockout": "A knockout. A draw is played again once, and then decided by lot. Whoever does not show up is out.",
    "teams": "Up to {most} play at once on the big screen. Any more take turns, in teams.",
    "tables": "Everybody plays at once, at tables of up to {most}.",
}


@require_safe
@json_view
def game_setup(request: HttpRequest, name: str) -> dict[str, Any]:
    """What the host sees on picking a game."""
    game = party_version(name)
    fields = option_fields(game, staff=request.user.is_staff)
    return {"fields": fields, "summary": game.summary, "rule": _RULES[format_of(game)].format(most=game.max_seats)}


@require_safe
@never_cache
def standings_sheet(request: HttpRequest, code: str) -> HttpResponse:
    party = find_party(code)
    if party is None or request.user.pk not in party.hosts():
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="party-{party.code}.csv"'}
    return HttpResponse(write_csv(as_rows(party)), content_type="text/csv; charset=utf-8", headers=headers)
