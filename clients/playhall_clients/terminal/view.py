"""A view is what fills the screen: it draws lines and lists its keys, and has no widgets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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


def key(name: str, label: str, action: Action) -> Key:
    return Key(name, label, {name: action})


@dataclass(frozen=True)
class Banner:
    text: str
    style: BannerStyle = "calm"


class View(ABC):
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def banner(self) -> Banner: ...

    @abstractmethod
    def draw(self, width: int) -> list[Text]: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    def controls(self, width: int) -> list[Text]:
        """Return the lines that stay just above the keys, however tall the rest is."""
        return []

    def legend(self) -> list[Text]:
        """Return what the view's marks mean, for the help page."""
        return []

    def refusal(self, name: str) -> str:
        """Return why a key that is not on offer does nothing."""
        return f"the key {'space' if name == ' ' else name} does nothing here: see the keys below"

    def ignores_keys(self) -> bool:
        return False

    def catch_up(self) -> None:  # noqa: B027
        """Update the view from the server's latest messages. It is called before each drawing."""
