"""The array backend, which lets one solver run on both numpy and torch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any  # a numpy array in play, and a torch tensor in training

TINY = 1e-32  # keeps 0/0 away, and is far below the weight of anything possible


@dataclass(frozen=True)
class Backend:
    xp: ModuleType  # numpy or torch; only functions that they share are used
    floats: Callable[[Any], Array]  # from numpy, to the precision and device of the solve


NUMPY = Backend(np, partial(np.ascontiguousarray, dtype=np.float32))


def project(tensor: Array, matrix: Array) -> Array:
    """Return `tensor @ matrix` as one large product, where numpy would make many small ones."""
    rows = tensor.reshape(-1, tensor.shape[-1])
    return (rows @ matrix).reshape(*tensor.shape[:-1], matrix.shape[-1])


def normalised(weights: Array, axis: int = -1) -> Array:
    """Scale weights to sum to one along an axis. Weights that are all zero stay so."""
    return weights / (weights.sum(axis, keepdims=True) + TINY)
