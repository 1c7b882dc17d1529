"""Pong's load with chosen hands. It notes when each player sent, so that the peer can be sent the same."""

from collections.abc import Callable
from typing import Any

from arcade.loadtest.hands import Incoming
from arcade.loadtest.page import Page
from arcade.loadtest.player import HeadlessPlayer
from arcade.loadtest.pong_hands import PongHands
from arcade.loadtest.run import LoadTest
from games.registry import find_game

Script = bytearray
"""For each of one player's turns, the number of inputs sent."""


class RecordedHands:
    def __init__(self, hands: PongHands, page: Page, script: Script) -> None:
        self._hands, self._page, self._script = hands, page, script

    def see(self, now: float, frame: Incoming) -> None:
        self._hands.see(now, frame)

    def act(self, now: float) -> None:
        before = self._page.last_input
        self._hands.act(now)
        self._script.append(self._page.last_input - before)


class PongLoad(LoadTest):
    def __init__(self, url: str, matches: int, hands: type[PongHands], make_page: Callable[[], Page] = Page) -> None:
        super().__init__([url], find_game("pong"), matches, 2)
        self.scripts: list[Script] = []
        """Of the last measurement."""
        self._hands, self._make_page = hands, make_page
        self._recording: list[Script] = []

    async def measure(self, seconds: float) -> dict[str, Any]:
        for script in self._recording:
            script.clear()
        report = await super().measure(seconds)
        self.scripts = [script.copy() for script in self._recording if script]
        return report

    async def _late_ticks(self) -> dict[int, int]:
        """No page asks for /healthz, and the peer is not asked either."""
        return {}

    def _equip(self, player: HeadlessPlayer) -> None:
        script = Script()
        self._recording.append(script)
        player.page = self._make_page()
        player.make_hands = lambda page, seat: RecordedHands(self._hands(page, seat), page, script)
