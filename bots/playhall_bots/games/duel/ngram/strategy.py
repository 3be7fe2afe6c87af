"""Choosing throws that exploit a forecast, with a limit on what an opponent can win back."""

import random

from playhall_bots.games.duel.rounds import payoffs
from playhall_bots.ngram.mixer import Mixer, MixerPrior

_INITIAL_BUDGET = 10.0
_BUDGET_PER_ROUND = 0.004  # so that it can try again once the budget is spent
_LOW_BUDGET = 3.0  # below this, it acts on only some forecasts
_SCORE_DECAY = 0.97
_MIN_RECENT_SCORE = -4.0


class SafeExploiter:
    """Plays the best reply to its forecast while its risk budget lasts, and otherwise at random.

    The budget is a starting amount, a little more each round, and its winnings. So no opponent,
    even one that runs this same code, can expect to gain more than the first two. Its state follows
    from the rounds played, so a bot seated in mid-match carries on as if it had been there.
    """

    def __init__(self, game: str, seat: int, prior: MixerPrior) -> None:
        self.rounds = 0
        self._mixer = Mixer(prior)
        self._payoffs = payoffs(game, seat)  # [mine, theirs]
        self._budget = _INITIAL_BUDGET
        self._recent_score = 0.0  # what its best replies would lately have scored

    def best_reply(self) -> int:
        return int((self._payoffs @ self._mixer.chances).argmax())

    def exploit_chance(self) -> float:
        """Return the probability that it plays its best reply."""
        return (
            0.0 if self._recent_score < _MIN_RECENT_SCORE else min(1.0, self._budget / _LOW_BUDGET)
        )

    def choose(self, rng: random.Random) -> int:
        exploits = rng.random() < self.exploit_chance()
        return self.best_reply() if exploits else rng.randrange(len(self._payoffs))

    def observe(self, theirs: int, mine: int) -> None:
        payoff = float(self._payoffs[self.best_reply(), theirs])
        self._budget += self.exploit_chance() * payoff + _BUDGET_PER_ROUND
        self._recent_score = _SCORE_DECAY * self._recent_score + payoff
        self._mixer.observe(theirs, mine)
        self.rounds += 1
