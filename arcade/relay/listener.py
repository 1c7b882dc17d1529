from typing import Protocol

from games import Refused


class Outlet(Protocol):
    def on_frame(self, encoded: bytes, /) -> None: ...


class Listener(Protocol):
    """A socket that has attached. These are synchronous, and are called for all sockets in turn."""

    @property
    def frame_outlet(self) -> Outlet:
        """Where a plain frame goes: to the listener itself, or straight to its transport."""

    def on_moved(self, left: str) -> None:
        """It is in another room, or another role. That room's status follows, and a frame if there is a match."""

    def take_status(self, encoded: bytes, *, in_match: bool) -> None:
        """A room's status or, in a party, a patch to it."""

    def on_frame(self, encoded: bytes) -> None: ...

    def on_party(self, encoded: bytes) -> None:
        """A party's status or its door's, whole or as a patch."""

    def on_told(self, encoded: bytes) -> None:
        """A message for this socket alone."""

    def on_declined(self, refusal: Refused, input_number: int | None) -> None: ...

    def take_eviction(self, code: str, reason: Refused, *, was_in: bool) -> None: ...

    def on_stalled(self, stalled: bool) -> None:
        """The worker has stopped, or has started again."""
