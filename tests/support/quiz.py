"""Small decks for tests of Brand Race and the brands API."""

import io

from PIL import Image

from brands.models import Brand, Deck, Logo

CARS = ["Citroën", "Škoda", "Rolls-Royce", "Volkswagen", "Ferrari", "Lamborghini", "Mitsubishi", "Koenigsegg"]


def plain_png(number):
    """A picture of one colour, which differs with the number."""
    file = io.BytesIO()
    Image.new("RGB", (8, 8), (number % 256, number // 256, 99)).save(file, "PNG")
    return file.getvalue()


def make_deck(names=CARS, slug="cars", **fields):
    deck = Deck.objects.create(slug=slug, title=slug.title(), **fields)
    for number, name in enumerate(names):
        logo = Logo.objects.create(content_type="image/png", data=plain_png(number))
        Brand.objects.create(deck=deck, name=name, logo=logo, aliases=["V.W."] if name == "Volkswagen" else [])
    return deck
