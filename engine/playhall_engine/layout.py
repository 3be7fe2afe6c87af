"""What a game describes its table with. Every client draws it; see docs/games.md."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from playhall_protocol.layout import Color


@dataclass(kw_only=True)
class Piece:
    """What cards, dice and tokens have in common."""

    caption: str = ""
    color: Color | None = None
    dimmed: bool = False
    highlighted: bool = False
    moves: Sequence[Any] = ()  # the legal moves that a player makes by choosing it


@dataclass
class Card(Piece):
    """A card with a short face, such as "K♥", or a word. `Card()` is face down."""

    face: str | None = None


@dataclass
class Die(Piece):
    """A die that shows a number. `Die()` is hidden."""

    face: int | None = None


@dataclass
class Token(Piece):
    """A chip or a marker, or a stack of `count` of them."""

    label: str = ""
    count: int | None = None


@dataclass
class Row:
    """Pieces under a label. With `columns`, they form a grid."""

    label: str
    pieces: Sequence[Piece]
    _: KW_ONLY
    columns: int | None = None


@dataclass(kw_only=True)
class SeatLayout:
    """What is shown beside one seat's name."""

    counters: Mapping[str, int | float | str] = field(default_factory=dict)
    badges: Sequence[str] = ()
    pieces: Sequence[Piece] = ()
    color: Color | None = None  # its team's
    out: bool = False
    awaited: bool = False  # a seat that the table's `waiting` or `turn` names is marked anyway
    moves: Sequence[Any] = ()  # the legal moves that are aimed at it


@dataclass(kw_only=True)
class Layout:
    """A table as one viewer sees it. A legal move that is on no piece or seat gets a button."""

    question: str = ""  # shown while the viewer must move
    seats: Sequence[SeatLayout] = ()  # one for each seat, or none
    counters: Mapping[str, int | float | str] = field(default_factory=dict)  # such as a pot
    notes: Sequence[str] = ()  # sentences on the table
    rows: Sequence[Row] = ()  # in the middle of the table
    hand: Sequence[Row] = ()  # the viewer's own
    secrets: Sequence[str] = ()  # sentences that the viewer sees only on asking, such as a role
