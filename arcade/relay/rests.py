"""Waking up costs a web process more than reading an input, so a busy one lets a few gather between its reads."""

import asyncio
import time

REST_SECONDS = 0.004


class Rests:
    def __init__(self) -> None:
        self.planned_until = 0.0
        self._began = 0.0
        """Set from a rest until all that gathered in it has been read."""

    def plan(self, until_at_most: float) -> None:
        """Rest before the loop next looks at its sockets. Work until then counts, so a full process takes none."""
        self.planned_until = min(time.perf_counter() + REST_SECONDS, until_at_most)
        if not self._began:
            asyncio.get_running_loop().call_soon(self._rest)

    def unread_since(self) -> float:
        """The earliest that a message which is being read now can have arrived."""
        return self._began or time.perf_counter()

    def _rest(self) -> None:
        until, self.planned_until, self._began = self.planned_until, 0.0, 0.0
        if until > (now := time.perf_counter()):
            time.sleep(until - now)
            self._began = now
            # With nothing to call, uvloop would go by its clock from before the rest, and oversleep its timers.
            asyncio.get_running_loop().call_soon(self._rest)
