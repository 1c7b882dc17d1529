"""Who plays whom, out of one game's queue. No database and no clock."""

from bisect import bisect_left
from collections.abc import Iterable

from msgspec import Struct

FIRST_REACH = 100
REACH_PER_SECOND = 50
"""How far from their own rating a player's opponent may be: at first, and for each second of waiting."""
SECONDS_BEFORE_A_SCRIPT = 5


class Candidate(Struct, frozen=True):
    player: int
    rating: int
    waited: float
    script: bool = False


Pair = tuple[Candidate, Candidate]


def choose_pairs(queue: Iterable[Candidate]) -> list[Pair]:
    """People come first. Scripts go to those who have waited long enough without one, and then to each other."""
    in_turn = sorted(queue, key=_turn)
    pairs, unpaired = _pair_people([each for each in in_turn if not each.script])
    scripts = [each for each in in_turn if each.script]
    patient = [each for each in unpaired if each.waited >= SECONDS_BEFORE_A_SCRIPT]
    spare = scripts[len(patient) :]
    return [*pairs, *zip(patient, scripts, strict=False), *zip(spare[::2], spare[1::2], strict=False)]


def _pair_people(in_turn: list[Candidate]) -> tuple[list[Pair], list[Candidate]]:
    """Whoever has waited longest chooses first, so that no stream of newcomers can keep them waiting."""
    if len(in_turn) == 2:
        return [(in_turn[0], in_turn[1])], []
    ladder = sorted(in_turn, key=_rung)
    pairs, unpaired, chosen = [], [], set()
    for chooser in in_turn:
        if chooser in chosen:
            continue
        place = bisect_left(ladder, _rung(chooser), key=_rung)
        # Those who come later have a shorter reach, so one who finds nobody is not found either.
        del ladder[place]
        gaps = {
            index: abs(ladder[index].rating - chooser.rating)
            for index in (place - 1, place)
            if 0 <= index < len(ladder)
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        if nearest is None or gaps[nearest] > FIRST_REACH + REACH_PER_SECOND * chooser.waited:
            unpaired.append(chooser)
        else:
            chosen.add(ladder[nearest])
            pairs.append((chooser, ladder.pop(nearest)))
    return pairs, unpaired


def _turn(candidate: Candidate) -> tuple[float, int]:
    return -candidate.waited, candidate.player


def _rung(candidate: Candidate) -> tuple[int, float, int]:
    return candidate.rating, *_turn(candidate)
