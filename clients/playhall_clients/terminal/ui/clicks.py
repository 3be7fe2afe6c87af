"""Text that can be clicked. A click runs the action that a view's keys have under its name."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

_META_KEY = "action"


def clickable(text: Text, name: str) -> Text:
    """Name what a click on the text does, but for any part that is clickable already."""
    marked = Text.assemble(text)
    marked.stylize_before(Style(meta={_META_KEY: name}))
    return marked


def action_name(style: Style | str) -> str | None:
    """Return the name that `clickable` gave to the text in this style."""
    return style.meta.get(_META_KEY) if isinstance(style, Style) else None


def positions(lines: Sequence[Text]) -> dict[str, tuple[int, float]]:
    """Return the last row and the middle column of everything clickable, by name."""
    return {
        name: (row, (span.start + span.end) / 2)
        for row, line in enumerate(lines)
        for span in line.spans
        if (name := action_name(span.style))
    }
