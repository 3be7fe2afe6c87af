"""Draws a layout's seats, as boxes or as lines."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from playhall_clients.terminal.boards.layout.blocks import Block, in_columns, packed, width_of
from playhall_clients.terminal.boards.layout.pieces import Mark, Size, draw_piece, tint
from playhall_clients.terminal.ui.text import FAINT, GOLD, GREY, KEY, fit
from playhall_protocol.layout import ShownCounter, ShownSeat

BOX_WIDTHS = 18, 38  # the least and the most
NAME_WIDTHS = 22, 14, 10  # on lines, from the best to the least
LONGEST_RUN = 6  # more pieces than this that are all alike are drawn as one, with a count
BADGE = "#d7afff"


@dataclass(frozen=True)
class SeatView:
    seat: ShownSeat
    name: Callable[[int], Text]  # in at most so many cells
    mark: Mark | None
    piece_marks: Sequence[Mark | None]

    def title(self, width: int) -> Text:
        """Return the pointer, the number to type and the name."""
        start = Text.assemble(("▶ " * self.seat.awaited, KEY))
        if self.mark:
            start = Text.assemble(start, self.mark.tag(), " ")
        name = self.name(width - start.cell_len)
        if self.seat.out:
            name = Text(name.plain, f"strike {GREY}")
        elif self.seat.color:
            name.stylize(tint(self.seat.color))
        return Text.assemble(start, name)

    def parts(self, width: int, longest_run: int = LONGEST_RUN) -> list[Block]:
        """Return the counters, the pieces and the badges, each wrapped to `width`."""
        badges = [*self.seat.badges] or ["out"] * self.seat.out
        return [
            packed(([draw_counter(one)] for one in self.seat.counters), width, 2),
            packed(self._pieces(longest_run), width, 0),
            packed(([Text(f"[{badge}]", BADGE)] for badge in badges), width, 1),
        ]

    def _pieces(self, longest_run: int) -> list[Block]:
        blocks = []
        for (piece, mark), run in groupby(zip(self.seat.pieces, self.piece_marks, strict=True)):
            (drawn,), count = draw_piece(piece, Size.SMALL, mark), len([*run])
            if count > longest_run:
                drawn, count = Text.assemble(drawn, f"×{count} "), 1
            blocks += [[Text.assemble(drawn, " " * (piece.kind == "token"))]] * count
        return blocks

    def over(self, block: Block) -> Block:
        """Make the seat clickable. Its own pieces come first, where they are."""
        return self.mark.over(block) if self.mark else block


def draw_counter(counter: ShownCounter) -> Text:
    return Text.assemble((f"{counter.label} " * bool(counter.label), GREY), (counter.value, "bold"))


def seat_boxes(seats: Sequence[SeatView], width: int) -> Block:
    """Give each seat a box, in rows of as many as can show their widest item whole."""
    widest_item = max(width_of(part) for seat in seats for part in seat.parts(0))
    least, most = (max(bound, widest_item + 2) for bound in BOX_WIDTHS)
    shelves = math.ceil(len(seats) / max(1, (width + 1) // (least + 1)))
    across = math.ceil(len(seats) / shelves)
    inside = min(most, (width + 1) // across - 1) - 2
    contents = [packed(seat.parts(inside), inside, 2) for seat in seats]
    height = max(map(len, contents))
    boxes = [
        seat.over(_box(seat, lines + [Text()] * (height - len(lines)), inside))
        for seat, lines in zip(seats, contents, strict=True)
    ]
    return in_columns(boxes, across, 1)


def _box(view: SeatView, lines: Block, inside: int) -> Block:
    seat = view.seat
    edge = GOLD if seat.awaited else tint(seat.color) if seat.color and not seat.out else FAINT
    title = view.title(inside - 2)
    rest = "─" * (inside - 2 - title.cell_len)
    return [
        Text.assemble(("╭ ", edge), title, (f" {rest}╮", edge)),
        *(Text.assemble(("│", edge), fit(line, inside), ("│", edge)) for line in lines),
        Text.assemble((f"╰{'─' * inside}╯", edge)),
    ]


def seat_lines(seats: Sequence[SeatView], width: int) -> Block:
    """Give each seat a line, in as many columns as fit."""
    drawings = []
    for name_width, longest_run in zip(NAME_WIDTHS, (LONGEST_RUN, LONGEST_RUN, 2), strict=True):
        titles = [_indented(seat, name_width + 2) for seat in seats]
        start = width_of(titles) + 1
        cells = [
            _line(
                fit(title, start), packed(seat.parts(width - start, longest_run), width - start, 2)
            )
            for seat, title in zip(seats, titles, strict=True)
        ]
        cell_width = max(map(width_of, cells))
        cells = [
            seat.over([fit(line, cell_width) for line in cell])
            for seat, cell in zip(seats, cells, strict=True)
        ]
        drawings.append(in_columns(cells, max(1, (width + 2) // (cell_width + 2)), 2))
    return min(drawings, key=len)


def _indented(view: SeatView, width: int) -> Text:
    indent = "" if view.seat.awaited else "  "
    return Text.assemble(indent, view.title(width - len(indent)))


def _line(title: Text, parts: Block) -> Block:
    first, *others = parts or [Text()]
    return [title + first, *(Text.assemble(" " * title.cell_len, line) for line in others)]
