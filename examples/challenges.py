"""A recipe for out-of-turn challenges, as a whole game: see docs/games.md.

In turn, each seat boasts of the number on its hidden die, and scores that number. Any other seat
may challenge first, and then whoever was wrong pays that number to the other.
"""

from typing import Literal

from pydantic import Field

from playhall import Engine, Game, Model, Result, Rules, Seat, Setup, Turn

LAPS = 3


class Boast(Model):
    type: Literal["boast"] = "boast"
    number: int = Field(ge=1, le=6)


class Allow(Model):
    type: Literal["allow"] = "allow"


class Challenge(Model):
    type: Literal["challenge"] = "challenge"


class Settled(Model):
    type: Literal["settled"] = "settled"
    challenger: Seat | None
    scorer: Seat


class BoastTable(Model):
    boasts: int  # that have been settled
    boast: Boast | None  # that may be challenged now
    waiting: list[Seat]
    scores: list[int]


class BoastPrivate(Model):
    die: int


class Boasting(Engine[Rules]):
    def __init__(self, setup: Setup[Rules]) -> None:
        super().__init__(setup)
        self.dice = [self.roll() for _ in range(self.seats)]
        self.scores, self.boasts, self.waiting = [0] * self.seats, 0, [0]
        self.boast: Boast | None = None

    def to_move(self) -> list[int]:
        return self.waiting

    def moves(self, seat: int) -> list[Model]:
        if seat not in self.waiting:
            return []
        return [Allow(), Challenge()] if self.boast else [Boast(number=n) for n in range(1, 7)]

    def apply(self, seat: int, move: Model) -> None:
        if isinstance(move, Boast):
            self.events.append(move)
            self.boast = move
            self.waiting = [other for other in range(self.seats) if other != seat]
        elif isinstance(move, Challenge):
            self.settle(challenger=seat)
        else:
            self.waiting = [other for other in self.waiting if other != seat]
            if not self.waiting:
                self.settle(challenger=None)

    def phase(self) -> bool:
        return self.boast is not None

    def seconds(self, clock: float | None) -> float | None:
        return 10 if self.boast else clock

    def mild_move(self, seat: int) -> Allow | None:
        return Allow() if self.boast else None

    def settle(self, challenger: int | None) -> None:
        assert self.boast
        boaster = scorer = self.boasts % self.seats
        if challenger is not None:
            truthful = self.dice[boaster] == self.boast.number
            scorer, payer = (boaster, challenger) if truthful else (challenger, boaster)
            self.scores[payer] -= self.boast.number
        self.scores[scorer] += self.boast.number
        self.events.append(Settled(challenger=challenger, scorer=scorer))
        self.dice[boaster], self.boast = self.roll(), None
        self.boasts += 1
        self.waiting = [self.boasts % self.seats]
        if self.boasts == LAPS * self.seats:
            best = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
            self.result = Result(winners=tuple(best), reason="points", scores=tuple(self.scores))
            self.waiting = []

    def roll(self) -> int:
        return 1 + self.random.below(6)

    def table(self) -> BoastTable:
        return BoastTable(
            boasts=self.boasts, boast=self.boast, waiting=self.waiting, scores=self.scores
        )

    def private(self, seat: int) -> BoastPrivate:
        return BoastPrivate(die=self.dice[seat])

    def fill_in(self, turn: Turn[Rules, BoastTable, BoastPrivate, Model, Model]) -> None:
        self.boasts, self.boast = turn.table.boasts, turn.table.boast
        self.waiting, self.scores = list(turn.table.waiting), list(turn.table.scores)
        self.dice[turn.seat] = turn.private.die


GAME = Game(
    name="boast",
    title="Boast",
    min_seats=2,
    max_seats=6,
    engine=Boasting,
    move=Boast | Allow | Challenge,
    event=Boast | Settled,
    table=BoastTable,
    private=BoastPrivate,
    reveals=(Settled,),
)
