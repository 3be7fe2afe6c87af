"""The cards, options, moves, views and events of Whot!."""

from operator import not_
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, WithJsonSchema, field_validator

from playhall_engine.options import Choices
from playhall_engine.turn import Turn
from playhall_protocol.base import Items, Model, Rules, Seat

Shape = Literal["circle", "triangle", "cross", "square", "star"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

WHOT = "whot-20"
HOLD_ON, PICK_TWO, PICK_THREE, SUSPENSION, GENERAL_MARKET = SPECIALS = (1, 2, 5, 8, 14)
PICKS = {PICK_TWO: 2, PICK_THREE: 3}
# What is called out, and what it does.
SPECIAL_WORDS = {
    HOLD_ON: ("hold on", "You play again."),
    PICK_TWO: ("pick two", "The next player draws two."),
    PICK_THREE: ("pick three", "The next player draws three."),
    SUSPENSION: ("suspension", "The next player misses a turn."),
    GENERAL_MARKET: ("general market", "Everyone else draws one."),
}

_NUMBERS: dict[Shape, tuple[int, ...]] = {
    "circle": (1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14),
    "triangle": (1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14),
    "cross": (1, 2, 3, 5, 7, 10, 11, 13, 14),
    "square": (1, 2, 3, 5, 7, 10, 11, 13, 14),
    "star": (1, 2, 3, 4, 5, 7, 8),
}

# A Whot has no shape, so it is absent from SHAPE_OF.
SHAPE_OF: dict[str, Shape] = {
    f"{shape}-{number}": shape for shape in SHAPES for number in _NUMBERS[shape]
}
# Shuffles start from this order, so it can never change.
PACK: tuple[str, ...] = (*SHAPE_OF, *[WHOT] * 5)
NUMBER_OF: dict[str, int] = {card: int(card.partition("-")[2]) for card in PACK}
VALUE_OF: dict[str, int] = {
    card: number * 2 if SHAPE_OF.get(card) == "star" else number
    for card, number in NUMBER_OF.items()
}


def card_name(card: str) -> str:
    return "Whot" if card == WHOT else card.replace("-", " ")


def _in_pack(card: str) -> str:
    if card not in NUMBER_OF:
        raise ValueError(f"{card[:30]!r} is not a card; cards look like 'star-7' or 'whot-20'")
    return card


# Cards from outside are checked. Those that an engine shows are plain strings, which is quicker.
Card = Annotated[
    str, AfterValidator(_in_pack), WithJsonSchema({"type": "string", "enum": list(NUMBER_OF)})
]


_SPECIALS = Choices(
    {number: (f"{number} is {call}", does) for number, (call, does) in SPECIAL_WORDS.items()}
)
_DEFENCES = Choices(
    {"stack": "adds to it", "pass": "passes it on", "cancel": "cancels it", "none": "not allowed"}
)
_FINISHES = Choices({"wins": "wins", "refused": "not allowed", "draws": "draw one more"})
_RESHUFFLES = Choices({0: "never", 1: "once", 2: "twice", 3: "three times", None: "always"})
_CALLS = Choices({"auto": "done for you", "required": "call, or pick two"})


class WhotRules(Rules):
    hand_size: int = Field(
        default=6, ge=3, le=8, title="Cards dealt", description="How many each player starts with."
    )
    specials: Annotated[Items[int], _SPECIALS] = Field(
        default=SPECIALS,
        title="Special cards",
        description="The numbers that have an effect.",
        json_schema_extra={"items": {"type": "integer", "enum": list(SPECIALS)}},
    )
    defence: Annotated[Literal["stack", "pass", "cancel", "none"], _DEFENCES] = Field(
        default="stack",
        title="Defending a pick",
        description="When you answer pick two or pick three with the same number.",
    )
    whot_blocks: bool = Field(
        default=False, title="Whot blocks a pick", description="A Whot cancels the cards you owe."
    )
    market_continues: bool = Field(
        default=True,
        title="Play on after general market",
        description="Whoever played the 14 goes again.",
    )
    star_skips_two: bool = Field(
        default=False, title="Star 8 skips two", description="Except when only two are playing."
    )
    finish_on_special: Annotated[Literal["wins", "refused", "draws"], _FINISHES] = Field(
        default="wins",
        title="Special as last card",
        description="When your last card is a special one or a Whot.",
    )
    reshuffles: Annotated[Annotated[int, Field(ge=0, lt=2**31)] | None, _RESHUFFLES] = Field(
        default=0,
        title="Market is refilled",
        description="When it runs out for good, hands are counted (tender): the lowest total wins.",
    )
    calls: Annotated[Literal["auto", "required"], _CALLS] = Field(
        default="auto",
        title="Calling last card",
        description="Whether you must remember to say it as you go down to one card.",
    )
    knockout: bool = Field(
        default=False,
        title="Knockout",
        description="After each deal the highest count leaves the table.",
    )
    double_decking: bool = Field(
        default=False,
        title="Double decking",
        description="After a plain card, you may play more cards of the same number.",
    )
    semi_last_card: bool = Field(
        default=False, title="Semi last card", description="Two cards left is called too."
    )

    @field_validator("specials")
    @classmethod
    def _a_subset(cls, numbers: tuple[int, ...]) -> tuple[int, ...]:
        for number in numbers:
            if number not in SPECIALS:
                raise ValueError(f"{number} has no effect; choose from 1, 2, 5, 8 and 14")
            if numbers.count(number) > 1:
                raise ValueError(f"{number} is listed twice")
        return numbers


class WhotDeal(Model):
    """A fixed opening. The next card to draw is first; cards not named are already played."""

    hands: Items[Items[Card]]
    top: Card
    market: Items[Card]
    turn: Seat


class Play(Model):
    type: Literal["play"] = "play"
    card: Card
    request: Shape | None = Field(default=None, exclude_if=not_)
    announce: bool = Field(default=False, exclude_if=not_)


class Draw(Model):
    type: Literal["draw"] = "draw"


class Pass(Model):
    """Ends a turn of double decking."""

    type: Literal["pass"] = "pass"


WhotMove = Play | Draw | Pass


class WhotTable(Model):
    top: str
    shape: Shape = Field(description="The shape to follow: the call card's, or the one requested")
    owed: int
    market: int
    hands: list[int]
    turn: int | None
    out: list[int] = Field(description="Seats knocked out, in the order that they left")
    reshuffles_left: int | None
    decking: int | None = Field(
        default=None,
        exclude_if=not_,
        description="While the seat to move is double decking, the number that it may play again",
    )
    shown_hands: list[list[str]] | None = Field(default=None, exclude_if=not_)


class WhotPrivate(Model):
    hand: list[str]


class Dealt(Model):
    type: Literal["dealt"] = "dealt"
    top: str


class Played(Model):
    type: Literal["played"] = "played"
    seat: int
    card: str
    request: Shape | None = Field(default=None, exclude_if=not_)


DrawCause = Literal["market", "debt", "general_market", "missed_call", "finish"]


class Drew(Model):
    type: Literal["drew"] = "drew"
    seat: int
    count: int
    cause: DrawCause


class Reshuffled(Model):
    type: Literal["reshuffled"] = "reshuffled"


class LastCard(Model):
    type: Literal["last_card"] = "last_card"
    seat: int


class SemiLastCard(Model):
    type: Literal["semi_last_card"] = "semi_last_card"
    seat: int


class Passed(Model):
    type: Literal["passed"] = "passed"
    seat: int


class DealEnded(Model):
    type: Literal["deal_ended"] = "deal_ended"
    hands: list[list[str]]
    totals: list[int]
    out: int | None = Field(description="The seat that this deal knocked out")


WhotEvent = Dealt | Played | Drew | Reshuffled | LastCard | SemiLastCard | Passed | DealEnded
WhotTurn = Turn[WhotRules, WhotTable, WhotPrivate, WhotEvent, WhotMove]
