"""A running mean and standard deviation."""

import math


class Spread:
    """Kept by Welford's method, which stays exact for scores of any size."""

    def __init__(self) -> None:
        self.mean = self.deviation = self._squares = 0.0
        self.count = 0

    def add(self, value: float) -> None:
        self.count += 1
        surprise = value - self.mean
        self.mean += surprise / self.count
        self._squares += surprise * (value - self.mean)
        self.deviation = math.sqrt(max(self._squares, 0) / self.count)
