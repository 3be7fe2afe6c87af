"""Estimates with 95% intervals. Games that share a deal are not independent: a deal is the unit."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from pydantic import BaseModel

_Z95 = NormalDist().inv_cdf(0.975)
_T95 = {1: 12.706, 2: 4.303, 3: 3.182}  # Student's t, by degrees of freedom
_ROUNDING_ERROR = 1e-24  # in a variance


class Rate(BaseModel):
    win_rate: float
    ci95: tuple[float, float]


def estimate(wins: Sequence[float], games: Sequence[int]) -> Rate:
    """Return a win rate and its interval, from the wins and games of each deal.

    It is Wilson's interval at the effective sample size, with Korn and Graubard's adjustment for a
    variance that is measured on few deals. With no games, the rate is NaN.
    """
    deals, total = len(games), sum(games)
    if not total:
        return Rate(win_rate=math.nan, ci95=(0.0, 1.0))
    rate = math.fsum(wins) / total
    size = float(deals)  # if all went alike, each deal counts as one game
    if deals > 1 and (variance := _variance_of_mean(wins, games)) > _ROUNDING_ERROR:
        size = rate * (1 - rate) / variance * (_Z95 / _t95(deals - 1)) ** 2
    pull = _Z95**2 / size
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    low, high = min(rate, centre - reach), max(rate, centre + reach)
    return Rate(win_rate=rate, ci95=(max(0.0, low), min(1.0, high)))


def mean_score(
    scores: Sequence[float], games: Sequence[int]
) -> tuple[float, tuple[float, float] | None]:
    """Return a mean score and any interval, from the total score and the games of each deal."""
    mean = math.fsum(scores) / sum(games)
    if len(games) < 2:
        return mean, None
    reach = _t95(len(games) - 1) * math.sqrt(_variance_of_mean(scores, games))
    return mean, (mean - reach, mean + reach)


def _variance_of_mean(totals: Sequence[float], games: Sequence[int]) -> float:
    deals, played = len(games), sum(games)
    mean = math.fsum(totals) / played
    misses = (total - mean * count for total, count in zip(totals, games, strict=True))
    return math.fsum(miss**2 for miss in misses) / played**2 * deals / (deals - 1)


def _t95(freedom: int) -> float:
    """Return Student's t. Past the table it is the Cornish-Fisher series, right to 0.3%."""
    z = _Z95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    series = z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
    return _T95.get(freedom, series)
