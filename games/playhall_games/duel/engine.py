"""The engine of both duels."""

from collections.abc import Sequence

from playhall_engine.engine import Engine, Setup
from playhall_games.duel.models import (
    CHOICES,
    Choice,
    DuelPrivate,
    DuelRules,
    DuelTable,
    DuelTurn,
    Round,
    Throw,
    round_winner,
)
from playhall_protocol.base import Result


class Duel(Engine[DuelRules]):
    def __init__(self, setup: Setup[DuelRules]) -> None:
        super().__init__(setup)
        self.scores = [0, 0]
        self.last: list[Choice] | None = None
        self.pending: dict[int, Throw] = {}
        self._throws = tuple(Throw(choice=choice) for choice in CHOICES[self.game])

    def to_move(self) -> list[int]:
        return [] if self.result else [seat for seat in (0, 1) if seat not in self.pending]

    def moves(self, seat: int) -> Sequence[Throw]:
        return self._throws if seat in self.to_move() else ()

    def table(self) -> DuelTable:
        return DuelTable(
            round=len(self.events), scores=self.scores, last=self.last, waiting=self.to_move()
        )

    def private(self, seat: int) -> DuelPrivate:
        return DuelPrivate(pending=self.pending.get(seat))

    def apply(self, seat: int, move: Throw) -> None:
        self.pending[seat] = move
        if len(self.pending) < 2:
            return
        self.last = [self.pending[0].choice, self.pending[1].choice]
        self.pending = {}
        self.events.append(Round(choices=self.last))
        winner = round_winner(*self.last)
        if winner is not None:
            self.scores[winner] += 1
        if len(self.events) == self.rules.rounds:
            winners = tuple(seat for seat in (0, 1) if self.scores[seat] == max(self.scores))
            self.result = Result(winners=winners, reason="score")

    def why_illegal(self, seat: int, move: Throw) -> str:
        return f"throw one of {', '.join(throw.choice for throw in self._throws)}"

    def fill_in(self, turn: DuelTurn) -> None:
        self.scores, self.last = list(turn.table.scores), turn.table.last
        for seat in {0, 1}.difference(turn.table.waiting):
            drawn = self._throws[self.random.below(len(self._throws))]
            self.pending[seat] = turn.private.pending or drawn
