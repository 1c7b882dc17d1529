from math import cos, dist, sin, tau

from msgspec import Struct

from games import BotLevel, Dice, seconds
from games.haze.fog import Cover, cover_at, is_thick
from games.haze.world import FULL_TILT, HEIGHT, WIDTH, Dot, Point, Stick, World

STRIDES = (70, 220)
HEADINGS = [(cos(turn * tau / 8), sin(turn * tau / 8)) for turn in range(8)]
CLOSE_ENOUGH = 45
HUDDLE = 150
FOG_COST = 900
"""Thick fog at a spot weighs as much as this distance from the bot's goal."""
FULL_ENOUGH = 150
LAST_MOMENT = seconds(0.6)


class Skill(Struct):
    attention: float
    """The chance, each time it is asked, that it looks at the screen again."""
    foresight: int
    """How many ticks ahead it judges the clouds."""
    margin: int
    """How wide a berth it gives them."""
    nerve: int
    """For how many ticks of a warning it trusts its legs before it spins."""
    wastefulness: float
    """The chance that it spins for no reason."""
    team_player: bool = True
    """It keeps near the others, rescues them, and spins for them too."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(attention=0.2, foresight=0, margin=0, nerve=3, wastefulness=0.05),
    "normal": Skill(attention=0.6, foresight=9, margin=20, nerve=6, wastefulness=0.01),
    "hard": Skill(attention=1, foresight=15, margin=35, nerve=9, wastefulness=0),
}


def steer(world: World, tick: int, seat: int, skill: Skill, dice: Dice) -> Stick | None:
    dot = world.dots[seat]
    if dot.lost:
        return None
    if not dice.chance(skill.attention):
        return world.grips[seat].stick if seat in world.grips else None
    here = dot.place(tick)
    team = [other for other in world.dots.values() if other is not dot] if skill.team_player else []
    ahead = cover_at(world.clouds, tick + skill.foresight)
    goal = _goal(world, tick, dot, team, ahead)
    cover = [
        (centre, reach + skill.margin)
        for centre, reach in ahead
        if dist(centre, here) < reach + skill.margin + STRIDES[-1]
    ]
    x, y = _best_heading(here, goal, cover)
    beside = [other for other in team if dist(other.place(tick), here) < HUDDLE]
    needed = dot.exposure >= skill.nerve or any(other.exposure >= skill.nerve for other in beside)
    # One gust serves a whole huddle, so the one with most energy gives it.
    its_turn = all((dot.energy, seat) > (other.energy, other.seat) for other in beside if not other.lost)
    spin = (needed and (its_turn or dot.exposure >= LAST_MOMENT)) or dice.chance(skill.wastefulness)
    # It eases off near its goal, or it would run past before it next looks.
    tilt = FULL_TILT if is_thick(cover, here) else min(FULL_TILT, 2 + dist(here, goal) * skill.attention / 9)
    return Stick(round(x * tilt), round(y * tilt), spin)


def _goal(world: World, tick: int, dot: Dot, team: list[Dot], cover: Cover) -> Point:
    """A teammate to rescue, else a stone, else the team's leader. Nothing in thick fog is worth going for."""
    here = dot.place(tick)
    if lost := [place for other in team if other.lost and not is_thick(cover, place := other.place(tick))]:
        return min(lost, key=lambda place: dist(place, here))
    living = [dot, *(other for other in team if not other.lost)]
    leader = min(living, key=lambda each: each.seat).place(tick)
    if dist(leader, here) > 2 * HUDDLE:
        return leader
    stones = [(stone.x, stone.y) for stone in world.stones if stone.appears <= tick]
    stones = [stone for stone in stones if not is_thick(cover, stone)]
    if stones and any(each.energy < FULL_ENOUGH for each in living):
        return min(stones, key=lambda stone: dist(stone, leader))
    return here if dist(leader, here) < HUDDLE else leader


def _best_heading(here: Point, goal: Point, cover: Cover) -> Point:
    best: Point = (0, 0)
    away = dist(here, goal)
    least = (away if away > CLOSE_ENOUGH else 0) + _cost_of_fog(cover, here)
    if not least:
        return best
    for stride in STRIDES:
        for across, down in HEADINGS:
            spot = here[0] + across * stride, here[1] + down * stride
            cost = dist(spot, goal)
            if cost < least and 0 < spot[0] < WIDTH and 0 < spot[1] < HEIGHT:
                cost += _cost_of_fog(cover, spot)
                if cost < least:
                    best, least = (across, down), cost
        if best != (0, 0):
            break
    return best


def _cost_of_fog(cover: Cover, spot: Point) -> float:
    """Nothing under one cloud, and more the farther it is to the edge of the others."""
    depths = [depth for centre, reach in cover if (depth := reach - dist(centre, spot)) > 0]
    return FOG_COST + 3 * (sum(depths) - max(depths)) if len(depths) > 1 else 0
