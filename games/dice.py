from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from msgspec import Struct

Item = TypeVar("Item")

_MASK = 2**64 - 1


class Dice(Struct, array_like=True):
    """A seeded generator (SplitMix64) that saves as one integer, where `random.Random` takes 3 KB."""

    seed: int

    def bits(self) -> int:
        """The next 64 random bits."""
        self.seed = mixed = (self.seed + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return (self.bits() * limit) >> 64

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * (self.bits() >> 11) / 2**53

    def chance(self, probability: float) -> bool:
        return self.uniform() < probability

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Item]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
