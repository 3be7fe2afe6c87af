"""The narrators, which put the duels into words and lay out their table."""

from collections.abc import Sequence

from playhall_engine.layout import Card, Layout, Row, SeatLayout
from playhall_engine.narrator import Narrator
from playhall_games.duel.models import (
    CHOICES,
    GUESSER,
    DuelPrivate,
    DuelRules,
    DuelTable,
    Round,
    Throw,
    round_winner,
)
from playhall_protocol.base import Result

ROUNDS_SHOWN = 5
NEWEST_FIRST = "Latest rounds, newest first:"


class DuelNarrator(Narrator[DuelRules]):
    game: str
    rounds = 0  # played so far
    latest: Sequence[Round] = ()  # newest first

    def event(self, event: Round) -> str:
        self.rounds += 1
        self.latest = [event, *self.latest][:ROUNDS_SHOWN]
        (first, second), names = event.choices, self.names
        winner = round_winner(first, second)
        verdict = "A draw" if winner is None else f"{names[winner]} won it"
        return f"Round {self.rounds}: {names[0]} {first}, {names[1]} {second}. {verdict}."

    def pace(self, event: Round) -> float:
        return 0  # people play several rounds a second

    def move(self, move: Throw) -> str:
        return move.choice.capitalize()

    def table(self, table: DuelTable) -> list[str]:
        (first, second), names = table.scores, self.names
        scores = f"{names[0]} has {first}, and {names[1]} has {second}"
        return [f"After {table.round} of {self.rules.rounds}, {scores}."]

    def private(self, private: DuelPrivate) -> list[str]:
        return [f"Chosen: {private.pending.choice}"] if private.pending else []

    def table_layout(
        self,
        table: DuelTable,
        seat: int | None,
        private: DuelPrivate | None,
        moves: Sequence[Throw],
    ) -> Layout:
        *others, last = choices = CHOICES[self.game]
        chosen = private and private.pending and private.pending.choice
        cards = [
            Card(one, highlighted=one == chosen, moves=[Throw(choice=one)] if moves else [])
            for one in choices
        ]
        rounds = self.rules.rounds
        aim = f"{self.names[GUESSER]} is the oracle, and scores when the choices match."
        return Layout(
            question=f"{', '.join(others)} or {last}?".capitalize(),
            seats=[SeatLayout(counters={"Score": score}) for score in table.scores],
            counters={"Round": f"{min(table.round + 1, rounds)} of {rounds}"},
            notes=[aim] * (self.game == "oracle") + [NEWEST_FIRST] * bool(self.latest),
            rows=[self._latest_choices(0), self._latest_choices(1)] if self.latest else [],
            hand=[Row("Your choice", cards)] if moves or chosen else [],
        )

    def _latest_choices(self, seat: int) -> Row:
        """Return a seat's latest choices, among which those that won stand out."""
        cards = []
        for played in self.latest:
            won = round_winner(*played.choices) == seat
            cards.append(Card(played.choices[seat], highlighted=won, dimmed=not won))
        return Row(self.names[seat], cards, columns=ROUNDS_SHOWN)

    def ending(self, result: Result, table: DuelTable) -> str:
        rounds = "1 round" if table.round == 1 else f"{table.round} rounds"
        return f"{max(table.scores)} to {min(table.scores)}, after {rounds}."


class RpsNarrator(DuelNarrator):
    game = "rps"

    def help(self) -> list[str]:
        return [
            "Both throw at once. Rock beats scissors, scissors beat paper, and paper beats rock.",
            f"A round won scores one. The higher score after {self.rules.rounds} wins.",
        ]


class OracleNarrator(DuelNarrator):
    game = "oracle"

    def help(self) -> list[str]:
        return [
            "Both choose left or right at once.",
            "The second seat is the oracle, who scores when the choices match. The first seat "
            f"scores when they differ. The higher score after {self.rules.rounds} wins.",
        ]

    def table(self, table: DuelTable) -> list[str]:
        return [*super().table(table), f"{self.names[GUESSER]} is the oracle."]
