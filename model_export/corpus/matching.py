"""Pairs methods of equal length, so that length alone cannot tell the two sides apart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")

_TOLERANCE = 0.07


class Controls(Generic[T]):
    """Hands out each control once."""

    def __init__(self, by_length: Iterable[tuple[int, T]], random: Random) -> None:
        self._left = sorted(by_length, key=lambda control: control[0])
        self._random = random

    def take(self, length: int) -> T | None:
        """One within 7% of the length. Short methods abound, so the aim is drawn first."""
        low = bisect_left(self._left, length * (1 - _TOLERANCE), key=lambda control: control[0])
        high = bisect_right(self._left, length * (1 + _TOLERANCE), key=lambda control: control[0])
        if low == high:
            return None
        aim = length * (1 + self._random.uniform(-_TOLERANCE, _TOLERANCE))
        nearest = min(
            range(low, high),
            key=lambda i: abs(self._left[i][0] - aim) + self._random.random() / 100,
        )
        return self._left.pop(nearest)[1]
