"""Drawing Whot! cards. Each shape has its own symbol, so colour is never the only sign."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from playhall_clients.terminal.ui.text import FAINT, GREY, KEY
from playhall_games.whot.models import NUMBER_OF, PACK, SHAPE_OF, Shape

_LOOKS: dict[Shape | None, tuple[str, str]] = {
    "circle": ("●", "#ff8787"),
    "triangle": ("▲", "#5fd787"),
    "cross": ("✚", "#5fafff"),
    "square": ("■", "#ffaf5f"),
    "star": ("★", "#ffff5f"),
    None: ("W", "#d787ff"),
}
# The columns that a card takes: apart, touching, and fanned over each other.
_SPACINGS = (6, 5, 3)
_CARD_WIDTH = 5
_CHIP_WIDTH = 6


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=PACK.index)


def colour_shapes(line: Text) -> Text:
    """Colour every shape that a sentence names, with its number."""
    for shape, (_, colour) in _LOOKS.items():
        line.highlight_regex(rf"\b{shape or 'Whot'}( \d+)?\b", colour)
    return line


def shape_name(shape: Shape) -> Text:
    symbol, colour = _LOOKS[shape]
    return Text.assemble((f"{symbol} {shape}", f"bold {colour}"))


def chip(card: str) -> Text:
    symbol, colour = _LOOKS[SHAPE_OF.get(card)]
    return Text.assemble((f"{symbol} {NUMBER_OF[card]}" if card in SHAPE_OF else "Whot", colour))


def chip_rows(cards: Iterable[str], width: int) -> list[Text]:
    chips, per_row = [*map(chip, in_order(cards))], max(1, width // _CHIP_WIDTH)
    return [Text("  ").join(chips[at : at + per_row]) for at in range(0, len(chips), per_row)]


def call_card(card: str) -> list[Text]:
    symbol, colour = _LOOKS[SHAPE_OF.get(card)]
    number = NUMBER_OF[card]
    middle = f"{symbol} {symbol} {symbol}" if card in SHAPE_OF else "WHOT!"
    rows = ["╭───────╮", f"│{number:<7}│", f"│ {middle} │", f"│{number:>7}│", "╰───────╯"]
    return [Text(row, f"bold {colour}") for row in rows]


def hand(
    cards: Sequence[str], playable: Sequence[int], cursor: int | None, width: int
) -> list[Text]:
    """Draw a hand, with the cards at the `playable` positions raised and the cursor's in bold."""
    fitting = (gap for gap in _SPACINGS if gap * (len(cards) - 1) + _CARD_WIDTH <= width)
    spacing = next(fitting, _SPACINGS[-1])
    per_row = max(1, (width - _CARD_WIDTH) // spacing + 1)
    lines = []
    for start in range(0, len(cards), per_row):
        row = range(start, min(start + per_row, len(cards)))
        columns = []
        for at in row:
            rank = playable.index(at) + 1 if at in playable else None
            shown = _CARD_WIDTH if at == row[-1] else spacing
            column = _card(cards[at], rank, chosen=at == cursor, dull=bool(playable) and not rank)
            for part in column:
                part.truncate(shown, overflow="crop", pad=True)
            columns.append(column)
        lines += [Text().join(parts) for parts in zip(*columns, strict=True)]
    return lines


def _card(card: str, rank: int | None, *, chosen: bool, dull: bool) -> list[Text]:
    symbol, colour = _LOOKS[SHAPE_OF.get(card)]
    edge = KEY if chosen else FAINT if dull else colour if rank else GREY
    top, side, bottom = ("┏━━━┓", "┃", "┗━━━┛") if chosen else ("╭───╮", "│", "╰───╯")
    face = [
        Text.assemble((side, edge), (f"{mark:<3}", f"bold {colour}"), (side, edge))
        for mark in (str(NUMBER_OF[card]), f" {symbol}")
    ]
    picture = [Text.assemble((top, edge)), *face, Text.assemble((bottom, edge))]
    if rank is None:
        return [Text(), *picture]
    label = f"[{rank}]" if rank <= 9 else " ^ "
    return [*picture, Text.assemble((label, f"reverse {KEY}" if chosen else KEY))]
