"""Providers hand a match what its rules cannot make themselves, such as pictures from the database.

A game names one, and an app registers it. Their methods run in a thread, off the tick, and may raise `Refused`.
"""

import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from msgspec import Struct


class Choice(Struct):
    """One entry of a drop-down list in the room's form."""

    value: str
    label: str
    unavailable: str = ""
    """Why it cannot be chosen, if it cannot."""


class Supply(Struct):
    data: Any
    """Becomes `Setup.supply`."""
    memo: Any = None
    """Plain values that the room keeps, and hands back when it asks for its next match."""


class Person(Struct):
    number: int
    """As in `Match.people`."""
    player: int | None
    name: str
    """As they gave it, whatever was shown."""
    score: int


class Ended(Struct):
    """A match whose game has something to `report`."""

    id: str
    report: Any
    people: list[Person]
    hosts: list[int]
    """Players: the shared screen, those who hosted when the match began, and then any who host now."""


class Provider(Protocol):
    """The first three methods may also take `player: int | None = None`, the id of whoever is choosing.

    For a game that has a `report` there is also `keep(ended)`, which runs once, in the transaction that records it.
    """

    def choices(self, *, staff: bool) -> dict[str, list[Choice]]:
        """The values on offer, by option name."""

    def defaults(self, *, staff: bool) -> dict[str, Any]:
        """Values for options that are not given, where the declared default may be gone."""

    def check(self, options: Any, *, staff: bool) -> None:
        """Refuse options that this person may not choose."""

    def supply(self, options: Any, memo: Any) -> Supply:
        """What one match needs."""


PROVIDERS: dict[str, Provider] = {}

Answer = TypeVar("Answer")


def ask(method: Callable[..., Answer], *arguments: Any, staff: bool, player: int | None) -> Answer:
    """Call a provider's method, with `player` if it takes that."""
    who = {"player": player} if "player" in inspect.signature(method).parameters else {}
    return method(*arguments, staff=staff, **who)
