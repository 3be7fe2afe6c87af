"""The rules: clues in turn, a vote, and a last guess for an impostor who is caught."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from impostor.models import (
    Clue,
    Guess,
    Hinted,
    ImpostorPrivate,
    ImpostorRules,
    ImpostorTable,
    ImpostorTurn,
    Move,
    Phase,
    Unmasked,
    Vote,
    Voted,
)
from impostor.words import TOPICS, stem
from playhall import Engine, Result, Setup

Item = TypeVar("Item")


class Impostor(Engine[ImpostorRules]):
    def __init__(self, setup: Setup[ImpostorRules]) -> None:
        super().__init__(setup)
        self.topic = self.pick(list(TOPICS))
        self.secret = self.pick(self.words())
        self.impostor = self.random.below(self.seats)
        self.waiting = [self.random.below(self.seats)]
        self.clues: list[Hinted] = []
        self.votes: dict[int, int] = {}
        self.voted: Voted | None = None
        self.unmasked: Unmasked | None = None

    def to_move(self) -> list[int]:
        return self.waiting

    def phase(self) -> Phase:
        if self.voted:
            return "over" if self.result else "guess"
        return "clues" if len(self.clues) < self.seats * self.rules.clues else "vote"

    def moves(self, seat: int) -> Sequence[Move]:
        if seat not in self.waiting:
            return []
        if self.phase() == "vote":
            return [Vote(suspect=other) for other in self.others(seat)]
        if self.phase() == "guess":
            return [Guess(word=word) for word in self.words()]
        return [self.example_clue(seat)]  # which stands for every clue

    def example_clue(self, seat: int) -> Clue:
        """Return the clue that the clock plays, which must not give the seat's role away.

        The impostor says what an insider would, for the word that best fits the clues so far.
        """
        hints = {word: line.split() for word, line in TOPICS[self.topic].items()}
        said = {clue.word for clue in self.clues}
        words = sorted(turned(self.words(), seat), key=lambda one: -len(said & {*hints[one]}))
        if seat != self.impostor:
            words.insert(0, self.secret)
        clues = (Clue(word=hint) for word in words for hint in turned(hints[word], 3 * seat))
        return next(clue for clue in clues if not self.judge_text(seat, clue))

    def judge_text(self, seat: int, move: Clue) -> str | None:
        if " " in move.word:
            return "a clue is one word"
        # All of them, since to refuse only the secret word would give it away.
        if stem(move.word) in map(stem, self.words()):
            return "that word is on the table"
        if any(stem(move.word) == stem(clue.word) for clue in self.clues):
            return "that clue has been given already"
        return None

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Clue():
                self.clues.append(Hinted(seat=seat, word=move.word))
                self.events.append(self.clues[-1])
                more = self.phase() == "clues"
                self.waiting = [(seat + 1) % self.seats] if more else list(range(self.seats))
            case Vote():
                self.votes[seat] = move.suspect
                self.waiting = [other for other in self.waiting if other != seat]
                if not self.waiting:
                    self.count_votes()
            case Guess():
                self.end("guessed" if move.word == self.secret else "caught", move.word)

    def count_votes(self) -> None:
        votes = [self.votes[seat] for seat in range(self.seats)]
        # Nobody can vote for themselves, so at least two seats have votes.
        (leader, most), (_, next_most) = Counter(votes).most_common(2)
        accused = leader if most > next_most else None
        self.voted = Voted(votes=votes, accused=accused, caught=accused == self.impostor)
        self.events.append(self.voted)
        if self.voted.caught:
            self.waiting = [self.impostor]
        else:
            self.end("escaped")

    def end(self, reason: str, guess: str | None = None) -> None:
        self.unmasked = Unmasked(impostor=self.impostor, secret=self.secret, guess=guess)
        self.events.append(self.unmasked)
        winners = self.sides()["insiders" if reason == "caught" else "impostor"]
        self.result, self.waiting = Result(winners=tuple(winners), reason=reason), []

    def sides(self) -> dict[str, list[int]]:
        return {"impostor": [self.impostor], "insiders": self.others(self.impostor)}

    def table(self) -> ImpostorTable:
        return ImpostorTable(
            topic=self.topic,
            words=self.words(),
            phase=self.phase(),
            waiting=self.waiting,
            clues=self.clues,
            voted=self.voted,
            unmasked=self.unmasked,
        )

    def private(self, seat: int) -> ImpostorPrivate:
        secret = None if seat == self.impostor else self.secret
        return ImpostorPrivate(secret=secret, vote=self.votes.get(seat))

    def fill_in(self, turn: ImpostorTurn) -> None:
        table, own = turn.table, turn.private
        self.topic, self.voted = table.topic, table.voted
        self.clues, self.waiting = list(table.clues), list(table.waiting)
        self.secret = own.secret or self.pick(self.words())
        self.impostor = self.pick(self.others(turn.seat)) if own.secret else turn.seat
        if table.voted:  # and the game goes on, so the one seat to move is the impostor
            self.impostor, self.votes = self.waiting[0], dict(enumerate(table.voted.votes))
        elif table.phase == "vote":
            done = [seat for seat in range(self.seats) if seat not in self.waiting]
            self.votes = {seat: self.pick(self.others(seat)) for seat in done}
            if own.vote is not None:
                self.votes[turn.seat] = own.vote

    def words(self) -> list[str]:
        return list(TOPICS[self.topic])

    def others(self, seat: int) -> list[int]:
        return [other for other in range(self.seats) if other != seat]

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.random.below(len(items))]


def turned(items: list[str], by: int) -> list[str]:
    """Return the items from another starting point, for variety without a random draw."""
    start = by % len(items)
    return items[start:] + items[:start]
