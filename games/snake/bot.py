from msgspec import Struct

from games import BotLevel, Dice
from games.snake.board import NEIGHBOURS, OPPOSITE, Direction, distance


class Skill(Struct):
    attention: float
    """The chance, on each step, that it steers for the food."""
    caution: float
    """The chance that it notices a snake right ahead."""
    foresight: int
    """How many free cells it wants to be able to reach."""
    avoids_heads: bool


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(attention=0.12, caution=0.85, foresight=1, avoids_heads=False),
    "normal": Skill(attention=0.4, caution=0.98, foresight=8, avoids_heads=False),
    "hard": Skill(attention=1, caution=1, foresight=60, avoids_heads=True),
}


def steer(own: list[int], rival: list[int], heading: Direction, food: int, skill: Skill, dice: Dice) -> Direction:
    if not dice.chance(skill.caution):
        return heading
    blocked = {*own[:-1], *rival[:-1]}
    contested = {cells[rival[0]] for cells in NEIGHBOURS.values()} if skill.avoids_heads else set()
    hungry = dice.chance(skill.attention)

    def drawbacks(direction: Direction) -> tuple[int, bool, int, bool]:
        cell = NEIGHBOURS[direction][own[0]]
        space = _reachable(cell, blocked, skill.foresight)
        return -space, cell in contested, distance(cell, food) if hungry else 0, direction != heading

    return min((direction for direction in NEIGHBOURS if direction != OPPOSITE[heading]), key=drawbacks)


def _reachable(start: int, blocked: set[int], enough: int) -> int:
    if start in blocked:
        return 0
    found, frontier = {start}, [start]
    while frontier and len(found) < enough:
        cell = frontier.pop()
        for neighbours in NEIGHBOURS.values():
            neighbour = neighbours[cell]
            if neighbour not in found and neighbour not in blocked:
                found.add(neighbour)
                frontier.append(neighbour)
    return min(len(found), enough)
