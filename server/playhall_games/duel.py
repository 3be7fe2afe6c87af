"""Rock-paper-scissors and the oracle game."""

from collections.abc import Mapping, Sequence

from playhall_games.engine import Engine, bad_deal
from playhall_protocol.base import Result
from playhall_protocol.games import Move
from playhall_protocol.games.duel import (
    CHOICES,
    Choice,
    DuelPrivate,
    DuelTable,
    OracleRules,
    Round,
    RpsRules,
    Throw,
    round_winner,
)


class Duel(Engine):
    def __init__(
        self,
        seats: int,
        rules: RpsRules | OracleRules,
        seed: bytes,
        deal: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(seats)
        if deal:
            raise bad_deal("nothing is dealt in this game")
        self.rules = rules
        self.scores = [0, 0]
        self.last: list[Choice] | None = None
        self.pending: dict[int, Throw] = {}
        choices = CHOICES["rps" if isinstance(rules, RpsRules) else "oracle"]
        self._throws = tuple(Throw(choice=choice) for choice in choices)

    def actors(self) -> list[int]:
        return [] if self.result else [seat for seat in (0, 1) if seat not in self.pending]

    def moves(self, seat: int) -> Sequence[Throw]:
        return self._throws if seat in self.actors() else ()

    def table(self) -> DuelTable:
        return DuelTable(
            round=len(self.events), scores=self.scores, last=self.last, waiting=self.actors()
        )

    def private(self, seat: int) -> DuelPrivate:
        return DuelPrivate(pending=self.pending.get(seat))

    def _apply(self, seat: int, move: Move) -> None:
        assert isinstance(move, Throw)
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

    def _why_illegal(self, seat: int, move: Move) -> str:
        return f"throw one of {', '.join(throw.choice for throw in self._throws)}"
