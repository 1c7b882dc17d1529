"""Where things are and what a laser touches. Angles are degrees anticlockwise from the right; y is up."""

import math

from msgspec import Struct

ORIGINS = ((-5.0, -4.0), (5.0, -4.0))
HALF_WIDTH, HALF_HEIGHT = 5, 3
REACH = 0.8
"""Half the laser's width of 0.6, plus half a mosquito."""
_ROUNDING = 1e-9
"""Keeps a mosquito that lies exactly on the edge inside it, whatever sine and cosine round to."""


class Mosquito(Struct, array_like=True, gc=False):
    id: int
    x: float
    y: float
    born: int
    """Milliseconds into the match."""


def struck(mosquitoes: list[Mosquito], seat: int, angle: float) -> list[Mosquito]:
    """Those within reach of a ray from this seat's cannon."""
    origin_x, origin_y = ORIGINS[seat]
    radians = math.radians(angle % 360)
    cosine, sine = math.cos(radians), math.sin(radians)
    hit = []
    for mosquito in mosquitoes:
        x, y = mosquito.x - origin_x, mosquito.y - origin_y
        is_ahead = x * cosine + y * sine >= 0
        distance = abs(y * cosine - x * sine) if is_ahead else math.hypot(x, y)
        if distance <= REACH + _ROUNDING:
            hit.append(mosquito)
    return hit
