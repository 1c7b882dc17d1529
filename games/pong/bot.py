import math

from msgspec import Struct

from games import BotLevel, Dice
from games.pong.court import HEIGHT, HIGHEST, LOWEST, REACH_Y, TOP_SPEED, Ball, Paddle

LOOKS = 3
"""How often it judges a ball on its way, each time more truly."""


class Skill(Struct):
    reaction: int
    """Ticks before it answers a shot."""
    error: float
    """How far it may misjudge a flat ball at top speed. A slower ball is easier, and a steep one harder."""
    attack: float
    """How far towards its paddle's end it takes the ball, to send it away from the rival."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(reaction=15, error=200, attack=0),
    "normal": Skill(reaction=9, error=95, attack=0.25),
    "hard": Skill(reaction=4, error=32, attack=0.55),
}


def aim(ball: Ball, rival: Paddle, seat: int, tick: int, skill: Skill) -> int | None:
    """Where the bot wants its paddle, or None while it has not yet reacted."""
    if tick < ball.since + skill.reaction:
        return None
    if ball.receiver != seat:
        return HEIGHT // 2
    # A bot remembers nothing, so its misjudgement is drawn from the shot itself, and holds for the whole flight.
    dice = Dice(round(ball.since * 100) * 7919 + round(ball.y * 10) + round(ball.vy * 100) * 104_729)
    difficulty = (math.hypot(ball.vx, ball.vy) + abs(ball.vy) / 2) / TOP_SPEED
    error = dice.uniform(-1, 1) * skill.error * difficulty
    flight = max(1.0, ball.beside_paddle()[0] - ball.since)
    looks_left = max(0, LOOKS - 1 - int(LOOKS * (tick - ball.since) / flight))
    attack = math.copysign(skill.attack * REACH_Y, rival.target - HEIGHT / 2)
    return round(min(max(ball.landing() + error * (1 + looks_left / 2) + attack, HIGHEST), LOWEST))
