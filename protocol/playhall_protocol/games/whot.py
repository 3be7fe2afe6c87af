"""Whot!: its cards, options, moves, table and events."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, WithJsonSchema, field_validator

from playhall_protocol.base import Int, Items, Rules, Seat, Wire, is_unset
from playhall_protocol.errors import quoted

Shape = Literal["circle", "triangle", "cross", "square", "star"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

WHOT = "whot-20"
HOLD_ON, PICK_TWO, PICK_THREE, SUSPENSION, GENERAL_MARKET = SPECIALS = (1, 2, 5, 8, 14)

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


def _in_pack(card: str) -> str:
    if card not in NUMBER_OF:
        raise ValueError(f"{quoted(card)} is not a card; cards look like 'star-7' or 'whot-20'")
    return card


# Cards from outside are checked. Those that an engine shows are plain strings, which is quicker.
Card = Annotated[
    str, AfterValidator(_in_pack), WithJsonSchema({"type": "string", "enum": list(NUMBER_OF)})
]


class WhotRules(Rules):
    hand_size: int = Field(default=6, ge=3, le=8, description="Cards dealt to each player")
    specials: Items[int] = Field(
        default=SPECIALS,
        description="Numbers with an effect: 1 hold on, 2 pick two, 5 pick three, "
        "8 suspension, 14 general market",
        json_schema_extra={"items": {"type": "integer", "enum": list(SPECIALS)}},
    )
    defence: Literal["stack", "pass", "cancel", "none"] = Field(
        default="stack", description="What answering a pick with the same number does to the debt"
    )
    whot_blocks: bool = Field(default=False, description="A Whot cancels a debt")
    market_continues: bool = Field(default=True, description="Play again after general market")
    star_skips_two: bool = Field(default=False, description="The star 8 suspends two players")
    finish_on_special: Literal["wins", "refused", "draws"] = Field(
        default="wins", description="What happens when the last card is a special one or a Whot"
    )
    reshuffles: Annotated[Int, Field(ge=0)] | None = Field(
        default=0, description="Times that the market is refilled before a count; null: no limit"
    )
    calls: Literal["auto", "required"] = Field(
        default="auto", description="Whether you must call 'last card' yourself, or draw two"
    )
    knockout: bool = Field(
        default=False, description="After each deal the highest count leaves, until one is left"
    )

    @field_validator("specials")
    @classmethod
    def _a_subset(cls, numbers: tuple[int, ...]) -> tuple[int, ...]:
        for number in numbers:
            if number not in SPECIALS:
                raise ValueError(f"{quoted(number)} has no effect; choose from 1, 2, 5, 8 and 14")
            if numbers.count(number) > 1:
                raise ValueError(f"{number} is listed twice")
        return numbers


class WhotDeal(Wire):
    """A fixed opening. The next card to draw is first; cards not named are already played."""

    hands: Items[Items[Card]]
    top: Card
    market: Items[Card]
    turn: Seat


class Play(Wire):
    type: Literal["play"] = "play"
    card: Card
    request: Shape | None = Field(default=None, exclude_if=is_unset)
    announce: bool = Field(default=False, exclude_if=is_unset)


class Draw(Wire):
    type: Literal["draw"] = "draw"


WhotMove = Play | Draw


class WhotTable(Wire):
    top: str
    shape: Shape = Field(description="The shape to follow: the call card's, or the one requested")
    owed: int
    market: int
    hands: list[int]
    turn: int | None
    out: list[int] = Field(description="Seats knocked out, in the order that they left")
    reshuffles_left: int | None
    shown_hands: list[list[str]] | None = Field(default=None, exclude_if=is_unset)


class WhotPrivate(Wire):
    hand: list[str]


class Dealt(Wire):
    type: Literal["dealt"] = "dealt"
    top: str


class Played(Wire):
    type: Literal["played"] = "played"
    seat: int
    card: str
    request: Shape | None = Field(default=None, exclude_if=is_unset)


DrawCause = Literal["market", "debt", "general_market", "missed_call", "finish"]


class Drew(Wire):
    type: Literal["drew"] = "drew"
    seat: int
    count: int
    cause: DrawCause


class Reshuffled(Wire):
    type: Literal["reshuffled"] = "reshuffled"


class LastCard(Wire):
    type: Literal["last_card"] = "last_card"
    seat: int


class DealEnded(Wire):
    type: Literal["deal_ended"] = "deal_ended"
    hands: list[list[str]]
    totals: list[int]
    out: int | None = Field(description="The seat that this deal knocked out")


WhotEvent = Annotated[
    Dealt | Played | Drew | Reshuffled | LastCard | DealEnded, Field(discriminator="type")
]
