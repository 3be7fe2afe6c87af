"""Arranges blocks, which are lists of lines, side by side."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from playhall_clients.terminal.ui.text import fit

Block = list[Text]


def width_of(block: Sequence[Text]) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(text: Text, width: int) -> Text:
    return fit(Text.assemble(" " * ((width - text.cell_len) // 2), text), width)


def side_by_side(blocks: Sequence[Block], gap: int) -> Block:
    """Join blocks with their tops level."""
    sized = [(block, width_of(block)) for block in blocks]
    return [
        Text(" " * gap).join(
            fit(block[row] if row < len(block) else Text(), width) for block, width in sized
        )
        for row in range(max(map(len, blocks), default=0))
    ]


def packed(blocks: Iterable[Block], width: int, gap: int) -> Block:
    """Put blocks side by side, going on below whenever the next does not fit."""
    shelves: list[list[Block]] = []
    used = 0
    for block in filter(None, blocks):
        used += gap + width_of(block)
        if not shelves or used > width:
            shelves.append([])
            used = width_of(block)
        shelves[-1].append(block)
    return [line for shelf in shelves for line in side_by_side(shelf, gap)]


def in_columns(blocks: Sequence[Block], columns: int, gap: int) -> Block:
    """Arrange blocks of one width as a grid, row by row."""
    shelves = (blocks[first : first + columns] for first in range(0, len(blocks), columns))
    return [line for shelf in shelves for line in side_by_side(shelf, gap)]
