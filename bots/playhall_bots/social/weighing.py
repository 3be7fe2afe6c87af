"""A claim is evidence, never fact: its weight comes from who would say it in each world.

A world is one guess at the hidden roles. Worlds may be listed or sampled, and each function here
gives or takes one number for each.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from playhall_bots.social.arrays import Flags, Floats
from playhall_bots.social.claims import Opinion


class Candour(NamedTuple):
    """The chance that a speaker makes some kind of claim, by its side and the claim's truth."""

    good_if_true: float
    good_if_false: float
    evil_if_true: float
    evil_if_false: float


def weigh_claim(candour: Candour, speaker_evil: Flags, true: Flags) -> Floats:
    """A claim's log-likelihood: [world].

    Once a claim is proved false only the worlds in which it is false remain, and there it counts
    against its maker by `evil_if_false` to `good_if_false`.
    """
    return np.log(candour)[2 * speaker_evil + ~true]


def weigh_opinions(opinions: Iterable[Opinion], evil: Flags, insight: float) -> Floats:
    """The log-likelihood of opinions, from who is `evil` [seat, world]: [world].

    A good speaker is right with the chance `insight`. An evil one says whatever suits it.
    """
    candour = Candour(insight, 1 - insight, 0.5, 0.5)
    total = np.zeros(evil.shape[1])
    for opinion in opinions:
        true = evil[opinion.seat] == opinion.evil
        total += opinion.share * weigh_claim(candour, evil[opinion.speaker], true)
    return total
