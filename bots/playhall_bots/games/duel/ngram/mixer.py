"""Mixing the tables' clues into one forecast, and learning which of them to trust."""

from typing import NamedTuple

import numpy as np

from playhall_bots.games.duel.ngram.clues import TABLES, HabitIndex, clues_from, oracle_clue
from playhall_bots.games.duel.ngram.counts import Floats, Ngrams, offsets_from
from playhall_bots.games.duel.ngram.prior import DuelPrior


class Learner(NamedTuple):
    """One softmax over all the clues, which takes a gradient step each round."""

    prior: float  # how much of the prior it starts from
    even_rate: float  # a step for all clues alike, divided by their squared size
    favoured_rate: float  # a further step for each clue, in proportion to its weight in the prior
    kept: float  # of what it has learnt, each round
    head_start: float  # log odds, for good
    first_record: float = 0  # more log odds, which fade: early luck should not unseat the prior


# The first two suit people, who are much alike. The rest are for programs, which are not.
LEARNERS = (
    Learner(prior=1, even_rate=0, favoured_rate=0.1, kept=0.97, head_start=3, first_record=12),
    Learner(prior=1, even_rate=0.02, favoured_rate=0.02, kept=1, head_start=3, first_record=8),
    Learner(prior=0, even_rate=0.15, favoured_rate=0, kept=1, head_start=0),
    Learner(prior=0, even_rate=0.6, favoured_rate=0, kept=0.998, head_start=0),
    Learner(prior=0, even_rate=3, favoured_rate=0, kept=0.9, head_start=0),
)
_RECORD_KEPT = 0.99
_FLOOR = 0.01  # under a learner's chances, so that one blunder does not end its record
_LEAST_SIZE = 10  # keeps the first steps short, while the clues are still small


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


class Mixer:
    """Forecasts one player's next choice, in `chances`."""

    def __init__(self, prior: DuelPrior) -> None:
        choices = prior.weights.shape[1]
        self._ngrams = Ngrams(TABLES, choices)
        self._habit_index = HabitIndex(choices)
        self._habits = prior.habits.ravel()
        # [vote]: a vote is a clue and a rotation, and the oracle's come last
        self._prior_weights = np.append(prior.weights, np.zeros(choices))
        self._rotations = offsets_from(choices)
        self._certain = np.eye(choices)
        settings = np.array(LEARNERS).T[:, :, None]  # [setting, learner, 1]
        self._prior_share, self._even_rate, favoured_rate, self._kept = settings[:4]
        # The record is each learner's recent log likelihood.
        self._head_start, self._record = settings[4:, :, 0]
        self._favoured_rates = favoured_rate * np.abs(self._prior_weights)  # [learner, vote]
        self._learnt = np.zeros_like(self._favoured_rates)  # [learner, vote]
        self._forecast()

    def observe(self, theirs: int, mine: int) -> None:
        surprise = self._certain[theirs] - self._opinions  # [learner, choice]
        size = np.vdot(self._votes, self._votes) / self._votes.shape[1] + _LEAST_SIZE
        self._learnt *= self._kept
        self._learnt += (self._even_rate / size + self._favoured_rates) * (surprise @ self._votes.T)
        self._record = _RECORD_KEPT * self._record + np.log(self._opinions[:, theirs] + _FLOOR)
        self._ngrams.observe(theirs, mine)
        self._forecast()

    def _forecast(self) -> None:
        # Each clue also votes one and two choices further on, which reads a second-guesser.
        clues = np.concatenate([clues_from(self._ngrams), oracle_clue(self._ngrams)])
        self._votes = clues[:, self._rotations].reshape(-1, clues.shape[1])  # [vote, choice]
        habits = self._habits[self._habit_index.cells(self._ngrams)].sum(axis=0)
        from_prior = self._prior_weights @ self._votes + habits  # [choice]
        self._opinions = softmax(self._prior_share * from_prior + self._learnt @ self._votes)
        self.chances: Floats = softmax(self._record + self._head_start) @ self._opinions
