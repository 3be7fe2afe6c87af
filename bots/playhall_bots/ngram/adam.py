"""The Adam optimiser in numpy, so that fitting the `ngram` bot does not need torch."""

from collections.abc import Sequence

import numpy as np

from playhall_bots.common.arrays import Floats


class Adam:
    """Maximises an objective by changing some tensors in place."""

    def __init__(self, tensors: Sequence[Floats]) -> None:
        # Each with the running means of its gradient and of that gradient's square.
        self._moments = [(one, np.zeros_like(one), np.zeros_like(one)) for one in tensors]
        self._steps = 0

    def ascend(self, gradients: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        for (tensor, mean, square), gradient in zip(self._moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.99**self._steps))
            tensor += rate * mean / (spread + 1e-8)
