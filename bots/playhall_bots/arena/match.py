"""A run of arena games. The seating and the deal of each follow from the seed."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from playhall_bots.arena.game import PlayedGame, UnfinishedGame, play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import Bot, BotFault, describe, make_bot
from playhall_engine.engine import group_by_side
from playhall_engine.records.outcome import is_draw
from playhall_engine.referee.referee import Referee
from playhall_protocol.base import Rules
from playhall_protocol.errors import PlayhallError
from playhall_protocol.records import RecordPlayer


@dataclass(frozen=True)
class GameSummary:
    """The summary of one game. Its lists are by bot, in the order given, and not by seat."""

    number: int
    reason: str
    won: list[bool]
    moves: list[int]
    cpu_seconds: list[float]
    record: str | None = None  # a line of JSON, if the match is recorded
    shared_by: int = 1  # how many ways the win is split. A side's win is whole for each member
    sides_won: dict[str, bool] = field(default_factory=dict)
    forfeited: tuple[int, ...] = ()  # the bots at fault


class StoppedRun(BotFault):
    """A bot's fault in one game of a run. `number` is the game's place in the whole schedule."""

    number = 0
    record: str | None = None  # a line of JSON, if the moves so far are known


@dataclass(frozen=True)
class Match:
    """A run of games between the same bots, one to a seat."""

    game: str
    rules: Rules
    bots: tuple[str, ...]  # as `load_bot` takes them
    games: int
    seed: int
    recorded: bool = False
    # If set, it goes into each deal, and none is played twice: an entrant could remember it.
    fresh_deals: str | None = None

    @property
    def seats(self) -> int:
        return len(self.bots)

    def load(self) -> list[type[Bot]]:
        """Return the bots' classes. One that cannot play at this table raises, saying why."""
        entrants = [load_bot(spec) for spec in self.bots]
        for entrant in entrants:
            objection = entrant.offer.objection(self.game, self.seats, self.rules.model_dump())
            if objection:
                raise PlayhallError(objection)
        return [entrant.bot_class for entrant in entrants]

    def deal_of(self, number: int) -> int:
        """Return a game's deal. Each is played once a seat, so that every bot holds every hand."""
        return number // len(self.bots)

    def seating(self, number: int) -> list[int]:
        """Return the bot in each seat."""
        # Neighbours change with each deal, or one bot would always suffer the same one's picks.
        rest = list(range(1, len(self.bots)))
        random.Random(self._derive("order", self.deal_of(number))).shuffle(rest)
        order, turns = [0, *rest], number % len(self.bots)
        return order[turns:] + order[:turns]

    def fixture(self, number: int) -> tuple["Match", int, Sequence[int]]:
        """Return a game's match, its number there and that match's bots, as a round robin does."""
        return self, number, range(len(self.bots))

    def play(self, number: int, classes: Sequence[type[Bot]]) -> GameSummary:
        """Play one game. A fault in a bot, or in the game's own code, says which game it was."""
        try:
            return self._play(number, classes)
        except BotFault as fault:
            stopped = StoppedRun(f"{self.place(number)}, {fault}")
            if isinstance(fault, UnfinishedGame):
                stopped.record = self._record(number, fault.referee)
            raise stopped from fault
        except Exception as error:
            cause = f"the game's code raised {describe(error)}"
            raise PlayhallError(f"{self.place(number)}: {cause}") from error

    def _play(self, number: int, classes: Sequence[type[Bot]]) -> GameSummary:
        seating = self.seating(number)
        rngs = [random.Random(self._derive(name, number)) for name in self._rng_labels(seating)]
        random.seed(self._derive("global", number))  # for a bot that ignores `turn.rng`
        bots = [make_bot(classes[bot]) for bot in seating]
        played = play_game(self.game, self.rules, bots, self.deal_seed(number), rngs)
        return self.outcome(number, played)

    def outcome(self, number: int, played: PlayedGame) -> GameSummary:
        seating = self.seating(number)
        held = [
            [seat for seat, sitter in enumerate(seating) if sitter == bot]
            for bot in range(len(self.bots))
        ]
        winners = set(played.result.winners)
        drawn = not played.forfeited and is_draw(len(seating), winners, played.sides)
        sharers = set(range(len(seating))) if drawn else winners
        won = [not sharers.isdisjoint(seats) for seats in held]
        return GameSummary(
            number=number,
            reason=played.result.reason,
            won=won,
            moves=[sum(move.seat in seats for move in played.referee.moves) for seats in held],
            cpu_seconds=[sum(played.seconds[seat] for seat in seats) for seats in held],
            record=self._record(number, played.referee) if self.recorded else None,
            shared_by=max(1, min(sum(won), len(group_by_side(sharers, played.sides)))),
            sides_won={name: not winners.isdisjoint(side) for name, side in played.sides.items()},
            forfeited=tuple({seating[seat] for seat in played.forfeited}),
        )

    def place(self, number: int) -> str:
        """Describe a game by the arguments that repeat it."""
        return f"{self.game} game {number + 1} with --seed {self.seed}"

    def _rng_labels(self, seating: list[int]) -> list[str]:
        """Return the label that each seat's `turn.rng` is derived from."""
        return [f"bot {bot}" for bot in seating]

    def deal_seed(self, number: int) -> bytes:
        if self.fresh_deals is not None:
            return self._derive(f"fresh deal {self.fresh_deals}", number)
        return self._derive("deal", self.deal_of(number))

    def _record(self, number: int, referee: Referee) -> str:
        players = [RecordPlayer(name=self.bots[bot], bot=True) for bot in self.seating(number)]
        record = referee.record(self.deal_seed(number), players=tuple(players), anonymous=True)
        return record.model_dump_json()

    def _derive(self, purpose: str, index: int) -> bytes:
        return hashlib.sha256(f"{self.seed}/{purpose}/{index}".encode()).digest()
