"""The bytes a second that a real server would send to each seat."""

from collections import Counter, deque

from games import TICKS_PER_SECOND

SECONDS_AVERAGED = 2


class Traffic:
    def __init__(self) -> None:
        self._sent: deque[tuple[int, str, int]] = deque()
        self._viewers: dict[str, None] = {}

    def note(self, tick: int, viewer: str, size: int) -> None:
        self._sent.append((tick, viewer, size))
        self._viewers[viewer] = None

    def rates(self, tick: int) -> dict[str, int]:
        while self._sent and self._sent[0][0] <= tick - SECONDS_AVERAGED * TICKS_PER_SECOND:
            self._sent.popleft()
        totals = Counter[str]()
        for _, viewer, size in self._sent:
            totals[viewer] += size
        return {viewer: totals[viewer] // SECONDS_AVERAGED for viewer in self._viewers}
