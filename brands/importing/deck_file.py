"""A deck's settings, which travel with an export."""

from typing import Annotated

import msgspec
from django.utils.text import slugify

from brands.limits import Unusable
from brands.models import Deck
from brands.names import printable

DECK_FILE = "deck.json"

_LONGEST_TITLE = 60


class DeckFile(msgspec.Struct):
    slug: Annotated[str, msgspec.Meta(pattern=r"^[-\w]{1,60}\Z")]
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=_LONGEST_TITLE)]
    question: Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
    accepts_slip: bool = False
    staff_only: bool = False


def read_deck_file(data: bytes) -> DeckFile:
    try:
        return msgspec.json.decode(data, type=DeckFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unusable(f"It does not hold a deck's settings ({error}).") from None


def write_deck_file(deck: Deck) -> bytes:
    return msgspec.json.format(msgspec.json.encode(msgspec.convert(deck, DeckFile, from_attributes=True)))


def find_deck(name: str) -> Deck | None:
    """By its short name or its title."""
    name = printable(name).casefold()
    decks = list(Deck.objects.all())
    matching = [deck for deck in decks if deck.slug.casefold() == name]
    matching += [deck for deck in decks if deck.title.casefold() == name]
    return matching[0] if matching else None


def deck_to_fill(name: str | None, exported: DeckFile | None = None) -> Deck:
    """The deck of that name, or else the exported one. A new one is not saved until it has a brand."""
    if exported and name is None:
        return Deck.objects.filter(slug=exported.slug).first() or _new_deck(exported.slug, exported.title, exported)
    title = printable(name or "")
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise Unusable(f"Give the deck a title, of at most {_LONGEST_TITLE} characters.")
    return find_deck(title) or _new_deck(_free_slug(title), title, exported)


def _free_slug(title: str) -> str:
    """“C++” and “C#” are two decks."""
    stem = slug = slugify(title, allow_unicode=True)[:55] or "deck"
    taken, number = set(Deck.objects.values_list("slug", flat=True)), 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug


def _new_deck(slug: str, title: str, exported: DeckFile | None) -> Deck:
    deck = Deck(slug=slug, title=printable(title))
    if exported:
        deck.question = printable(exported.question)
        deck.accepts_slip, deck.staff_only = exported.accepts_slip, exported.staff_only
    return deck
