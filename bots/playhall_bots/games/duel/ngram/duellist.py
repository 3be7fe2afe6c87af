"""Turning forecasts into throws, without letting an opponent who knows them milk us."""

import random

from playhall_bots.games.duel.ngram.mixer import Mixer
from playhall_bots.games.duel.ngram.prior import DuelPrior
from playhall_bots.games.duel.ngram.rounds import payoffs

_STAKE = 10.0
_INCOME = 0.004  # a round, so that an empty purse can try again
_ALL_IN = 3.0  # with less in the purse than this, it acts on only some forecasts
_FORM_KEPT = 0.97
_WORST_FORM = -4.0


class Duellist:
    """Plays the best reply to its forecast, or else at random, which nothing can beat.

    It risks only its purse: a stake, a small income and its winnings. So no opponent, even one that
    runs this same code, can expect to gain more than the stake and the income. Everything follows
    from the rounds played, so a bot seated in mid-match carries on as if it had been there.
    """

    def __init__(self, game: str, seat: int, prior: DuelPrior) -> None:
        self.rounds = 0
        self._mixer = Mixer(prior)
        self._payoffs = payoffs(game, seat)  # [mine, theirs]
        self._purse = _STAKE
        self._form = 0.0  # what its best replies would lately have scored

    def best_reply(self) -> int:
        return int((self._payoffs @ self._mixer.chances).argmax())

    def boldness(self) -> float:
        """The chance that it plays its best reply."""
        return 0.0 if self._form < _WORST_FORM else min(1.0, self._purse / _ALL_IN)

    def choose(self, rng: random.Random) -> int:
        bold = rng.random() < self.boldness()
        return self.best_reply() if bold else rng.randrange(len(self._payoffs))

    def observe(self, theirs: int, mine: int) -> None:
        payoff = float(self._payoffs[self.best_reply(), theirs])
        self._purse += self.boldness() * payoff + _INCOME
        self._form = _FORM_KEPT * self._form + payoff
        self._mixer.observe(theirs, mine)
        self.rounds += 1
