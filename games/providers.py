"""Providers hand a match what its rules cannot make themselves, such as pictures from the database.

A game names one, and an app registers it. Their methods run in a thread, off the tick, and may raise `Refused`.
"""

from typing import Any, Protocol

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


class Provider(Protocol):
    def choices(self, *, staff: bool) -> dict[str, list[Choice]]:
        """The values on offer, by option name."""

    def defaults(self, *, staff: bool) -> dict[str, Any]:
        """Values for options that are not given, where the declared default may be gone."""

    def check(self, options: Any, *, staff: bool) -> None:
        """Refuse options that this person may not choose."""

    def supply(self, options: Any, memo: Any) -> Supply:
        """What one match needs."""


PROVIDERS: dict[str, Provider] = {}
