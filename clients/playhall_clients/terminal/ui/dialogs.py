"""The dialogs that open over a screen: menus, questions, pages, links and secrets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from playhall_clients.terminal.ui.text import GREY, HEADING, RED, hints, plain, stacked
from playhall_protocol.base import printable

Value = TypeVar("Value")

SECRET_SECONDS = 15
PAGE_WIDTH = 71  # the cells in a row of a `Page`


class Dialog(ModalScreen[Value | None]):
    """A modal box with a title and key hints. Escape closes it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str, keys: Sequence[tuple[str, str]], *body: Widget) -> None:
        super().__init__()
        self._heading, self._keys, self._body = title, keys, body

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            yield Static(plain(self._heading, HEADING), id="title")
            yield from self._body
            yield Static(hints(self._keys), id="hints")

    def finish(self, value: Value | None) -> None:
        if self.is_active:  # a second key may arrive while the first is closing it
            self.dismiss(value)

    def action_close(self) -> None:
        self.finish(None)


@dataclass(frozen=True)
class Item(Generic[Value]):
    value: Value
    label: str
    note: str = ""
    enabled: bool = True

    def option(self) -> Option:
        lines = [plain(self.label, "bold")]
        if self.note:
            lines.append(plain(f"  {self.note}"))
        return Option(stacked(lines), disabled=not self.enabled)


class Menu(Dialog[Value]):
    def __init__(self, title: str, items: Sequence[Item[Value]]) -> None:
        keys = [("↑↓", "choose"), ("enter", "confirm"), ("esc", "back")]
        super().__init__(title, keys, OptionList(*(item.option() for item in items)))
        self._items = items

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._items[event.option_index].value)


class Question(Dialog[str]):
    def __init__(self, title: str, longest: int) -> None:
        keys = [("enter", "confirm"), ("esc", "back")]
        super().__init__(title, keys, Input(max_length=longest))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.finish(event.value.strip() or None)


class TextBox(Dialog[str]):
    """Asks for a move's text at the foot of the screen, so that the table stays in view."""

    def __init__(self, title: str, text: str, longest: int, problem: str) -> None:
        self._input = Input(text, "Type here", compact=True, select_on_focus=False)
        self._longest, self._problem, self._note = longest, problem, Static()
        keys = [("enter", "send"), ("esc", "back to the other keys")]
        super().__init__(title, keys, self._input, self._note)

    @property
    def text(self) -> str:
        return self._input.value.strip()

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        length, longest = len(self.text), self._longest
        too_long = f"That is too long: the limit is {longest} characters."
        problem = plain(too_long if length > longest else self._problem, f"bold {RED}")
        self._note.update(Text.assemble((f"{length} of {longest} characters  ", GREY), problem))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if 0 < len(self.text) <= self._longest:
            self.finish(self.text)


class Page(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,question_mark", "close")]

    def __init__(self, title: str, lines: Sequence[Text], *, from_end: bool = False) -> None:
        self._scroller = VerticalScroll(Static(stacked(lines) or Text("Nothing yet.", GREY)))
        self._from_end = from_end
        super().__init__(title, [("↑↓", "scroll"), ("esc", "back")], self._scroller)

    def on_mount(self) -> None:
        self._scroller.anchor(self._from_end)


class LinkDialog(Dialog[str]):
    """Shows a link to copy. `actions` has labels by key, and such a key closes it with its name."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy")]

    def __init__(
        self, title: str, lines: Sequence[Text], link: str, actions: Mapping[str, str] | None = None
    ) -> None:
        self._link, self._actions = printable(link), actions or {}
        keys = [*self._actions.items(), ("c", "copy the link"), ("esc", "back")]
        self._note = Static()
        body = Static(stacked(lines)), Static(plain(link), id="link"), self._note
        super().__init__(title, keys, *body)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self._note.update(Text("Copied, if your terminal allows it.", GREY))

    def on_key(self, event: events.Key) -> None:
        if event.key in self._actions:
            self.finish(event.key)


class SecretDialog(Dialog[str]):
    """Shows a secret role briefly, in a fixed size and colour that tell a neighbour nothing.

    Any key closes it, with that key's name. `keys` are hints for those that do more.
    """

    def __init__(self, lines: Sequence[Text], keys: Sequence[tuple[str, str]]) -> None:
        super().__init__(
            "For your eyes only", [*keys, ("any key", "hide")], Static(stacked(lines), id="secret")
        )

    def on_mount(self) -> None:
        self.set_timer(SECRET_SECONDS, self.action_close)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.finish(event.key.lower())
