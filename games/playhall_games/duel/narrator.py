"""The narrators, which put the duels into words."""

from playhall_engine.narrator import Narrator
from playhall_games.duel.models import DuelPrivate, DuelRules, DuelTable, Round, Throw
from playhall_protocol.base import Result


class DuelNarrator(Narrator[DuelRules]):
    rounds = 0  # played so far

    def event(self, event: Round) -> str:
        self.rounds += 1
        (first, second), names = event.choices, self.names
        return f"Round {self.rounds}: {names[0]} {first}, {names[1]} {second}."

    def pace(self, event: Round) -> float:
        return 0  # people play several rounds a second

    def move(self, move: Throw) -> str:
        return move.choice.capitalize()

    def table(self, table: DuelTable) -> list[str]:
        (first, second), names = table.scores, self.names
        return [
            f"After {table.round} of {self.rules.rounds}: {names[0]} {first}, {names[1]} {second}."
        ]

    def private(self, private: DuelPrivate) -> list[str]:
        return [f"Chosen: {private.pending.choice}"] if private.pending else []

    def ending(self, result: Result, table: DuelTable) -> str:
        rounds = "1 round" if table.round == 1 else f"{table.round} rounds"
        return f"{max(table.scores)} to {min(table.scores)}, after {rounds}."


class RpsNarrator(DuelNarrator):
    def help(self) -> list[str]:
        return [
            "Both throw at once. Rock beats scissors, scissors beat paper, and paper beats rock.",
            f"A round won scores one. The higher score after {self.rules.rounds} wins.",
        ]


class OracleNarrator(DuelNarrator):
    def help(self) -> list[str]:
        return [
            "Both choose left or right at once.",
            "The second seat is the oracle, who scores when the choices match. The first seat "
            f"scores when they differ. The higher score after {self.rules.rounds} wins.",
        ]
