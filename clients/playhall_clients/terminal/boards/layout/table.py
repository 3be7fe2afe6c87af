"""Draws a whole layout, as large as the space allows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal, NamedTuple, cast

from rich.cells import cell_len
from rich.text import Text

from playhall_clients.terminal.boards.layout.blocks import (
    Block,
    in_columns,
    packed,
    side_by_side,
    width_of,
)
from playhall_clients.terminal.boards.layout.pieces import Mark, Size, draw_piece, face_of
from playhall_clients.terminal.boards.layout.seats import (
    SeatView,
    draw_counter,
    seat_boxes,
    seat_lines,
)
from playhall_clients.terminal.ui.text import GOLD, GREY, HEADING, fit, wrapped
from playhall_protocol.base import Wire
from playhall_protocol.layout import ShownLayout, ShownPiece, ShownRow

LABEL_WIDTH = 16  # a longer label goes above a row that wraps
NUMBER_WIDTH = 3  # kept free in a grid's cards, for the number to type


class Place(NamedTuple):
    """Where a piece or a seat is in a layout."""

    part: Literal["hand", "rows", "seats", "reveal"]
    row: int
    piece: int | None = None  # None for the seat itself


class Scale(NamedTuple):
    seats: Size
    reveal: Size
    rows: Size
    hand: Size


# From the roomiest to the tightest.
SCALES = (
    Scale(Size.LARGE, Size.LARGE, Size.LARGE, Size.LARGE),
    Scale(Size.LARGE, Size.SMALL, Size.LARGE, Size.LARGE),
    Scale(Size.LARGE, Size.SMALL, Size.SPACED, Size.LARGE),
    Scale(Size.SMALL, Size.SMALL, Size.LARGE, Size.LARGE),
    Scale(Size.SMALL, Size.SMALL, Size.SPACED, Size.LARGE),
    Scale(Size.LARGE, Size.SMALL, Size.SMALL, Size.SMALL),
    Scale(Size.SMALL, Size.SMALL, Size.SMALL, Size.SMALL),
)


def places(layout: ShownLayout) -> Iterator[tuple[Place, ShownPiece | None, Sequence[int]]]:
    """Yield every piece and seat with its moves, the viewer's own pieces first."""
    parts: list[tuple[Literal["hand", "rows"], Sequence[ShownRow]]]
    parts = [("hand", layout.hand), ("rows", layout.rows)]
    for part, rows in parts:
        for at, row in enumerate(rows):
            yield from ((Place(part, at, n), one, one.moves) for n, one in enumerate(row.pieces))
    for at, seat in enumerate(layout.seats):
        yield Place("seats", at), None, seat.moves
        yield from ((Place("seats", at, n), one, one.moves) for n, one in enumerate(seat.pieces))


@dataclass(frozen=True)
class TableDrawing:
    layout: ShownLayout  # with the names filled in
    name: Callable[[int, int], Text]  # of a seat, in at most so many cells
    marks: Mapping[Place, Mark] = field(default_factory=dict)
    earlier: bool = False  # other events have followed the reveal's

    def within(self, width: int, height: int) -> Block:
        """Return the roomiest drawing that fits, or else the shortest, which must scroll."""
        # Several scales share each drawing of a part.
        parts = [cache(part) for part in (self._seats, self._reveal, self._middle, self._hand)]
        drawings = []
        for scale in SCALES:
            seats, *rest = (part(width, size) for part, size in zip(parts, scale, strict=True))
            for spaced in (True, False):
                if len(lines := _stacked([seats, *rest], spaced)) <= height:
                    return lines
            # Many seats go last, or they would push the rest out of view.
            drawings.append(_stacked([*rest, seats], False) if len(seats) > height // 2 else lines)
        return min(drawings, key=len)

    def _seats(self, width: int, size: Size) -> Block:
        seats = [
            SeatView(
                seat,
                partial(self.name, at),
                self.marks.get(Place("seats", at)),
                [self.marks.get(Place("seats", at, n)) for n in range(len(seat.pieces))],
            )
            for at, seat in enumerate(self.layout.seats)
        ]
        return seat_boxes(seats, width) if size is Size.LARGE else seat_lines(seats, width)

    def _reveal(self, width: int, size: Size) -> Block:
        reveal = self.layout.reveal
        if reveal is None:
            return []
        heading = Text(f"Earlier: {reveal.text}" if self.earlier else reveal.text, "bold")
        lines = wrapped(heading, width - 2) if heading else []
        lines += self._rows("reveal", reveal.rows, width - 2, Size.SMALL if self.earlier else size)
        bar, style = (GREY, "dim") if self.earlier else (GOLD, "")
        return [Text.assemble(("┃ ", bar), line, style=style) for line in lines]

    def _middle(self, width: int, size: Size) -> Block:
        layout = self.layout
        counters = packed(([draw_counter(one)] for one in layout.counters), width, 3)
        notes = [wrapped(Text(note), width) for note in layout.notes]
        return packed([counters, *notes], width, 3) + self._rows("rows", layout.rows, width, size)

    def _hand(self, width: int, size: Size) -> Block:
        return self._rows("hand", self.layout.hand, width, size)

    def _rows(
        self,
        part: Literal["hand", "rows", "reveal"],
        rows: Sequence[ShownRow],
        width: int,
        size: Size,
    ) -> Block:
        marked = [
            (row, [self.marks.get(Place(part, at, n)) for n in range(len(row.pieces))])
            for at, row in enumerate(rows)
        ]
        blocks = (_row(row, marks, width, size) for row, marks in marked)
        return _as_one_grid(marked, width, size) or packed(blocks, width, 3)


def _stacked(sections: Sequence[Block], spaced: bool) -> Block:
    lines: Block = []
    for section in filter(None, sections):
        gap = spaced and lines and lines[-1].plain.strip(" ┃") and section[0].plain.strip()
        lines += [Text(), *section] if gap else section
    return lines if lines[-1].plain.strip(" ┃") else lines[:-1]


def _as_one_grid(
    marked: Sequence[tuple[ShownRow, Sequence[Mark | None]]], width: int, size: Size
) -> Block:
    """Line up rows that are each one line of the same columns. Others get an empty block."""
    rows = [row for row, _ in marked]
    columns = rows[0].columns if len(rows) > 1 else None
    if not columns or any(row.columns != columns or len(row.pieces) > columns for row in rows):
        return []
    margin = max(cell_len(row.label) for row in rows)
    pieces = [piece for row in rows for piece in row.pieces]
    numbered = any(any(marks) for _, marks in marked)
    each = _cell_width(pieces, (width - margin - 1) // columns, size, numbered)
    lines: Block = []
    for row, marks in marked if each else ():
        cells = [
            draw_piece(one, size, mark, each) for one, mark in zip(row.pieces, marks, strict=True)
        ]
        lines += _labelled(fit(Text(row.label, HEADING), margin), side_by_side(cells, 0), size)
    return lines


def _labelled(label: Text, lines: Block, size: Size) -> Block:
    return side_by_side([[*[Text()] * (size is Size.LARGE), label], lines], 1)


def _row(row: ShownRow, marks: Sequence[Mark | None], width: int, size: Size) -> Block:
    """Draw a row with its label at its left, or above it if the pieces need the width."""
    if not row.pieces:
        return []
    label = Text(row.label, HEADING)
    alone = _pieces(row, marks, width, size)
    if not label:
        return alone
    room = width - label.cell_len - 1
    fits = width_of(alone) <= room
    if not fits and (row.columns or label.cell_len > LABEL_WIDTH):
        return [*wrapped(label, width), *alone]
    lines = alone if fits else _pieces(row, marks, room, size)
    return _labelled(label, lines, size)


def _pieces(row: ShownRow, marks: Sequence[Mark | None], width: int, size: Size) -> Block:
    marked = [*zip(row.pieces, marks, strict=True)]
    if row.columns and (each := _cell_width(row.pieces, width // row.columns, size, any(marks))):
        cells = [draw_piece(piece, size, mark, each) for piece, mark in marked]
        return in_columns(cells, row.columns, 0)
    spaced = size is Size.LARGE or any(marks) or any(one.kind == "token" for one in row.pieces)
    gap = spaced + (size is Size.LARGE and any(one.caption for one in row.pieces))
    return packed((draw_piece(piece, size, mark) for piece, mark in marked), width, gap)


def _cell_width(pieces: Sequence[ShownPiece], most: int, size: Size, numbered: bool) -> int:
    """Return the width of a grid's cells, or 0 if some face could not be read within `most`."""
    faces = (cell_len(face_of(piece)) for piece in pieces if piece.kind != "token")
    if not pieces or max(faces, default=1) + 2 + NUMBER_WIDTH * numbered > most:
        return 0
    return min(max(width_of(draw_piece(one, size)) for one in pieces) + NUMBER_WIDTH + 1, most)


def with_names_filled(layout: ShownLayout, fill: Callable[[str], str]) -> ShownLayout:
    """Return a layout with `fill` applied to all of its text."""

    def filled(value: object) -> object:
        if isinstance(value, str):
            return fill(value)
        if isinstance(value, tuple):
            return tuple(map(filled, value))
        if isinstance(value, Wire):
            return value.model_copy(update={name: filled(part) for name, part in value})
        return value

    return cast(ShownLayout, filled(layout))
