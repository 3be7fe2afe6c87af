"""A tiny game with a challenge out of turn. Seat 1 claims a high card, and the others may doubt it.

It is a plug-in's whole source, so it imports nothing from the tests.
"""

from dataclasses import replace
from typing import Literal

from playhall import Engine, Game, Model, Result, Seat

CLAIMER = 1


class Move(Model):
    type: Literal["move"] = "move"
    what: Literal["claim", "pass", "doubt"]


class Said(Model):
    type: Literal["said"] = "said"
    seat: Seat
    what: str


class SecretPasses(Model):
    claimed: bool


class OpenPasses(SecretPasses):
    waiting: list[Seat]


class Bluff(Engine):
    def __init__(self, setup):
        super().__init__(setup)
        self.high = self.random.below(2) == 1
        self.waiting = [CLAIMER]

    def to_move(self):
        return [] if self.result else self.waiting

    def moves(self, seat):
        choices = ("pass", "doubt") if self.events else ("claim",)
        return [Move(what=what) for what in choices if seat in self.to_move()]

    def apply(self, seat, move):
        self.waiting = [other for other in self.waiting if other != seat]
        if move.what != "pass":
            self.events.append(Said(seat=seat, what=move.what))
        if move.what == "claim":
            self.waiting = self.doubters()
        elif move.what == "doubt" or not self.waiting:
            caught = move.what == "doubt" and not self.high
            self.result = Result(winners=[seat if caught else CLAIMER], reason=move.what)

    def doubters(self):
        return [seat for seat in range(self.seats) if seat != CLAIMER]

    def table(self):
        return SecretPasses(claimed=bool(self.events))

    def private(self, seat):
        return Model()

    def fill_in(self, turn):
        self.waiting = self.doubters() if self.events else [CLAIMER]


class OpenBluff(Bluff):
    """Its table says who has yet to answer, and it cannot be sampled."""

    fill_in = Engine.fill_in

    def table(self):
        return OpenPasses(claimed=bool(self.events), waiting=self.to_move())


GAME = Game(
    name="bluff",
    title="Bluff",
    min_seats=3,
    max_seats=4,
    engine=Bluff,
    move=Move,
    event=Said,
    table=SecretPasses,
    private=Model,
)
OPEN_GAME = replace(GAME, name="open_bluff", title="Open Bluff", engine=OpenBluff, table=OpenPasses)
