"""Tiny games, each of which sets `search` one problem. Their state is their public events."""

from typing import Literal

from playhall import Engine, Game, Model, Result, Seat


class Pick(Model):
    type: Literal["pick"] = "pick"
    numbers: list[int]  # so that no move can be hashed


class Picked(Model):
    type: Literal["picked"] = "picked"
    seat: Seat
    numbers: list[int]


class Toy(Engine):
    """Seats pick a number below `options` in turn. After `length` picks, `ending` is the result."""

    options, length = 2, 1

    @property
    def picks(self):
        return [event.numbers[0] for event in self.events]

    def to_move(self):
        return [] if self.result else [len(self.events) % self.seats]

    def moves(self, seat):
        return [Pick(numbers=[number]) for number in range(self.options) if seat in self.to_move()]

    def apply(self, seat, move):
        self.events.append(Picked(seat=seat, numbers=move.numbers))
        if len(self.events) == self.length:
            self.result = self.ending(*self.picks)

    def ending(self, pick):
        return won(0) if pick == self.options - 1 else won(1)

    def table(self):
        return Model()

    def private(self, seat):
        return Model()

    def fill_in(self, turn):
        pass


def won(*winners, scores=None):
    return Result(winners=winners, reason="over", scores=scores)


def game_of(engine):
    return Game(
        name="toy",
        title="Toy",
        min_seats=1,
        max_seats=4,
        engine=engine,
        move=Pick,
        event=Picked,
        table=Model,
        private=Model,
    )
