"""Array types, and the functions on arrays that the bots of several games use."""

from functools import cache
from itertools import combinations
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = Any  # a numpy array in play, and a torch tensor in training
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]

TINY = 1e-32  # keeps 0/0 away, and is far below the weight of anything possible


def normalised(weights: Floats, axis: int = -1) -> Floats:
    """Scale weights to sum to one along an axis. Weights that are all zero stay so."""
    chances: Floats = weights / (weights.sum(axis, keepdims=True) + TINY)
    return chances


def softmax(scores: Floats) -> Floats:
    """Return probabilities along the last axis, in proportion to `exp(scores)`."""
    return normalised(np.exp(scores - scores.max(axis=-1, keepdims=True)))


def sigmoid(logits: Floats, xp: ModuleType = np) -> Floats:
    """Return the logistic function, without overflow. For a tensor, `xp` is torch."""
    chances: Floats = (1 + xp.tanh(logits / 2)) / 2
    return chances


@cache
def groups(seats: int, size: int) -> tuple[tuple[int, ...], ...]:
    """Return every set of `size` seats, in the order that arrays over teams use."""
    return tuple(combinations(range(seats), size))


@cache
def members(seats: int, size: int) -> Floats:
    """Return 1 where a seat is in one of the `groups`: [group, seat]."""
    rows = [[seat in group for seat in range(seats)] for group in groups(seats, size)]
    return np.array(rows, dtype=np.float32)
