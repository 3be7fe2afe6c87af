"""A round robin: every pair of bots shares a table, over the same deals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from playhall_bots.arena.calls import Steps, run_steps
from playhall_bots.arena.match import Match
from playhall_bots.arena.summary import GameSummary
from playhall_bots.kit.bot import Bot
from playhall_engine.engine import group_by_side
from playhall_protocol.errors import PlayhallError


@dataclass(frozen=True)
class Pairing(Match):
    """Two bots fill a table. Each deal is played twice, and they swap seats for the second."""

    table_size: int = 2

    @property
    def seats(self) -> int:
        return self.table_size

    def seating(self, number: int) -> list[int]:
        return [(team + number) % 2 for team in self._teams(number)]

    def place(self, number: int) -> str:
        return f"{' against '.join(self.bots)}, {super().place(number)}"

    def _teams(self, number: int) -> list[int]:
        """Return each seat's group, 0 or 1: alternate sides, or else halves drawn at random."""
        groups = group_by_side(range(self.seats), self.dealt(number).sides())
        if 1 < len(groups) < self.seats:
            team_of = {seat: place % 2 for place, group in enumerate(groups) for seat in group}
            return [team_of[seat] for seat in range(self.seats)]
        teams = [seat % 2 for seat in range(self.seats)]
        random.Random(self._derive("order", self.deal_of(number))).shuffle(teams)
        return teams

    def _rng_labels(self, seating: list[int]) -> list[str]:
        # By seat, or a bot's copies would all make the same random choices.
        return [f"seat {seat}" for seat in range(self.seats)]


class RoundRobin:
    """A schedule in which every pair of the bots in `field` plays `field.games` games."""

    def __init__(self, field: Match, seats: int) -> None:
        if len(field.bots) < 2:
            raise PlayhallError("a round robin needs at least two bots")
        self.field, self.seats, self.game = field, seats, field.game
        self.pairs = list(combinations(range(len(field.bots)), 2))
        self.games = field.games * len(self.pairs)

    def pairing(self, *bots: int) -> Pairing:
        names = tuple(self.field.bots[bot] for bot in bots)
        fresh = None if self.field.fresh_deals is None else str(bots)
        changes = {"bots": names, "fresh_deals": fresh}
        return Pairing(**{**vars(self.field), **changes}, table_size=self.seats)

    def locate(self, number: int) -> tuple[tuple[int, int], int]:
        """Return the pair that plays a game, and the game's number among theirs."""
        pair, theirs = divmod(number, self.field.games)
        return self.pairs[pair], theirs

    def fixture(self, number: int) -> tuple[Match, int, Sequence[int]]:
        """Return a game's match, its number there, and where that match's bots are in the field."""
        pair, theirs = self.locate(number)
        return self.pairing(*pair), theirs, pair

    def load(self) -> list[type[Bot]]:
        return self.pairing(*range(len(self.field.bots))).load()

    def play(self, number: int, classes: Sequence[type[Bot]]) -> GameSummary:
        return run_steps(self.steps(number, classes))

    def steps(self, number: int, classes: Sequence[type[Bot]]) -> Steps[GameSummary]:
        pair, theirs = self.locate(number)
        return self.pairing(*pair).steps(theirs, [classes[bot] for bot in pair], number)

    def place(self, number: int) -> str:
        pair, theirs = self.locate(number)
        return self.pairing(*pair).place(theirs)


Schedule = Match | RoundRobin


def field_of(schedule: Schedule) -> Match:
    """Return the match that lists all of a schedule's bots, with its rules and its seed."""
    return schedule if isinstance(schedule, Match) else schedule.field
