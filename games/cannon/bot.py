from msgspec import Struct

from games import BotLevel, Dice
from games.cannon.barrel import Barrel
from games.cannon.field import Mosquito, struck


class Skill(Struct):
    attention: float
    """The chance, each time that it is asked, that it looks."""
    reaction_ms: int
    """How long it takes to notice a new mosquito."""
    error: float
    """By how many degrees, at most, it misjudges where the barrel points."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(attention=0.15, reaction_ms=1200, error=20),
    "normal": Skill(attention=0.45, reaction_ms=600, error=10),
    "hard": Skill(attention=1, reaction_ms=250, error=1),
}


def wants_to_fire(barrel: Barrel, mosquitoes: list[Mosquito], now: int, skill: Skill, dice: Dice) -> bool:
    if not mosquitoes or now < barrel.moves_at or not dice.chance(skill.attention):
        return False
    noticed = [mosquito for mosquito in mosquitoes if now - mosquito.born >= skill.reaction_ms]
    return bool(struck(noticed, barrel.seat, barrel.angle_at(now) + dice.uniform(-skill.error, skill.error)))
