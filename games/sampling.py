"""Random valid values of a type, so that a headless client can play a game it knows nothing about."""

import math
import string
from typing import Any

from msgspec import inspect

from games.dice import Dice

_UNBOUNDED_SPAN = 10


def sample(annotation: Any, dice: Dice) -> Any:
    return _sample(inspect.type_info(annotation), dice)


def _sample(kind: inspect.Type, dice: Dice) -> Any:
    match kind:
        case inspect.Metadata():
            return _sample(kind.type, dice)
        case inspect.StructType():
            return kind.cls(**{field.name: _sample(field.type, dice) for field in kind.fields})
        case inspect.UnionType():
            return _sample(dice.choice(kind.types), dice)
        case inspect.LiteralType():
            return dice.choice(kind.values)
        case inspect.EnumType():
            return dice.choice(list(kind.cls))
        case inspect.NoneType():
            return None
        case inspect.BoolType():
            return dice.chance(0.5)
        case inspect.IntType():
            low, high = _bounds(
                kind.ge if kind.gt is None else kind.gt + 1, kind.le if kind.lt is None else kind.lt - 1
            )
            return math.ceil(low) + dice.below(int(high - low) + 1)
        case inspect.FloatType():
            return dice.uniform(
                *_bounds(kind.ge if kind.gt is None else kind.gt, kind.le if kind.lt is None else kind.lt)
            )
        case inspect.StrType():
            return "".join(dice.choice(string.ascii_lowercase) for _ in range(_length(kind, dice)))
        case inspect.ListType():
            return [_sample(kind.item_type, dice) for _ in range(_length(kind, dice))]
        case inspect.TupleType():
            return tuple(_sample(item, dice) for item in kind.item_types)
    raise TypeError(f"Cannot make up a value of {kind}. Give the game a load_test_input method.")


def _bounds(low: float | None, high: float | None) -> tuple[float, float]:
    if low is None:
        low = 0 if high is None else min(0, high - _UNBOUNDED_SPAN)
    return low, low + _UNBOUNDED_SPAN if high is None else high


def _length(kind: inspect.StrType | inspect.ListType, dice: Dice) -> int:
    shortest = kind.min_length or 0
    longest = shortest + _UNBOUNDED_SPAN
    return shortest + dice.below(min(longest, kind.max_length or longest) - shortest + 1)
