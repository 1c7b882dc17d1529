from collections import Counter
from typing import Literal, NamedTuple, get_args

Outcome = Literal["added", "updated", "unchanged", "skipped", "refused"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Line(NamedTuple):
    """What became of one file or row."""

    outcome: Outcome
    source: str
    detail: str


def summary(lines: list[Line]) -> str:
    counts = Counter(line.outcome for line in lines)
    return ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES if counts[outcome]) or "nothing"
