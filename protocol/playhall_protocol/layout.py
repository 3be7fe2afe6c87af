"""A table as its game describes it, for clients to draw. `{3}` stands for the name of seat 3."""

from operator import not_
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from playhall_protocol.base import MAX_SEATS, Items, Wire, is_unset, printable

MAX_PIECES = 400  # in all of one layout, or one reveal
MAX_ROWS = 24
MAX_LISTED = 8  # in one list of counters, badges, notes or secrets
MAX_ATTACHED_MOVES = 20_000  # likewise in all, counting a move once for each place that it is in

Color = Literal["red", "orange", "yellow", "green", "blue", "purple", "grey", "black"]

Face = Annotated[str, Field(max_length=32), AfterValidator(printable)]
Label = Annotated[str, Field(max_length=80), AfterValidator(printable)]
Sentence = Annotated[str, Field(max_length=400), AfterValidator(printable)]
MoveIndexes = Annotated[
    Items[Annotated[int, Field(ge=0, lt=2**31)]],
    Field(max_length=MAX_ATTACHED_MOVES, description="Indexes into the prompt's moves"),
]


class ShownPiece(Wire):
    """A card, a die or a token. A hidden one has no text and no number."""

    kind: Literal["card", "die", "token"]
    text: Face = Field(default="", exclude_if=not_, description="A card's face, or a token's label")
    number: Annotated[int, Field(gt=-(2**53), lt=2**53)] | None = Field(
        default=None, exclude_if=is_unset, description="A die's face, or how many of a token"
    )
    hidden: bool = Field(default=False, exclude_if=not_, description="Face down, or under a cup")
    caption: Label = Field(default="", exclude_if=not_)
    color: Color | None = Field(default=None, exclude_if=is_unset)
    dimmed: bool = Field(default=False, exclude_if=not_)
    highlighted: bool = Field(default=False, exclude_if=not_)
    moves: MoveIndexes = Field(default=(), exclude_if=not_)


Pieces = Annotated[Items[ShownPiece], Field(max_length=MAX_PIECES)]


class ShownRow(Wire):
    label: Label
    pieces: Pieces
    columns: Annotated[int, Field(ge=1, le=12)] | None = Field(
        default=None, exclude_if=is_unset, description="Makes the row a grid of this width"
    )


Rows = Annotated[Items[ShownRow], Field(max_length=MAX_ROWS)]


class ShownCounter(Wire):
    label: Face
    value: Face


Counters = Annotated[Items[ShownCounter], Field(max_length=MAX_LISTED)]
Sentences = Annotated[Items[Sentence], Field(max_length=MAX_LISTED)]


class ShownSeat(Wire):
    counters: Counters
    badges: Annotated[Items[Face], Field(max_length=MAX_LISTED)]
    pieces: Pieces
    color: Color | None = Field(default=None, exclude_if=is_unset, description="Its team's")
    out: bool = Field(default=False, exclude_if=not_)
    awaited: bool = Field(default=False, exclude_if=not_)
    moves: MoveIndexes = Field(default=(), exclude_if=not_)


class ShownReveal(Wire):
    """What a recent event showed, such as everyone's dice. The server says how long it stays."""

    at: int = Field(description="The number of this game's events before it")
    text: str = Field(description="The event's call, or else its sentence")
    rows: Rows


class ShownLayout(Wire):
    """A table as one viewer sees it.

    Choosing a piece or a seat keeps only its moves. Once one move is left, it is made. Until then
    the choice is among the pieces and seats that have some of those left, and buttons for the rest.
    """

    question: Sentence = Field(description="What the viewer's prompt asks; it may be empty")
    seats: Annotated[Items[ShownSeat], Field(max_length=MAX_SEATS)]
    counters: Counters
    notes: Sentences
    rows: Rows
    hand: Rows = Field(description="The viewer's own. In a replay, one row for each seat with any")
    secrets: Sentences = Field(
        default=(),
        exclude_if=not_,
        description="Show these only while the viewer asks. A replay has them in `privates`",
    )
    reveal: ShownReveal | None = Field(default=None, exclude_if=is_unset)
