"""Carrying out a plan: pictures are made side by side, and saved a few at a time in short transactions."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from django.db import transaction

from brands.images.converter import CONTENT_TYPE, Converter
from brands.importing.plan import Entry, Plan
from brands.importing.report import Line
from brands.limits import Unusable
from brands.models import Brand, Deck, Logo
from brands.names import looks_unnamed
from games.answers import answer_key

_AT_ONCE = min(4, os.cpu_count() or 1)
_IN_A_TRANSACTION = 25


class _Ready(NamedTuple):
    entry: Entry
    logo: Logo | None
    """None if the brand's present logo stays."""


class _Known:
    """The deck's pictures before the import."""

    def __init__(self, deck: Deck) -> None:
        columns = ("key", "name", "logo__source_digest", "logo__digest")
        rows = list(deck.brands.values_list(*columns)) if deck.pk else []
        self.digests = {key: (source, own) for key, _, source, own in rows}
        self.names = {source: name for _, name, source, _ in rows}


def new_logo(original: bytes, converter: Converter) -> Logo:
    """Unsaved. This can take seconds, so it must not be called in a transaction."""
    return Logo.of(converter.convert(original), CONTENT_TYPE, sha256(original).hexdigest())


def import_plan(plan: Plan, deck: Deck) -> Iterator[Line]:
    """One line for every entry and everything set aside, each once it is in the database."""
    yield from plan.set_aside
    with Converter() as converter:
        threads = ThreadPoolExecutor(_AT_ONCE)
        try:
            results = threads.map(partial(_prepare, known=_Known(deck), converter=converter), plan.entries)
            taken: dict[str, str] = {}
            while batch := list(islice(results, _IN_A_TRANSACTION)):
                yield from _save_batch([_once(result, taken) for result in batch], deck)
        finally:
            threads.shutdown(cancel_futures=True)
    Logo.objects.sweep()


def _prepare(entry: Entry, known: _Known, converter: Converter) -> _Ready | Line:
    present = known.digests.get(answer_key(entry.name), ())
    try:
        if entry.file is None:
            return _Ready(entry, None) if present else _without_image(entry)
        original = entry.file.read()
        digest = sha256(original).hexdigest()
        if digest in present:
            return _Ready(entry, None)
        if entry.named_by_file and looks_unnamed(entry.name) and not looks_unnamed(known.names.get(digest, entry.name)):
            return Line("unchanged", entry.source, known.names[digest])
        return _Ready(entry, new_logo(original, converter))
    except Unusable as reason:
        return Line("refused", entry.source, str(reason))


def _without_image(entry: Entry) -> Line:
    return Line("refused", entry.source, "It has no image.")


def _once(result: _Ready | Line, taken: dict[str, str]) -> _Ready | Line:
    """Of several with one name the first usable one wins, so that a second run ends the same."""
    if isinstance(result, Line):
        return result
    entry, key = result.entry, answer_key(result.entry.name)
    if key in taken:
        return Line("refused", entry.source, f"It has the same name as {taken[key]}: rename or remove one.")
    taken[key] = entry.source
    return result


def _save_batch(batch: list[_Ready | Line], deck: Deck) -> list[Line]:
    ready = [result for result in batch if isinstance(result, _Ready)]
    if not ready:
        return [result for result in batch if isinstance(result, Line)]
    with transaction.atomic():
        _lock(deck)
        Logo.objects.bulk_create([logo for _, logo in ready if logo])
        keys = [answer_key(entry.name) for entry, _ in ready]
        brands = {brand.key: brand for brand in deck.brands.filter(key__in=keys)}
        return [result if isinstance(result, Line) else _save(result, brands, deck) for result in batch]


def _lock(deck: Deck) -> None:
    """Two imports into one deck take turns. The deck is made here if it is new."""
    if not (deck.pk and Deck.objects.select_for_update().filter(pk=deck.pk).first()):
        settings = {name: getattr(deck, name) for name in ("title", "question", "accepts_slip", "staff_only")}
        deck.pk = Deck.objects.select_for_update().get_or_create(slug=deck.slug, defaults=settings)[0].pk


def _save(ready: _Ready, brands: dict[str, Brand], deck: Deck) -> Line:
    entry, logo = ready
    brand = brands.get(answer_key(entry.name))
    if brand is None:
        if logo is None:
            return _without_image(entry)
        active = entry.active is not False
        Brand(deck_id=deck.pk, name=entry.name, aliases=entry.aliases or [], active=active, logo=logo).save()
        return Line("added", entry.source, entry.name)
    # citroen.png is a new picture for Citroën, not a new spelling.
    wanted = {"name": None if entry.named_by_file else entry.name, "aliases": entry.aliases, "active": entry.active}
    changes: dict[str, object] = {
        field: value for field, value in wanted.items() if value is not None and value != getattr(brand, field)
    }
    if logo:
        changes["logo"] = logo
    if not changes:
        return Line("unchanged", entry.source, brand.name)
    Brand.objects.filter(pk=brand.pk).update(**changes)
    return Line("updated", entry.source, f"{changes.get('name', brand.name)} ({', '.join(changes)})")
