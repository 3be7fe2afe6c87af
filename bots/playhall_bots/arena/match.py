"""A match: who sits where in each game, and what is dealt. It all follows from the seed."""

import hashlib
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from playhall_bots.arena.game import play_game
from playhall_bots.bot import Bot, BotFault, make_bot
from playhall_bots.catalogue import load_bot
from playhall_protocol.base import Rules
from playhall_protocol.errors import PlayhallError


@dataclass(frozen=True)
class Outcome:
    """One game of a match. The lists are by bot, in the order given, and not by seat."""

    number: int
    reason: str
    won: list[bool]
    moves: list[int]
    cpu_seconds: list[float]


@dataclass(frozen=True)
class Match:
    game: str
    rules: Rules
    bots: tuple[str, ...]  # as `load_bot` takes them
    games: int
    seed: int

    def load(self) -> list[type[Bot]]:
        entrants = [load_bot(spec) for spec in self.bots]
        for entrant in entrants:
            objection = entrant.offer.objection(self.game, len(self.bots), self.rules.model_dump())
            if objection:
                raise PlayhallError(objection)
        return [entrant.bot_class for entrant in entrants]

    def deal_of(self, number: int) -> int:
        """Each deal is played once for every seat, so that every bot holds every hand."""
        return number // len(self.bots)

    def seating(self, number: int) -> list[int]:
        """The bot in each seat."""
        # Neighbours change with each deal, or one bot would always suffer the same one's picks.
        rest = list(range(1, len(self.bots)))
        random.Random(self._derive("order", self.deal_of(number))).shuffle(rest)
        order, turns = [0, *rest], number % len(self.bots)
        return order[turns:] + order[:turns]

    def play(self, number: int, classes: Sequence[type[Bot]]) -> Outcome:
        seating = self.seating(number)
        seed = self._derive("deal", self.deal_of(number))
        rngs = [random.Random(self._derive(f"bot {bot}", number)) for bot in seating]
        random.seed(self._derive("global", number))  # for a bot that ignores `turn.rng`
        try:
            bots = [make_bot(classes[bot]) for bot in seating]
            played = play_game(self.game, self.rules, bots, seed, rngs)
        except BotFault as fault:
            raise BotFault(f"{self.place(number)}, {fault}") from fault
        seats = [seating.index(bot) for bot in range(len(seating))]
        moves = Counter(seat for seat, _ in played.moves)
        return Outcome(
            number=number,
            reason=played.result.reason,
            won=[seat in played.result.winners for seat in seats],
            moves=[moves[seat] for seat in seats],
            cpu_seconds=[played.cpu_seconds[seat] for seat in seats],
        )

    def place(self, number: int) -> str:
        """Which game this is, in the terms that repeat it."""
        return f"{self.game} game {number + 1} with --seed {self.seed}"

    def _derive(self, purpose: str, index: int) -> bytes:
        return hashlib.sha256(f"{self.seed}/{purpose}/{index}".encode()).digest()
