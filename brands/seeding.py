from django.db import transaction

from brands.default_decks import DEFAULT_DECKS, DefaultDeck
from brands.models import Brand, Deck, Logo, SeededDeck
from games.answers import answer_key


def seed_default_decks() -> None:
    """Called at every start, under the start-up lock. A deck is installed once, and never looked at again."""
    seeded = set(SeededDeck.objects.values_list("slug", flat=True))
    for default in DEFAULT_DECKS:
        if default.slug not in seeded:
            _install(default)
    Logo.objects.sweep()


def _install(default: DefaultDeck) -> None:
    from brands import icons  # Only a first start pays for the renderer.

    drawn = {names: icons.draw_icon(slug) for slug, names in default.brands.items()}
    logos = {names: Logo.of(data, icons.CONTENT_TYPE) for names, data in drawn.items() if data}
    with transaction.atomic():
        SeededDeck.objects.create(slug=default.slug)
        settings = {"title": default.title, "question": default.question}
        deck, is_new = Deck.objects.get_or_create(slug=default.slug, defaults=settings)
        if not is_new:
            return
        Logo.objects.bulk_create(logos.values())
        brands = []
        for names, logo in logos.items():
            name, *aliases = names.split("|")
            brands.append(Brand(deck=deck, name=name, key=answer_key(name), aliases=aliases, logo=logo))
        Brand.objects.bulk_create(brands)
