"""Draws a card, a die or a token, one line or several lines tall."""

from dataclasses import dataclass
from enum import IntEnum

from rich.cells import cell_len
from rich.text import Text

from playhall_clients.terminal.boards.layout.blocks import Block, centred, width_of
from playhall_clients.terminal.ui.clicks import clickable
from playhall_clients.terminal.ui.text import GOLD, GREY, KEY, fit, wrapped
from playhall_protocol.layout import Color, ShownPiece

SHORT_FACE = 3  # a card with no more cells than this is printed in its colour, and not tinted
CAPTION_WIDTH = 14  # under a piece that is narrower, a caption is wrapped to this
PAPER, BLACK_INK, BACK, DIM_PAPER, DIM_INK = "#eeeeee", "#121212", "#005f87", "#3a3a3a", "#a8a8a8"

# Each colour as ink on paper, and as a tint that black can be read on.
COLOURS: dict[Color, tuple[str, str]] = {
    "red": ("#d70000", "#ff8787"),
    "orange": ("#d75f00", "#ffaf5f"),
    "yellow": ("#875f00", "#ffff87"),
    "green": ("#008700", "#5fd787"),
    "blue": ("#005fd7", "#5fafff"),
    "purple": ("#8700af", "#d7afff"),
    "grey": ("#626262", "#b2b2b2"),
    "black": (BLACK_INK, "#585858"),
}
PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


class Size(IntEnum):
    """The lines that a piece takes."""

    SMALL = 1
    SPACED = 2  # small, with a gap below it
    LARGE = 4


@dataclass(frozen=True)
class Mark:
    """How a piece or a seat figures in the move being chosen."""

    number: str  # what to type for it, or "✓" once it is chosen
    action: str = ""  # what a click on it does
    pointed: bool = False

    def tag(self) -> Text:
        return Text(self.number, f"{KEY} reverse" if self.pointed else KEY)

    def over(self, block: Block) -> Block:
        return [clickable(line, self.action) for line in block] if self.action else block


def tint(colour: Color) -> str:
    return COLOURS[colour][1]


def face_of(piece: ShownPiece) -> str:
    if piece.hidden:
        return "?" if piece.kind == "die" else "▒▒"
    if piece.kind == "token":
        count = "" if piece.number is None else str(piece.number)
        return " ".join(filter(None, ["◉", piece.text, count]))
    return piece.text if piece.number is None else str(piece.number)


def draw_piece(piece: ShownPiece, size: Size, mark: Mark | None = None, width: int = 0) -> Block:
    """Draw a piece with its caption and its number. In a grid, each is `width` cells wide."""
    block = _large(piece, mark, width) if size is Size.LARGE else _small(piece, mark, width)[:size]
    return mark.over(block) if mark else block


def _colours(piece: ShownPiece) -> tuple[str, str]:
    """Return a card's or a die's ink and paper."""
    if piece.dimmed:
        return tint(piece.color) if piece.color not in (None, "black") else DIM_INK, DIM_PAPER
    if piece.hidden and not piece.color:
        return GOLD if piece.highlighted else "#87d7ff", BACK
    if piece.color and (piece.kind == "die" or piece.hidden or cell_len(piece.text) > SHORT_FACE):
        return PAPER if piece.color == "black" else BLACK_INK, tint(piece.color)
    return COLOURS[piece.color or "black"][0], GOLD if piece.highlighted else PAPER


def _token(piece: ShownPiece) -> Text:
    colour = GREY if piece.dimmed else tint(piece.color or "yellow")
    token = Text(face_of(piece), "dim" if piece.dimmed else "bold")
    token.stylize(colour, 0, 1)
    token.stylize("reverse" * piece.highlighted)
    return token


def _tag(piece: ShownPiece, mark: Mark | None) -> Text:
    """Return a piece's number, in brackets where it could be read as part of the words."""
    if mark is None:
        return Text()
    among_words = piece.caption or piece.kind == "token"
    return Text.assemble("[", mark.tag(), "]") if among_words else Text.assemble(mark.tag())


def _small(piece: ShownPiece, mark: Mark | None, width: int) -> Block:
    """Draw a piece on one line, over a line that makes it look taller."""
    ink, paper = _colours(piece)
    tag = _tag(piece, mark)
    if piece.kind == "token":
        line = Text.assemble(tag, " " * bool(tag), _token(piece), _after(piece.caption))
        return [fit(line, width) if width else line, Text()]
    face = Text(face_of(piece), "bold underline" if piece.highlighted else "bold")
    if width:  # the caption and the number go inside, so that the grid's cards are of one size
        face = Text.assemble(face, f" {piece.caption}" * bool(piece.caption))
        number = tag.plain, f"bold {GOLD} on {BLACK_INK}" if mark and mark.pointed else ""
        face = Text.assemble(number, centred(face, width - 2 - tag.cell_len))
    edge = GOLD if piece.highlighted else paper
    card = Text.assemble(("▐", edge), Text.assemble(face, style=f"{ink} on {paper}"), ("▌", edge))
    foot = Text(f"▝{'▀' * face.cell_len}▘", edge)
    if width:
        return [card, foot]
    return [
        Text.assemble(tag, card, _after(piece.caption)),
        Text.assemble(" " * tag.cell_len, foot),
    ]


def _after(caption: str) -> tuple[str, str]:
    return f" {caption} " if caption else "", GREY


def _large(piece: ShownPiece, mark: Mark | None, width: int) -> Block:
    body = [Text(), _token(piece), Text()] if piece.kind == "token" else _tile(piece, width)
    under = Text(" ").join(filter(None, [_tag(piece, mark), Text(piece.caption, GREY)]))
    # Even if it is empty, that line keeps this piece from running into one below.
    lines = body + wrapped(under, width or max(width_of(body), CAPTION_WIDTH))
    return [centred(line, width or width_of(lines)) for line in lines]


def _tile(piece: ShownPiece, width: int) -> Block:
    ink, paper = _colours(piece)
    face = face_of(piece)
    least = 5 if piece.kind == "die" or cell_len(face) % 2 else 4  # so that the face is centred
    inside = width - 2 if width else max(least, cell_len(face) + 2)
    rows = ("", face, "")
    if piece.kind == "die" and inside >= least:
        rows = PIPS.get(piece.number or 0, rows)
    elif piece.hidden and piece.kind == "card":
        rows = ("▒" * inside,) * 3
    edge, style = GOLD if piece.highlighted else paper, f"bold {ink} on {paper}"
    underline = "underline" * (piece.highlighted and piece.kind == "card")  # shows without colour
    faces = (Text.assemble(centred(Text(row, underline), inside), style=style) for row in rows)
    return [Text.assemble(("▐", edge), face, ("▌", edge)) for face in faces]
