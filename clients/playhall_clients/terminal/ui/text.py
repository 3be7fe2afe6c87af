"""Colours, and helpers that lay out lines of text.

Screens are built from `Text` objects and never from markup, so nothing a user types can style them.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from playhall_protocol.base import printable

GOLD = "#ffd75f"
GREEN = "#5fd787"
RED = "#ff8787"
BLUE = "#5fafff"
GREY = "#949494"
FAINT = "#585858"
KEY = f"bold {GOLD}"
HEADING = f"bold {BLUE}"

_CONSOLE = Console()
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def isolated(text: str) -> str:
    """Make text printable, and isolate it if it runs right to left, or it could reorder a line."""
    text = printable(text)
    if text.isascii() or not {"R", "AL", "AN"} & {*map(unicodedata.bidirectional, text)}:
        return text
    return f"{_ISOLATE}{text}{_END_ISOLATE}"


def _close_isolates(row: Text) -> Text:
    """Close each bidirectional isolate that a cut or a line break has left open."""
    return row + _END_ISOLATE * (row.plain.count(_ISOLATE) - row.plain.count(_END_ISOLATE))


def plain(text: str, style: str = "") -> Text:
    """Make untrusted text safe to show: a name, a chat line, a code or a server's message."""
    return Text.assemble((isolated(text), style))


def sentence(message: object) -> str:
    """Turn an error's message, which is written to follow a colon, into a sentence."""
    text = printable(str(message)).strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or ["nobody"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def fit(text: Text, width: int) -> Text:
    """Pad or cut text to exactly `width` cells."""
    fitted = Text.assemble(text)
    fitted.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return _close_isolates(fitted)


def wrapped(text: Text, width: int) -> list[Text]:
    return [*map(_close_isolates, text.wrap(_CONSOLE, max(width, 1)))]


def last_rows(lines: Sequence[Text], width: int, height: int) -> list[Text]:
    """Wrap the lines, and return the last rows that fit a box."""
    rows = [row for line in lines[-height:] for row in wrapped(line, width)]
    return rows[-height:] if height > 0 else []


def first_rows(rows: Sequence[Text], width: int, height: int) -> list[Text]:
    """Return the first rows that fit, ending in an ellipsis if any are left out."""
    if len(rows) <= height:
        return list(rows)
    return [*rows[: height - 1], fit(rows[height - 1] + "…", width)]


def flowed(cells: Iterable[Text], width: int) -> list[Text]:
    """Put cells side by side, in as many rows as it takes to break none."""
    rows: list[Text] = []
    for cell in cells:
        if rows and rows[-1].cell_len + 2 + cell.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], "  ", cell)
        else:
            rows.append(cell)
    return rows


def beside(left: Sequence[Text], width: int, right: Sequence[Text]) -> list[Text]:
    """Join two columns, the first of which is `width` cells wide."""
    return [fit(one, width) + two for one, two in zip_longest(left, right, fillvalue=Text())]


def labelled(
    sections: Mapping[str, Sequence[Text]], label_width: int, width: int, style: str
) -> list[Text]:
    """Wrap each section's lines, with its label to their left. Empty sections are left out."""
    lines = []
    for label, section in sections.items():
        if rows := [row for line in section for row in wrapped(line, width - label_width)]:
            lines += beside([plain(label, style)], label_width, rows)
    return lines


def paragraphs(texts: Iterable[str]) -> list[Text]:
    """Make untrusted paragraphs safe to show, with an empty line between them."""
    return [line for text in texts for line in (Text(), plain(text))][1:]


def stacked(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)


def hints(pairs: Iterable[tuple[str, str]]) -> Text:
    """Return a row of keys, each with what it does."""
    return Text("  ").join(Text.assemble((key, KEY), " ", label) for key, label in pairs)
