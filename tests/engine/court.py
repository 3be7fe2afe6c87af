"""A small bluffing game for the tests of `check_game`: two hidden cards each, to swap or lose."""

from itertools import combinations
from typing import Literal

from pydantic import Field

from playhall import Engine, Game, Items, Model, Result, Rules, Seat

Card = Literal["king", "monk", "spy", "thief", "witch"]
PACK = ["king", "monk", "spy", "thief", "witch"] * 3


class Attack(Model):
    type: Literal["attack"] = "attack"
    target: Seat


class Swap(Model):
    type: Literal["swap"] = "swap"


class Keep(Model):
    type: Literal["keep"] = "keep"
    cards: Items[Card] = Field(max_length=2)


class Lose(Model):
    type: Literal["lose"] = "lose"
    card: Card


class Did(Model):
    type: Literal["did"] = "did"
    seat: Seat
    what: str


class Lost(Model):
    type: Literal["lost"] = "lost"
    seat: Seat
    card: Card


class CourtTable(Model):
    active: Seat
    turn: Seat | None
    step: Literal["act", "keep", "lose"]
    cards: list[int]


class CourtPrivate(Model):
    hand: list[Card]
    drawn: list[Card]


class Court(Engine[Rules]):
    def __init__(self, setup):
        super().__init__(setup)
        self.pack = list(PACK)
        self.random.shuffle(self.pack)
        self.hands = [self.draw(2) for _ in range(self.seats)]
        self.active, self.asked, self.step, self.drawn = 0, 0, "act", []

    def draw(self, count):
        return sorted(self.pack.pop() for _ in range(count))

    def alive(self):
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def to_move(self):
        return [] if self.result else [self.asked]

    def moves(self, seat):
        if seat not in self.to_move():
            return []
        hand = self.hands[seat]
        if self.step == "lose":
            return [Lose(card=card) for card in sorted(set(hand))]
        if self.step == "keep":
            choices = set(combinations(sorted(hand + self.drawn), len(hand)))
            return [Keep(cards=cards) for cards in sorted(choices)]
        return [Swap(), *(Attack(target=other) for other in self.alive() if other != seat)]

    def apply(self, seat, move):
        if move.type == "lose":
            return self.lose(seat, move.card)
        self.events.append(Did(seat=seat, what=move.type))
        if move.type == "attack":
            return self.attack(move.target)
        if move.type == "swap":
            self.step, self.drawn = "keep", self.draw(2)
            return None
        self.pack += self.hands[seat] + self.drawn
        for card in move.cards:
            self.pack.remove(card)
        self.random.shuffle(self.pack)
        self.hands[seat], self.drawn = list(move.cards), []
        return self.pass_turn()

    def attack(self, target):
        self.step, self.asked = "lose", target

    def lose(self, seat, card):
        self.hands[seat].remove(card)
        self.events.append(Lost(seat=seat, card=card))
        self.pass_turn()

    def pass_turn(self):
        alive = self.alive()
        self.active = self.asked = next((seat for seat in alive if seat > self.active), alive[0])
        self.step = "act"
        if len(alive) == 1:
            self.result = Result(winners=alive, reason="last")

    def table(self):
        turn, cards = None if self.result else self.asked, list(map(len, self.hands))
        return CourtTable(active=self.active, turn=turn, step=self.step, cards=cards)

    def private(self, seat):
        drawn = self.drawn if seat == self.asked else []
        return CourtPrivate(hand=list(self.hands[seat]), drawn=list(drawn))

    def fill_in(self, turn):
        table, own = turn.table, turn.private
        self.active, self.asked, self.step = table.active, table.turn, table.step
        self.pack = list(PACK)
        lost = [event.card for event in turn.history if event.type == "lost"]
        for card in lost + own.hand + own.drawn:
            self.pack.remove(card)
        self.random.shuffle(self.pack)
        self.hands = [
            list(own.hand) if seat == turn.seat else self.draw(count)
            for seat, count in enumerate(table.cards)
        ]
        self.drawn = list(own.drawn) or self.draw(2 * (self.step == "keep"))


COURT = Game(
    name="court",
    title="Court",
    min_seats=2,
    max_seats=4,
    engine=Court,
    move=Attack | Swap | Keep | Lose,
    event=Did | Lost,
    table=CourtTable,
    private=CourtPrivate,
    reveals=[Lost],
)
