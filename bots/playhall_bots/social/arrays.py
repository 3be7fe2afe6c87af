"""Array types, and the functions that turn scores into probabilities."""

from types import ModuleType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    """Return probabilities along the last axis, in proportion to `exp(scores)`."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def sigmoid(logits: Floats, xp: ModuleType = np) -> Floats:
    """Return the logistic function, without overflow. For a tensor, `xp` is torch."""
    chances: Floats = (1 + xp.tanh(logits / 2)) / 2
    return chances
