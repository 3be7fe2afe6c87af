"""The easy and medium bots for rock-paper-scissors and the oracle game."""

from abc import abstractmethod
from collections import Counter, defaultdict
from itertools import pairwise
from typing import ClassVar

from playhall_bots.games.duel.habits import HabitReportingBot
from playhall_bots.games.duel.rounds import best_reply, rounds_of, throw
from playhall_games.duel.models import CHOICES, DuelTurn, Throw

TALLIED_ROUNDS = 60

Rounds = list[tuple[int, int]]  # the other player's choice, and then the bot's


class _Guesser(HabitReportingBot):
    """Plays the best reply to the choice that it expects, or sometimes a random one."""

    games = ("rps", "oracle")
    random_share: ClassVar[float]

    @abstractmethod
    def expected(self, rounds: Rounds) -> list[int]:
        """Return the other player's likeliest next choices, or none if it cannot tell."""

    def choose(self, turn: DuelTurn) -> Throw:
        expected = self.expected(
            rounds_of(turn.game, turn.history[-TALLIED_ROUNDS:], 1 - turn.seat)
        )
        if not expected or turn.rng.random() < self.random_share:
            return throw(turn.game, turn.rng.randrange(len(CHOICES[turn.game])))
        return throw(turn.game, best_reply(turn.game, turn.seat, turn.rng.choice(expected)))


class HunchBot(_Guesser):
    """Expects the last choice again, a habit that a player can spot and beat."""

    random_share = 0.3

    def expected(self, rounds: Rounds) -> list[int]:
        return [theirs for theirs, _ in rounds[-1:]]


class TallyBot(_Guesser):
    """Expects what has most often followed a round like the last."""

    random_share = 0.1

    def expected(self, rounds: Rounds) -> list[int]:
        followers: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        for earlier, (theirs, _) in pairwise(rounds):
            followers[earlier][theirs] += 1
        tally = followers[rounds[-1]] if rounds else Counter()
        return [choice for choice, count in tally.items() if count == max(tally.values())]
