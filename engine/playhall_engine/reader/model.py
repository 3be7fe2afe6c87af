"""The learned part of the reader: a logistic regression for each stance towards a seat."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

Weights = Mapping[str, Sequence[float]]  # by feature, one for each field of `Stance`

SHIPPED_WEIGHTS: Weights = json.loads(files(__package__).joinpath("weights.json").read_bytes())


class Stance(NamedTuple):
    """The chances that a reference speaks against its seat, speaks for it, and asks it."""

    against: float
    favours: float
    asks: float


def stance(features: Iterable[str], weights: Weights) -> Stance:
    rows = [row for row in map(weights.get, features) if row]
    totals = map(math.fsum, zip((0.0, 0.0, 0.0), *rows, strict=True))
    return Stance(*(0.5 + 0.5 * math.tanh(total / 2) for total in totals))
