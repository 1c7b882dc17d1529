"""The board, whose edges wrap. A cell is one number: row × SIZE + column."""

from typing import Literal

SIZE = 40

Direction = Literal["up", "down", "left", "right"]

OFFSETS: dict[Direction, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}


def cell_at(column: int, row: int) -> int:
    return row % SIZE * SIZE + column % SIZE


NEIGHBOURS: dict[Direction, list[int]] = {
    direction: [cell_at(cell % SIZE + across, cell // SIZE + down) for cell in range(SIZE * SIZE)]
    for direction, (across, down) in OFFSETS.items()
}


def distance(first: int, second: int) -> int:
    across = abs(first % SIZE - second % SIZE)
    down = abs(first // SIZE - second // SIZE)
    return min(across, SIZE - across) + min(down, SIZE - down)
