from typing import Annotated, Any

from msgspec import Meta, Struct

from games import TICKS_PER_SECOND, BotLevel, Dice, Game, Match, Refused, Setup, seconds
from games.cannon.barrel import Barrel
from games.cannon.bot import SKILLS, wants_to_fire
from games.cannon.field import HALF_HEIGHT, HALF_WIDTH, Mosquito, struck

TIME_LIMIT = seconds(60)
FIRST_SWARM = 8
LATER_SWARM = 4
LONGEST_LAG_MS = 500
AIMED_SHOTS_PER_SECOND = 10

Count = Annotated[int, Meta(ge=0, lt=2**31)]


class Shot(Struct, forbid_unknown_fields=True, omit_defaults=True):
    at: Count | None = None
    """The moment that the shooter's screen showed, in milliseconds of the match. By default, now."""
    seen: Count | None = None
    """The newest mosquito that the shooter knew of. Later ones are not hit."""
    angle: float | None = None
    """Only for an adapter's seat, whose client sweeps its cannon by itself."""
    label: Count = 0
    """Handed back in the shot's event."""


class Hatched(Struct, tag_field="kind", tag="hatched"):
    mosquitoes: list[Mosquito]


class Fired(Struct, tag_field="kind", tag="fired", omit_defaults=True):
    seat: int
    angle: float
    hit: list[Mosquito]
    label: int = 0


class Sky(Struct):
    barrels: list[Barrel]
    aimed_shots: dict[int, list[int]]
    """For each seat that may name an angle, the ticks of its latest such shots."""
    mosquitoes: list[Mosquito] = []
    newest: int = 0


class Cannon(Game[Sky, Shot]):
    name = "cannon"
    title = "Cannon VS Mosquito"
    summary = "Time your sweeping laser, and zap more mosquitoes in 60 seconds."
    keys = "Space or a click to fire"
    touch = "Tap anywhere to fire"
    accent = "#ff8a3d"
    position = 4

    step_ticks = seconds(3)
    automatic_frames = False

    def setup(self, match: Match, setup: Setup) -> Sky:
        state = Sky([Barrel(0), Barrel(1)], {seat: [] for seat in setup.adapter_seats})
        _hatch(state, match, FIRST_SWARM)
        return state

    def apply(self, state: Sky, match: Match, seat: int, given: Shot) -> None:
        barrel, now = state.barrels[seat], _now(match)
        if given.angle is None:
            moment = now if given.at is None else min(max(given.at, now - LONGEST_LAG_MS), now)
            if moment < barrel.moves_at:
                raise _too_soon()
            barrel.fire_at(moment)
            barrel.lag = now - moment
        else:
            _count_aimed_shot(state, match, seat)
            barrel.fire_towards(given.angle, now)

        hit = struck(state.mosquitoes, seat, barrel.angle)
        if given.seen is not None:
            hit = [mosquito for mosquito in hit if mosquito.id <= given.seen]
        for mosquito in hit:
            state.mosquitoes.remove(mosquito)
        match.scores[seat] += len(hit)
        match.show()
        # A page draws a miss from the state, which spares a save. An adapter's client must be told of every shot.
        if hit or state.aimed_shots:
            match.emit(Fired(seat, barrel.angle, hit, given.label))

    def step(self, state: Sky, match: Match) -> None:
        if match.tick >= TIME_LIMIT:
            match.finish_on_score()
        else:
            _hatch(state, match, LATER_SWARM)

    def view(self, state: Sky, match: Match) -> object:
        return {"barrels": state.barrels, "mosquitoes": state.mosquitoes}

    def bot(self, state: Sky, match: Match, seat: int, level: BotLevel, dice: Dice) -> Shot | None:
        fires = wants_to_fire(state.barrels[seat], state.mosquitoes, _now(match), SKILLS[level], dice)
        return Shot() if fires else None

    def load_test_input(self, view: Any, own_view: Any, seat: int, dice: Dice) -> Shot:
        return Shot()


def _now(match: Match) -> int:
    return match.tick * 1000 // TICKS_PER_SECOND


def _hatch(state: Sky, match: Match, count: int) -> None:
    def within(limit: float) -> float:
        return round(match.dice.uniform(-limit, limit), 2)

    ids = range(state.newest + 1, state.newest + count + 1)
    swarm = [Mosquito(number, within(HALF_WIDTH), within(HALF_HEIGHT), _now(match)) for number in ids]
    state.newest += count
    state.mosquitoes += swarm
    match.emit(Hatched(swarm))


def _count_aimed_shot(state: Sky, match: Match, seat: int) -> None:
    latest = state.aimed_shots.get(seat)
    if latest is None:
        raise Refused("Nobody steers a cannon. Leave out the angle, and the shot follows the sweep.", "no_aiming")
    if len(latest) == AIMED_SHOTS_PER_SECOND and match.tick - latest[0] < TICKS_PER_SECOND:
        raise _too_soon()
    latest.append(match.tick)
    del latest[:-AIMED_SHOTS_PER_SECOND]


def _too_soon() -> Refused:
    return Refused("The cannon is not ready to fire again.", "too_soon")
