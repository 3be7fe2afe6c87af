"""A mixture of online softmax regressions that predicts the next choice from n-gram features."""

from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, softmax
from playhall_bots.ngram.counts import NgramCounts, offsets_from
from playhall_bots.ngram.features import (
    FEATURES,
    TABLES,
    ContextIndex,
    count_features,
    oracle_feature,
)


class MixerPrior(NamedTuple):
    """What the mixer expects of a player before it has seen them."""

    weights: Floats  # [feature, rotation]
    biases: Floats  # [row of `ContextIndex`, offset]: what people usually choose, as log odds

    @classmethod
    def blank(cls, choices: int) -> "MixerPrior":
        return cls(np.zeros((FEATURES, choices)), np.zeros((ContextIndex(choices).rows, choices)))


class NgramExpert(NamedTuple):
    """The settings of one softmax regression, which takes a gradient step each round."""

    prior: float  # how much of the prior it starts from
    uniform_rate: float  # a step for all features alike, divided by their squared norm
    weighted_rate: float  # a further step for each, in proportion to its weight in the prior
    decay: float  # the share of its learnt weights that it keeps each round
    bonus: float  # log odds that are always added to its weight in the mixture
    initial_bonus: float = 0  # more log odds, which fade: early luck should not unseat the prior


# The first two suit people, who are much alike. The rest are for programs, which are not.
EXPERTS = (
    NgramExpert(prior=1, uniform_rate=0, weighted_rate=0.1, decay=0.97, bonus=3, initial_bonus=12),
    NgramExpert(prior=1, uniform_rate=0.02, weighted_rate=0.02, decay=1, bonus=3, initial_bonus=8),
    NgramExpert(prior=0, uniform_rate=0.15, weighted_rate=0, decay=1, bonus=0),
    NgramExpert(prior=0, uniform_rate=0.6, weighted_rate=0, decay=0.998, bonus=0),
    NgramExpert(prior=0, uniform_rate=3, weighted_rate=0, decay=0.9, bonus=0),
)
_LIKELIHOOD_DECAY = 0.99
_CHANCE_FLOOR = 0.01  # added to an expert's chances, so that one miss does not rule it out
_MIN_NORM = 10  # keeps the first steps short, while the features are still small


class Mixer:
    """Keeps the probabilities of one player's next choice in `chances`."""

    def __init__(self, prior: MixerPrior) -> None:
        choices = prior.weights.shape[1]
        self._ngrams = NgramCounts(TABLES, choices)
        self._context_index = ContextIndex(choices)
        self._biases = prior.biases.ravel()
        # [vote]: a vote is a feature and a rotation, and the oracle's come last
        self._prior_weights = np.append(prior.weights, np.zeros(choices))
        self._rotations = offsets_from(choices)
        self._one_hot = np.eye(choices)
        settings = np.array(EXPERTS).T[:, :, None]  # [setting, expert, 1]
        self._prior_share, self._uniform_rate, weighted_rate, self._decay = settings[:4]
        self._bonus, self._log_likelihood = settings[4:, :, 0]
        self._weighted_rates = weighted_rate * np.abs(self._prior_weights)  # [expert, vote]
        self._learnt = np.zeros_like(self._weighted_rates)  # [expert, vote]
        self._forecast()

    def observe(self, theirs: int, mine: int) -> None:
        error = self._one_hot[theirs] - self._expert_chances  # [expert, choice]
        norm = np.vdot(self._votes, self._votes) / self._votes.shape[1] + _MIN_NORM
        self._learnt *= self._decay
        self._learnt += (self._uniform_rate / norm + self._weighted_rates) * (error @ self._votes.T)
        latest = np.log(self._expert_chances[:, theirs] + _CHANCE_FLOOR)
        self._log_likelihood = _LIKELIHOOD_DECAY * self._log_likelihood + latest
        self._ngrams.observe(theirs, mine)
        self._forecast()

    def _forecast(self) -> None:
        # Each feature also votes one and two choices further on, to predict a second-guesser.
        features = np.concatenate([count_features(self._ngrams), oracle_feature(self._ngrams)])
        self._votes = features[:, self._rotations].reshape(-1, features.shape[1])  # [vote, choice]
        biases = self._biases[self._context_index.cells(self._ngrams)].sum(axis=0)
        from_prior = self._prior_weights @ self._votes + biases  # [choice]
        self._expert_chances = softmax(self._prior_share * from_prior + self._learnt @ self._votes)
        self.chances: Floats = softmax(self._log_likelihood + self._bonus) @ self._expert_chances
