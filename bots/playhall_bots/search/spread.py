"""A running mean and standard deviation."""

import itertools
import math
from collections.abc import Iterable
from typing import Self


class Spread:
    """Kept by Welford's method, which stays exact for scores of any size."""

    def __init__(self) -> None:
        self.mean = self.deviation = self._squares = self._weight = 0.0

    @classmethod
    def of(cls, values: Iterable[float], weights: Iterable[float] | None = None) -> Self:
        spread = cls()
        for value, weight in zip(values, weights or itertools.repeat(1.0), strict=False):
            spread.add(value, weight)
        return spread

    def add(self, value: float, weight: float = 1.0) -> None:
        self._weight += weight
        surprise = value - self.mean
        self.mean += surprise * weight / self._weight
        self._squares += weight * surprise * (value - self.mean)
        self.deviation = math.sqrt(max(self._squares, 0) / self._weight)
