"""The one screen that every view is shown in."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, Static

from playhall_clients.terminal.text import stacked, wrapped
from playhall_protocol.base import MAX_CHAT_LENGTH


class Panel(Static):
    """Lays the screen out again only when its text has changed."""

    _shown: Text | None = None

    def show(self, text: Text) -> None:
        if text != self._shown:
            self._shown = text
            self.update(text)


class Feed(Widget):
    """The latest lines that fit."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title
        self._lines: Sequence[Text] = ()

    def show(self, lines: Sequence[Text]) -> None:
        self._lines = lines
        self.refresh()

    def render(self) -> Text:
        width, height = self.content_size
        rows = [row for line in self._lines[-height:] for row in wrapped(line, width)]
        return stacked(rows[-height:])


class Frame(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.bar, self.banner, self.board = Panel(id="bar"), Panel(id="banner"), Panel(id="board")
        self.news, self.hints = Panel(id="news"), Panel(id="keys")
        self.controls, self.replay = Panel(id="controls"), Panel(id="replay")
        self.game_log, self.chat = Feed("Log"), Feed("Chat")
        self.scroller = VerticalScroll(self.board, id="scroller", can_focus=False)
        self.feeds = Horizontal(self.game_log, self.chat, id="feeds")
        self.entry = Input(
            placeholder="Say something: enter sends, esc cancels",
            max_length=MAX_CHAT_LENGTH,
            compact=True,
            select_on_focus=False,
        )
        self.entry.display = False

    def compose(self) -> ComposeResult:
        yield self.bar
        yield self.banner
        with Vertical(id="middle"):
            yield self.scroller
            yield self.feeds
        yield self.controls
        yield self.replay
        yield self.news
        yield self.entry
        yield self.hints

    @property
    def talking(self) -> bool:
        return self.entry.display

    def start_talking(self) -> None:
        self.entry.display = True
        self.set_focus(self.entry)

    def stop_talking(self) -> None:
        self.entry.clear()
        self.entry.display = False
        self.set_focus(None)
