"""The likelihood of a claim: the chance that its speaker would make it in each world.

A world is one possible assignment of the hidden roles. A claim is evidence, and never fact.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Flags, Floats
from playhall_bots.social.claims import Opinion


class ClaimRates(NamedTuple):
    """The chance that a speaker makes some kind of claim, by its side and the claim's truth."""

    good_if_true: float
    good_if_false: float
    evil_if_true: float
    evil_if_false: float


def claim_log_likelihood(rates: ClaimRates, speaker_evil: Flags, true: Flags) -> Floats:
    """Return a claim's log-likelihood: [world].

    Once a claim is proved false only the worlds in which it is false remain, and there it counts
    against its maker by `evil_if_false` to `good_if_false`.
    """
    return np.log(rates)[2 * speaker_evil + ~true]


def opinions_log_likelihood(opinions: Iterable[Opinion], evil: Flags, accuracy: float) -> Floats:
    """Return the log-likelihood of opinions, given who is `evil` [seat, world]: [world].

    A good speaker is right with the chance `accuracy`. An evil one is right half of the time.
    """
    rates = ClaimRates(accuracy, 1 - accuracy, 0.5, 0.5)
    total = np.zeros(evil.shape[1])
    for opinion in opinions:
        true = evil[opinion.seat] == opinion.evil
        total += opinion.share * claim_log_likelihood(rates, evil[opinion.speaker], true)
    return total
