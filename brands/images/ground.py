"""Which colour to put behind a logo that has none."""

from collections.abc import Mapping

WHITE, DARK, GREY = (255, 255, 255), (24, 24, 32), (128, 128, 128)
MARGIN = 0.09
"""On each side, as a share of the logo's longer side."""

_LEAST_CONTRAST = 1.7
_NEGLIGIBLE_SHARE = 0.03

Colour = tuple[int, int, int]


def choose_ground(outline: Mapping[Colour, int]) -> Colour:
    """The ground that hides least of a logo, given how many pixels of each colour touch the ground."""
    lights = [(_light(colour), count) for colour, count in outline.items()]
    negligible = _NEGLIGIBLE_SHARE * sum(outline.values())

    def hidden(ground: Colour) -> float:
        behind = _light(ground)
        lost = sum(count for light, count in lights if max(light / behind, behind / light) < _LEAST_CONTRAST)
        return max(lost, negligible)

    return min(WHITE, DARK, GREY, key=hidden)


def _light(colour: Colour) -> float:
    """Luminance plus flare, so that the ratio of two is their contrast."""
    red, green, blue = (float((channel / 255) ** 2.2) for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
