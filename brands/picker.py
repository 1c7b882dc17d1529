"""The one picker, for matches and for the API."""

from collections.abc import Collection

from django.db.models import Case, When

from brands.models import Brand, Deck


def pick_brands(deck: Deck, count: int, *avoided: Collection[int]) -> list[Brand]:
    """Distinct active brands at random: `count` of them, or all if there are fewer.

    Brands in the `avoided` groups of ids come after the others, and those of the first group last of all.
    """
    reluctance = [When(pk__in=group, then=len(avoided) - place) for place, group in enumerate(avoided) if group]
    order = [Case(*reluctance, default=0)] if reluctance else []
    return list(deck.brands.filter(active=True).order_by(*order, "?")[:count])
