"""How Pong's page turns keys and a finger into inputs: steering.js, and the stage's clock.js and prediction.js.

tests/browser/test_traffic.py holds this to the real page.
"""

import math

from msgspec import json

from arcade.loadtest.hands import Incoming
from arcade.loadtest.page import Page
from games import TICKS_PER_SECOND
from games.pong.court import HIGHEST, LOWEST, PADDLE_SPEED, PADDLE_X, Paddle, View

DRIFT = 0.02
TRIPS_COVERED = 0.8
PINGS_TO_JUDGE_JITTER = 4
MARGIN, MOST_JITTER_MARGIN, MOST_ADDED_MARGIN = 0.5, 0.75, 4
AGE_COVERED = 0.25
ADDED_MARGIN_KEPT = 0.98

BALL_NEAR_TICKS = 15
LONGEST_DRAG_TICKS = 3
SLACK_TICKS = 0.25
SWIPE = PADDLE_SPEED * LONGEST_DRAG_TICKS

_decode_view = json.Decoder(View).decode


class PongSteering:
    def __init__(self, page: Page, seat: int) -> None:
        self.tick = 0.0
        """The instant of the last picture."""
        self._drawn_at = 0.0
        self.finger: float | None = None
        self._page, self._seat = page, seat
        self._origin: float | None = None
        """When tick 0 would have arrived, in ticks."""
        self._lead = self._added_margin = 0.0
        self._pending: dict[int, tuple[int, float]] = {}
        """For each unacknowledged input, the tick that it named and when it was sent."""
        self._sent: float | None = None
        self._dragged_at = -math.inf

    @property
    def paddle_y(self) -> float:
        return self._paddle.at(max(self.tick, self._paddle.since))

    def see(self, now: float, frame: Incoming) -> None:
        _, self.ball, paddles = _decode_view(frame.state)
        origin = now * TICKS_PER_SECOND - frame.tick
        earlier = origin if self._origin is None else self._origin
        self._origin = min(origin, earlier + DRIFT * (origin - earlier))
        acknowledged = frame.acks[self._seat]
        if acknowledged in self._pending:
            applied, (named, sent_at) = math.ceil(paddles[self._seat].since), self._pending[acknowledged]
            if applied <= named:
                self._added_margin *= ADDED_MARGIN_KEPT
            elif applied > math.ceil(self._aimed_tick(sent_at) - AGE_COVERED):
                self._added_margin = min(MOST_ADDED_MARGIN, self._added_margin + 0.5)
            self._pending = {number: each for number, each in self._pending.items() if number > acknowledged}
        if not self._pending:
            self._paddle = paddles[self._seat]
        self._lead = self._usual_lead() + self._added_margin

    def _usual_lead(self) -> float:
        trips = sorted(self._page.round_trips) or [0.0]
        slow = trips[int(TRIPS_COVERED * (len(trips) - 1))]
        spread = (slow - trips[0]) * TICKS_PER_SECOND if len(trips) >= PINGS_TO_JUDGE_JITTER else math.inf
        return slow * TICKS_PER_SECOND + MARGIN + min(MOST_JITTER_MARGIN, spread)

    def _aimed_tick(self, time: float) -> float:
        assert self._origin is not None
        return time * TICKS_PER_SECOND - self._origin + self._lead

    def draw(self, now: float) -> None:
        self.tick = max(self.tick, self._aimed_tick(now))
        self._drawn_at = now
        self._follow_finger(now)

    def hold(self, now: float, direction: int) -> None:
        """A key goes down, or with 0 up."""
        self._go_to(now, LOWEST if direction > 0 else HIGHEST if direction else self.paddle_y)

    def touch(self, now: float, y: float) -> None:
        self.finger = min(max(round(y), HIGHEST), LOWEST)
        self._follow_finger(now)

    def _follow_finger(self, now: float) -> None:
        if self.finger is not None and self.finger != self._sent and self._is_drag_due(now, self.finger):
            self._dragged_at = self.tick
            self._go_to(now, self.finger)

    def _is_drag_due(self, now: float, to: float) -> bool:
        y, ball = self.paddle_y, self.ball
        sent_way, way = (y if self._sent is None else self._sent) - y, to - y
        if sent_way * way > 0 and min(abs(sent_way), abs(way)) > PADDLE_SPEED:
            return False
        is_near = ball.receiver == self._seat and ball.reaches(PADDLE_X[self._seat]) - self.tick < BALL_NEAR_TICKS
        wait = 1 if is_near or abs(way - sent_way) > SWIPE else LONGEST_DRAG_TICKS
        return self.tick - self._dragged_at >= wait - SLACK_TICKS

    def _go_to(self, now: float, y: float) -> None:
        to = round(y, 2)
        if to == self._sent:
            return
        last_missed = math.ceil(self.tick + (now - self._drawn_at) * TICKS_PER_SECOND - AGE_COVERED) - 1
        instant = max(math.ceil(self.tick * 100), 100 * last_missed + 1)
        since = max(instant / 100, self._paddle.since)
        self._sent, self._paddle = to, Paddle(self._paddle.at(since), to, since)
        tick = math.ceil(instant / 100)
        move = {"to": to, "early": (100 * tick - instant) / 100}
        self._page.send_input(now, move, tick=tick, predicted=True)
        self._pending[self._page.last_input] = tick, now
