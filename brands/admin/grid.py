"""A deck's thumbnails, with names and aliases to edit."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from brands.admin.forms import TileForm, same_name_as
from brands.admin.pages import REPORT, page, play_link, require
from brands.importing.report import Line
from brands.models import Brand, Deck
from brands.names import looks_unnamed
from games.answers import answer_key

TILES_ON_A_PAGE = 100


def grid_view(request: HttpRequest, deck_id: int) -> HttpResponse:
    require(request, "change_brand")
    deck = get_object_or_404(Deck.objects.counted(), pk=deck_id)
    listed = deck.brands.values_list("pk", "name", "key")
    order = sorted((not looks_unnamed(name), key, pk) for pk, name, key in listed)
    sheet = Paginator([pk for *_, pk in order], TILES_ON_A_PAGE).get_page(request.GET.get("page"))
    if request.method == "POST":
        with transaction.atomic():
            # By the ids that were on the page: the deck may have changed since.
            shown = [int(pk) for pk in request.POST.getlist("brand") if pk.isdecimal() and len(pk) < 19]
            tiles = [TileForm(brand, request.POST) for brand in _brands(deck, shown)]
            saved = _save(deck, tiles)
        if saved is not None:
            messages.success(request, f"Saved {saved} {'change' if saved == 1 else 'changes'}.")
            return redirect(request.get_full_path())
        messages.error(request, "Nothing is saved yet. Correct the marked names, and save again.")
    else:
        tiles = [TileForm(brand) for brand in _brands(deck, list(sheet))]
    return page(
        request,
        "grid.html",
        deck.title,
        deck=deck,
        play_link=play_link(deck),
        tiles=[(tile, looks_unnamed(tile["name"].value() or "")) for tile in tiles],
        unnamed=sum(not named for named, *_ in order),
        sheet=sheet,
        report=[Line(*line) for line in request.session.pop(REPORT, [])],
    )


def _brands(deck: Deck, ids: list[int]) -> list[Brand]:
    found = deck.brands.in_bulk(ids)
    return [found[pk] for pk in dict.fromkeys(ids) if pk in found]


def _save(deck: Deck, tiles: list[TileForm]) -> int | None:
    """How many brands changed, or None if any tile has an error."""
    changed = [tile for tile in tiles if tile.is_valid() and tile.has_changed()]
    ids = [tile.brand.pk for tile in changed]
    taken = dict(deck.brands.exclude(pk__in=ids).values_list("key", "name"))
    for tile in changed:
        name = tile.cleaned_data["name"]
        if answer_key(name) in taken:
            tile.add_error("name", same_name_as(taken[answer_key(name)]))
        taken.setdefault(answer_key(name), name)
    if any(tile.errors for tile in tiles):
        return None
    # Two brands may swap names, so all give theirs up first. No real key has a space.
    for pk in ids:
        deck.brands.filter(pk=pk).update(key=f" {pk}")
    for tile in changed:
        deck.brands.filter(pk=tile.brand.pk).update(key=answer_key(tile.cleaned_data["name"]), **tile.cleaned_data)
    return len(changed)
