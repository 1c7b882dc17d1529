"""What is on the field. Everything moves in straight lines, so that a frame is needed only when a line changes."""

from typing import Annotated

from msgspec import Meta, Struct

WIDTH = 1500
HEIGHT = 1000
DOT_RADIUS = 20
FULL_TILT = 10
"""A stick pushed all the way, and the units that a dot then covers in a tick."""

Point = tuple[float, float]
Tilt = Annotated[int, Meta(ge=-FULL_TILT, le=FULL_TILT)]


class Stick(Struct, forbid_unknown_fields=True):
    """The joystick and the button. It holds only briefly, so a controller repeats it."""

    x: Tilt
    y: Tilt
    spin: bool = False


class Dot(Struct, array_like=True):
    seat: int
    x: int
    y: int
    since: int
    """The tick at which it was at x, y."""
    speed_x: float = 0
    speed_y: float = 0
    energy: int = 0
    spinning: bool = False
    exposure: int = 0
    """Ticks for which it has been inside two clouds."""
    lost: bool = False
    rescue: int = 0
    """Ticks for which a teammate has stood by it."""
    shielded_until: int = 0

    def place(self, tick: int) -> Point:
        elapsed = tick - self.since
        x, y = self.x + self.speed_x * elapsed, self.y + self.speed_y * elapsed
        if DOT_RADIUS <= x <= WIDTH - DOT_RADIUS and DOT_RADIUS <= y <= HEIGHT - DOT_RADIUS:
            return x, y
        return min(max(x, DOT_RADIUS), WIDTH - DOT_RADIUS), min(max(y, DOT_RADIUS), HEIGHT - DOT_RADIUS)

    def set_course(self, tick: int, speed_x: float, speed_y: float) -> None:
        x, y = self.place(tick)
        self.x, self.y, self.since, self.speed_x, self.speed_y = round(x), round(y), tick, speed_x, speed_y


class Cloud(Struct, array_like=True):
    number: int
    radius: int
    x: int
    y: int
    since: int
    to_x: int
    to_y: int
    until: int

    def place(self, tick: int) -> Point:
        share = (tick - self.since) / (self.until - self.since) if tick < self.until else 1
        return self.x + (self.to_x - self.x) * share, self.y + (self.to_y - self.y) * share


class Stone(Struct, array_like=True):
    x: int
    y: int
    appears: int


class Grip(Struct, array_like=True):
    """What a seat is holding."""

    stick: Stick
    until: int


class World(Struct):
    dots: dict[int, Dot]
    stones: list[Stone]
    clouds: list[Cloud] = []
    grips: dict[int, Grip] = {}
    clouds_made: int = 0
    next_cloud: int = 0
    score: int = 0
    departed: dict[int, Dot] = {}
    """The dots of those who left, so that leaving and coming back is no way out of the fog."""
