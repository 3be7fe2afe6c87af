"""Liar's Dice: bid on everyone's dice while seeing only your own."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from playhall import (
    Die,
    Engine,
    Game,
    Layout,
    Model,
    Narrator,
    Preset,
    Result,
    Row,
    Rules,
    Seat,
    SeatLayout,
    Setup,
    Turn,
)

MOST_DICE, MOST_SEATS, FACES = 5, 6, 6
FACE_NAMES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class DiceRules(Rules):
    dice: int = Field(5, ge=1, le=MOST_DICE, title="Dice", description="How many each starts with.")
    wild_ones: bool = Field(True, title="Wild ones", description="A 1 counts as any face.")

    def counted_as(self, face: int) -> tuple[int, ...]:
        return (face, 1) if self.wild_ones else (face,)


class Bid(Model):
    type: Literal["bid"] = "bid"
    count: int = Field(ge=1, le=MOST_DICE * MOST_SEATS)
    face: int = Field(ge=1, le=FACES)


class Challenge(Model):
    type: Literal["challenge"] = "challenge"


class Raised(Model):
    type: Literal["raised"] = "raised"
    seat: Seat
    bid: Bid


class Challenged(Model):
    type: Literal["challenged"] = "challenged"
    seat: Seat
    bid: Bid
    cups: list[list[int]]  # everyone's dice, by seat
    found: int
    loser: Seat


class DiceTable(Model):
    dice: list[int]  # how many each seat has
    turn: Seat | None
    last: Raised | None  # the bid to beat


class DicePrivate(Model):
    cup: list[int]


DiceTurn = Turn[DiceRules, DiceTable, DicePrivate, Raised | Challenged, Bid | Challenge]

# Built once, since a prompt lists up to 180 of them.
BIDS = {
    (count, face): Bid(count=count, face=face)
    for count in range(1, MOST_DICE * MOST_SEATS + 1)
    for face in FACE_NAMES
}


class LiarsDice(Engine[DiceRules]):
    def __init__(self, setup: Setup[DiceRules]) -> None:
        super().__init__(setup)
        self.turn = self.random.below(self.seats)
        self.last: Raised | None = None
        self.roll([self.rules.dice] * self.seats)

    def roll(self, dice: list[int]) -> None:
        self.cups = [sorted(1 + self.random.below(FACES) for _ in range(count)) for count in dice]

    def to_move(self) -> list[int]:
        return [] if self.result else [self.turn]

    def moves(self, seat: int) -> list[Bid | Challenge]:
        if seat not in self.to_move():
            return []
        to_beat = (self.last.bid.count, self.last.bid.face) if self.last else (0, 0)
        bids = [
            BIDS[count, face]
            for count in range(1, sum(map(len, self.cups)) + 1)
            for face in range(2 if self.rules.wild_ones else 1, FACES + 1)
            if (count, face) > to_beat
        ]
        return [Challenge(), *bids] if self.last else [*bids]

    def why_illegal(self, seat: int, move: Bid | Challenge) -> str:
        if isinstance(move, Challenge):
            return "there is no bid to challenge"
        if move.face == 1 and self.rules.wild_ones:
            return "ones are wild, and cannot be bid"
        return "bid more dice, or as many of a higher face, and no more than are in play"

    def mild_move(self, seat: int) -> Bid | Challenge:
        return self.moves(seat)[0]

    def apply(self, seat: int, move: Bid | Challenge) -> None:
        if isinstance(move, Bid):
            self.last = Raised(seat=seat, bid=move)
            self.events.append(self.last)
            self.turn = self.first_with_dice(seat + 1)
        elif self.last:
            self.settle(seat, self.last.seat, self.last.bid)

    def settle(self, seat: int, bidder: int, bid: Bid) -> None:
        faces = self.rules.counted_as(bid.face)
        found = sum(die in faces for cup in self.cups for die in cup)
        loser = seat if found >= bid.count else bidder
        self.events.append(Challenged(seat=seat, bid=bid, cups=self.cups, found=found, loser=loser))
        self.roll([len(cup) - (owner == loser) for owner, cup in enumerate(self.cups)])
        self.last, self.turn = None, self.first_with_dice(loser)
        if sum(map(bool, self.cups)) == 1:
            self.result = Result(winners=(self.turn,), reason="last_with_dice")

    def first_with_dice(self, start: int) -> int:
        clockwise = ((start + step) % self.seats for step in range(self.seats))
        return next(seat for seat in clockwise if self.cups[seat])

    def table(self) -> DiceTable:
        turn = None if self.result else self.turn
        return DiceTable(dice=[len(cup) for cup in self.cups], turn=turn, last=self.last)

    def private(self, seat: int) -> DicePrivate:
        return DicePrivate(cup=self.cups[seat])

    def fill_in(self, turn: DiceTurn) -> None:
        assert turn.table.turn is not None  # a sample's game is never over
        self.turn, self.last = turn.table.turn, turn.table.last
        self.roll(turn.table.dice)
        self.cups[turn.seat] = list(turn.private.cup)


def spoken(count: int, face: int) -> str:
    plural = "" if count == 1 else "es" if face == 6 else "s"
    return f"{count} {FACE_NAMES[face]}{plural}"


class DiceNarrator(Narrator[DiceRules]):
    def help(self) -> list[str]:
        wild = " Ones count as any face, and cannot be bid." if self.rules.wild_ones else ""
        return [
            "Everyone rolls their dice in secret. The last player with any dice left wins.",
            f"To bid 3 fives is to say that everyone's dice together hold at least 3 fives.{wild}",
            "On your turn, bid more dice or as many of a higher face, or challenge the last bid.",
            "A challenge shows the dice. Whoever was wrong loses one, and everyone rolls again.",
        ]

    def move(self, move: Bid | Challenge) -> str:
        return f"Bid {spoken(move.count, move.face)}" if isinstance(move, Bid) else "Challenge"

    def event(self, event: Raised | Challenged) -> str:
        if isinstance(event, Raised):
            return f"{self.names[event.seat]} bid {spoken(event.bid.count, event.bid.face)}."
        cups = zip(self.names, event.cups, strict=True)
        shown = (f" {owner} had {', '.join(map(str, cup))}." for owner, cup in cups if cup)
        return self.verdict(event) + "".join(shown)

    def call_out(self, event: Raised | Challenged, sentence: str) -> str:
        return self.verdict(event) if isinstance(event, Challenged) else ""

    def verdict(self, event: Challenged) -> str:
        players = [seat for seat, cup in enumerate(event.cups) if cup]
        bidder = self.names[players[players.index(event.seat) - 1]]
        bid = spoken(event.bid.count, event.bid.face)
        found = "There was 1" if event.found == 1 else f"There were {event.found or 'none'}"
        wild = self.rules.wild_ones and any(1 in cup for cup in event.cups)
        fate = "is out" if len(event.cups[event.loser]) == 1 else "loses a die"
        return (
            f"{self.names[event.seat]} challenged {bidder}'s bid of {bid}. "
            f"{found}{', counting ones' if wild else ''}, so {self.names[event.loser]} {fate}."
        )

    def pace(self, event: Raised | Challenged) -> float:
        return 4.0 if isinstance(event, Challenged) else 1.0

    def table(self, table: DiceTable) -> list[str]:
        held = zip(self.names, table.dice, strict=True)
        counts = ", ".join(f"{name} {count}" for name, count in held if count)
        lines = [f"Dice in play: {sum(table.dice)} ({counts})."]
        return [*lines, self.event(table.last)] if table.last else lines

    def private(self, private: DicePrivate) -> list[str]:
        return [f"Dice: {' '.join(map(str, private.cup)) or 'none left'}"]

    def ending(self, result: Result, table: DiceTable) -> str:
        return f"Only {self.listed(result.winners)} has dice left."

    def table_layout(
        self,
        table: DiceTable,
        seat: int | None,
        private: DicePrivate | None,
        moves: Sequence[Bid | Challenge],
    ) -> Layout:
        rows = []
        if table.last:
            bid, name = table.last.bid, self.names[table.last.seat]
            rows.append(
                Row(f"{name} bid {spoken(bid.count, bid.face)}", [Die(bid.face)] * bid.count)
            )
        # A tap on a face leaves only the bids of that face to choose from.
        bids = [move for move in moves if isinstance(move, Bid)]
        if faces := sorted({bid.face for bid in bids}):
            dice = [Die(face, moves=[bid for bid in bids if bid.face == face]) for face in faces]
            rows.append(Row("Choose a face to bid", dice))
        cup = [Die(face) for face in private.cup] if private else []
        return Layout(
            question="Raise the bid, or challenge it." if table.last else "Open the bidding.",
            seats=[
                SeatLayout(pieces=[] if other == seat else [Die()] * count, out=not count)
                for other, count in enumerate(table.dice)
            ],
            counters={"Dice in play": sum(table.dice)},
            rows=rows,
            hand=[Row("Your dice", cup)] if cup else [],
        )

    def event_layout(self, event: Raised | Challenged) -> list[Row]:
        if isinstance(event, Raised):
            return []
        faces = self.rules.counted_as(event.bid.face)
        return [
            Row(name, [Die(die, highlighted=die in faces, dimmed=die not in faces) for die in cup])
            for name, cup in zip(self.names, event.cups, strict=True)
            if cup
        ]


LIARS_DICE = Game(
    name="liars_dice",
    title="Liar's Dice",
    about="Bid on dice that you cannot see, or call the bluff.",
    min_seats=2,
    max_seats=MOST_SEATS,
    usual_seats=3,
    engine=LiarsDice,
    narrator=DiceNarrator,
    rules=DiceRules,
    move=Bid | Challenge,
    event=Raised | Challenged,
    table=DiceTable,
    private=DicePrivate,
    reveals=(Challenged,),
    presets=(
        Preset(name="Classic", about="Five dice each, and ones are wild."),
        Preset(name="Quick", about="Two dice each.", rules={"dice": 2}),
        Preset(name="Plain", about="Nothing is wild.", rules={"wild_ones": False}),
    ),
    clock=60,
)
