"""Impostor in words, and as a grid of cards with each seat's clues."""

from collections.abc import Sequence

from impostor.models import (
    Clue,
    Event,
    Guess,
    Hinted,
    ImpostorPrivate,
    ImpostorRules,
    ImpostorTable,
    Move,
    Unmasked,
    Vote,
    Voted,
)
from playhall import Card, Layout, Narrator, Result, Row, SeatLayout

QUESTIONS = {
    "clues": "Give a clue of one word.",
    "vote": "Who is the impostor?",
    "guess": "You are caught. Which is the secret word?",
}
ENDINGS = {
    "escaped": "The impostor got away. The word was {secret}.",
    "guessed": "The impostor was caught, but guessed that the word was {secret}.",
    "caught": "The impostor was caught, and did not guess that the word was {secret}.",
}


class ImpostorNarrator(Narrator[ImpostorRules]):
    def help(self) -> list[str]:
        return [
            "One word on the table is the secret. Everyone is told which, except the impostor.",
            "In turn, type a clue of one word. Show that you know the secret, without giving it "
            "away. If you are the impostor, bluff.",
            "Then talk it over and vote. Unless the impostor alone gets the most votes, they win.",
            "An impostor who is caught can still win, by guessing the secret word.",
        ]

    def move(self, move: Move) -> str:
        match move:
            case Clue():
                return f"Say {move.word}"
            case Vote():
                return f"Vote for {self.names[move.suspect]}"
            case Guess():
                return f"Guess {move.word}"

    def event(self, event: Event) -> str:
        match event:
            case Hinted():
                return f"{self.names[event.seat]} said “{event.word}”."
            case Voted(accused=int(accused)):
                verdict = "the impostor" if event.caught else "innocent"
                return f"The vote went against {self.names[accused]}, who is {verdict}."
            case Voted():
                return "The vote was tied."
            case Unmasked():
                deed = f"guessed {event.guess}" if event.guess else "was the impostor"
                return f"{self.names[event.impostor]} {deed}."

    def phase_call(self, table: ImpostorTable) -> str:
        if table.phase == "guess":
            return f"{self.listed(table.waiting)} is caught, and may guess the word."
        return "Talk it over, then vote." if table.phase == "vote" else "Give your clues in turn."

    def pace(self, event: Event) -> float:
        return 1.5 if isinstance(event, Hinted) else 3.0

    def table(self, table: ImpostorTable) -> list[str]:
        return [f"{table.topic}: {', '.join(table.words)}.", *map(self.event, table.clues)]

    def private(self, private: ImpostorPrivate) -> list[str]:
        secret = private.secret
        return [f"The secret word is {secret}." if secret else "You are the impostor. Blend in."]

    def role(self, private: ImpostorPrivate) -> str:
        return "Insider" if private.secret else "Impostor"

    def ending(self, result: Result, table: ImpostorTable) -> str:
        assert table.unmasked
        return ENDINGS[result.reason].format(secret=table.unmasked.secret)

    def table_layout(
        self,
        table: ImpostorTable,
        seat: int | None,
        private: ImpostorPrivate | None,
        moves: Sequence[Move],
    ) -> Layout:
        secret = table.unmasked and table.unmasked.secret  # until then, all phones look alike
        cards = [
            Card(
                word,
                color="yellow" if word == secret else None,
                moves=offered(Guess(word=word), moves),
            )
            for word in table.words
        ]
        vote = private.vote if private and table.phase == "vote" else None
        return Layout(
            question=QUESTIONS.get(table.phase, ""),
            seats=[self.seat_layout(table, other, moves) for other in range(len(self.names))],
            notes=[] if vote is None else [f"You voted for {self.names[vote]}."],
            rows=[Row(table.topic, cards, columns=3)],
            secrets=self.private(private) if private and not table.unmasked else [],
        )

    def seat_layout(self, table: ImpostorTable, seat: int, moves: Sequence[Move]) -> SeatLayout:
        unmasked = table.unmasked and table.unmasked.impostor == seat
        return SeatLayout(
            counters={"Voted for": self.names[table.voted.votes[seat]]} if table.voted else {},
            badges=[clue.word for clue in table.clues if clue.seat == seat],
            color="red" if unmasked else None,
            moves=offered(Vote(suspect=seat), moves),
        )


def offered(move: Move, moves: Sequence[Move]) -> list[Move]:
    return [move] if move in moves else []
