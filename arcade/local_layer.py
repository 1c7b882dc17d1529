import time

from channels.layers import InMemoryChannelLayer

CLEAN_EVERY_SECONDS = 10


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, without its scan of every channel on each receive and group send."""

    def __init__(self) -> None:
        super().__init__(capacity=10_000)
        self._next_cleaning = 0.0

    async def discard_channel(self, channel: str) -> None:
        self.channels.pop(channel, None)

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_cleaning:
            self._next_cleaning = time.monotonic() + CLEAN_EVERY_SECONDS
            super()._clean_expired()  # type: ignore[misc]
