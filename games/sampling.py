"""Random valid values of a type, so that a headless client or a test can play a game it knows nothing about."""

import math
import string
from contextlib import suppress
from typing import Any

from msgspec import inspect

from games.dice import Dice

_ATTEMPTS = 20
_UNBOUNDED_SPAN = 10
_HUGE_INT = 2**64
"""JSON carries it, and a saved state cannot."""
_HUGE_FLOAT = 1e308
_ODD_LETTERS = " \n\0<\"'%{éß中\u202e\U0001f600"

_Sized = inspect.StrType | inspect.CollectionType | inspect.DictType


def sample(annotation: Any, dice: Dice, *, extremes: bool = False) -> Any:
    """With `extremes`, those that a type allows and its author may not have thought of. None if none is found."""
    kind = inspect.type_info(annotation)
    # A struct's `__post_init__` may turn down some mixtures of its fields.
    for _ in range(_ATTEMPTS):
        with suppress(ValueError):
            return _sample(kind, dice, extremes)
    return None


def _sample(kind: inspect.Type, dice: Dice, extremes: bool) -> Any:
    def one(kind: inspect.Type) -> Any:
        return _sample(kind, dice, extremes)

    match kind:
        case inspect.Metadata():
            return one(kind.type)
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType() | inspect.TypedDictType():
            return kind.cls(**{field.name: one(field.type) for field in kind.fields})
        case inspect.UnionType():
            return one(dice.choice(kind.types))
        case inspect.LiteralType():
            return dice.choice(kind.values)
        case inspect.EnumType():
            return dice.choice(list(kind.cls))
        case inspect.NoneType() | inspect.AnyType():
            return None
        case inspect.BoolType():
            return dice.chance(0.5)
        case inspect.IntType():
            low, high = kind.ge if kind.gt is None else kind.gt + 1, kind.le if kind.lt is None else kind.lt - 1
            if extremes:
                return _extreme(low, high, _HUGE_INT, dice)
            first, last = _bounds(low, high)
            return math.ceil(first) + dice.below(int(last - first) + 1)
        case inspect.FloatType():
            least = kind.ge if kind.gt is None else math.nextafter(kind.gt, math.inf)
            most = kind.le if kind.lt is None else math.nextafter(kind.lt, -math.inf)
            return _extreme(least, most, _HUGE_FLOAT, dice) if extremes else dice.uniform(*_bounds(least, most))
        case inspect.StrType():
            letters = _ODD_LETTERS if extremes else string.ascii_lowercase
            return "".join(dice.choice(letters) for _ in range(_length(kind, dice, extremes)))
        case inspect.CollectionType():
            return [one(kind.item_type) for _ in range(_length(kind, dice, extremes))]
        case inspect.TupleType():
            return tuple(one(item) for item in kind.item_types)
        case inspect.DictType():
            return {one(kind.key_type): one(kind.value_type) for _ in range(_length(kind, dice, extremes))}
    raise TypeError(f"Cannot make up a value of {kind}. Build the input from the types that JSON has.")


def _bounds(low: float | None, high: float | None) -> tuple[float, float]:
    if low is None:
        low = 0 if high is None else min(0, high - _UNBOUNDED_SPAN)
    return low, low + _UNBOUNDED_SPAN if high is None else high


def _extreme(low: float | None, high: float | None, huge: float, dice: Dice) -> float:
    low, high = -huge if low is None else low, huge if high is None else high
    return dice.choice([value for value in (low, -1, 0, high) if low <= value <= high])


def _length(kind: _Sized, dice: Dice, extremes: bool) -> int:
    shortest = kind.min_length or 0
    longest = shortest + _UNBOUNDED_SPAN
    longest = min(longest, longest if kind.max_length is None else kind.max_length)
    return dice.choice((shortest, longest)) if extremes else shortest + dice.below(longest - shortest + 1)
