"""The Adam optimiser in numpy, so that fitting the `ngram` bot does not need torch."""

import numpy as np

from playhall_bots.common.arrays import Floats


class Adam:
    """Maximises an objective by changing one tensor in place."""

    def __init__(self, tensor: Floats) -> None:
        self._tensor = tensor
        self._mean = np.zeros_like(tensor)
        self._square = np.zeros_like(tensor)
        self._steps = 0

    def ascend(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps))
        self._tensor += rate * self._mean / (spread + 1e-8)
