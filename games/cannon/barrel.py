"""A cannon's sweep, as a function of time. Times are whole milliseconds, so that a page works out the same angles."""

from msgspec import Struct

LOWEST, HIGHEST = 10, 170
DEGREES_PER_MS = 0.09
STILL_MS = 120
_SPAN = HIGHEST - LOWEST


class Barrel(Struct):
    """Both start upright and turn inwards, so that neither side has the better opening."""

    seat: int
    swept: int = 0
    """For how long it had turned when it last stopped."""
    moves_at: int = 0
    shots: int = 0
    angle: float = 90.0
    """Of its last shot."""
    lag: int = 0
    """How long after its own moment that shot reached the server."""

    def angle_at(self, moment: int) -> float:
        travel = self._travel(moment)
        return round(self._sided(LOWEST + min(travel, 2 * _SPAN - travel)), 2)

    def fire_at(self, moment: int) -> None:
        """Fire where the sweep pointed at this moment, which is `moves_at` or later."""
        self._stop(moment, self.angle_at(moment), self.swept + moment - self.moves_at)

    def fire_towards(self, angle: float, moment: int) -> None:
        """Fire at any angle. The sweep goes on from the nearest point of its arc, the way that it was going."""
        within_a_turn_of_upright = (angle + 90) % 360 - 90
        travel = min(max(self._sided(within_a_turn_of_upright) - LOWEST, 0), _SPAN)
        if self._travel(moment) > _SPAN:
            travel = 2 * _SPAN - travel
        self._stop(moment, angle, round((travel - _SPAN / 2) % (2 * _SPAN) / DEGREES_PER_MS))

    def _stop(self, moment: int, angle: float, swept: int) -> None:
        self.angle, self.swept, self.moves_at = angle, swept, moment + STILL_MS
        self.shots += 1

    def _travel(self, moment: int) -> float:
        """Degrees since it left the outer end of its arc, there and back."""
        return (_SPAN / 2 + (self.swept + max(0, moment - self.moves_at)) * DEGREES_PER_MS) % (2 * _SPAN)

    def _sided(self, angle: float) -> float:
        return angle if self.seat else 180 - angle
