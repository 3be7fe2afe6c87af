"""The array backend, which lets one solver run on both numpy and torch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from playhall_bots.common.arrays import Array


@dataclass(frozen=True)
class Backend:
    xp: ModuleType  # numpy or torch; only functions that they share are used
    floats: Callable[[Any], Array]  # from numpy, to the precision and device of the solve


NUMPY = Backend(np, partial(np.ascontiguousarray, dtype=np.float32))


def project(tensor: Array, matrix: Array) -> Array:
    """Return `tensor @ matrix` as one large product, where numpy would make many small ones."""
    rows = tensor.reshape(-1, tensor.shape[-1])
    return (rows @ matrix).reshape(*tensor.shape[:-1], matrix.shape[-1])
