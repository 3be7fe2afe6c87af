"""Colours, and the few ways that lines of text are put together.

Screens are built from `Text` objects and never from markup, so nothing a user types can style them.
"""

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


def plain(text: str, style: str = "") -> Text:
    """Text from outside: a name, a chat line, a code or a server's message."""
    return Text.assemble((printable(text), style))


def sentence(message: object) -> str:
    """An error's message, which is written to follow a colon, as a sentence of its own."""
    text = printable(str(message)).strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or ["nobody"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def fit(text: Text, width: int) -> Text:
    """Padded or cut to exactly so many cells."""
    fitted = Text.assemble(text)
    fitted.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return fitted


def wrapped(text: Text, width: int) -> list[Text]:
    return list(text.wrap(_CONSOLE, max(width, 1)))


def beside(left: Sequence[Text], width: int, right: Sequence[Text]) -> list[Text]:
    """Two columns, the first of them `width` cells wide."""
    return [fit(one, width) + two for one, two in zip_longest(left, right, fillvalue=Text())]


def labelled(
    sections: Mapping[str, Sequence[Text]], label_width: int, width: int, style: str
) -> list[Text]:
    """Each section's lines, wrapped, with its label to their left. Empty sections are left out."""
    lines = []
    for label, section in sections.items():
        if rows := [row for line in section for row in wrapped(line, width - label_width)]:
            lines += beside([plain(label, style)], label_width, rows)
    return lines


def paragraphs(texts: Iterable[str]) -> list[Text]:
    """Text from outside, with an empty line between paragraphs."""
    return [line for text in texts for line in (Text(), plain(text))][1:]


def stacked(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)


def hints(pairs: Iterable[tuple[str, str]]) -> Text:
    """A row of keys, each with what it does."""
    return Text("  ").join(Text.assemble((key, KEY), " ", label) for key, label in pairs)
