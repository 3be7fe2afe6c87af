"""A view is what fills the screen: it draws lines and lists its keys, and has no widgets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rich.text import Text

from playhall_clients.terminal.shell import Shell

# If it returns an awaitable, that runs in the background.
Action = Callable[[], object]
BannerStyle = Literal["calm", "turn", "alert", "won"]


@dataclass(frozen=True)
class Key:
    """A hint and the key presses behind it, kept together so that what is shown is what works."""

    shown: str
    label: str
    actions: Mapping[str, Action]


def key(name: str, label: str, action: Action, *, also: str | None = None) -> Key:
    """Return a single key. `also` is a second one that does the same, and is not shown."""
    return Key(name, label, dict.fromkeys((name, also or name), action))


def arrows(move: Callable[[int], object], **steps: int) -> dict[str, Action]:
    """Return an action for each named arrow, which calls `move` with that arrow's step."""
    return {name: partial(move, by) for name, by in steps.items()}


@dataclass(frozen=True)
class Banner:
    text: str
    style: BannerStyle = "calm"


class View(ABC):
    cursor_row: int | None = None  # of the last drawing, to keep in view if that is too tall

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def banner(self) -> Banner: ...

    @abstractmethod
    def draw(self, width: int) -> list[Text]: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    def draw_within(self, width: int, height: int) -> list[Text]:
        """Draw a view that can shrink to `height` rows. Whatever is taller scrolls."""
        return self.draw(width)

    def controls(self, width: int) -> list[Text]:
        """Return the lines that stay just above the keys, however tall the rest is."""
        return []

    def refusal(self, name: str) -> str:
        """Return why a key that is not on offer does nothing."""
        return f"the key {name} does nothing here: see the keys below"
