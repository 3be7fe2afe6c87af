"""The one screen that every view is shown in."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, Static

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.room.session import RoomSession
from playhall_clients.terminal.ui.text import FAINT, GREY, beside, last_rows, plain, stacked
from playhall_clients.terminal.view import View
from playhall_protocol.base import MAX_CHAT_LENGTH

FIXED_ROWS = 4  # the bar, the banner and the keys
LOG_ROWS = 6  # left for the log where the talk is beside the table
LEAST_LOG_ROWS = 3  # left for it by a table that can shrink
TABLE_WIDTH = 46  # the least, when the talk is beside the table

Rows = Callable[[int, int], Sequence[Text]]


class Panel(Static):
    """A text widget that is hidden while empty, and is laid out again only if its text changes."""

    def show(self, text: Text) -> None:
        self.display = bool(text)
        if text != self.content:
            self.update(text)


class LogBox(Widget):
    """A titled box that gets its rows from a function of its width and height."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id)
        self.border_title = title
        self._rows: Rows | None = None

    def show(self, rows: Rows | None) -> None:
        self._rows = rows
        self.display = rows is not None
        self.refresh()

    def render(self) -> Text:
        return stacked(self._rows(*self.content_size) if self._rows else ())


class Frame(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.bar, self.banner, self.board = Panel(id="bar"), Panel(id="banner"), Panel(id="board")
        self.flash_bar, self.hints = Panel(id="flash"), Panel(id="keys")
        self.controls, self.replay = Panel(id="controls"), Panel(id="replay")
        self.game_log, self.chat = LogBox("What happened", "log"), LogBox("Talk", "chat")
        self.scroller = VerticalScroll(self.board, id="scroller", can_focus=False)
        self.feeds = Horizontal(self.game_log, self.chat, id="feeds")
        self.entry = Input(
            placeholder="Say something",
            max_length=MAX_CHAT_LENGTH,
            compact=True,
            select_on_focus=False,
        )
        self.entry.display = False
        self._cursor_row: int | None = None

    def compose(self) -> ComposeResult:
        yield self.bar
        yield self.banner
        with Vertical(id="middle"):
            yield self.scroller
            yield self.feeds
        yield self.controls
        yield self.replay
        yield self.flash_bar
        yield self.entry
        yield self.hints

    def show(self, view: View, session: RoomSession | None, size: Size) -> None:
        """Fill the space between the banner and the keys.

        In a game with claims the talk stands beside the table, and otherwise below it.
        """
        width, board = size.width - 2, view if isinstance(view, Board) else None
        talk = session.talk.lines() if session else []
        talk_beside = bool(session and board and session.talk.claim_types)
        picker = session.talk.picker if session else None
        controls = picker.draw(width) if picker else view.controls(width)
        spare = size.height - FIXED_ROWS - (len(controls) + 1 if controls else 0)
        link = session.replay_link() if session else ""
        if talk_beside:
            lines = _with_talk(view, talk, width, spare)
        else:
            lines = view.draw_within(width, spare - LEAST_LOG_ROWS - bool(link))
        spare -= len(lines)
        link = link if spare > 0 else ""

        self.board.show(stacked(lines))
        if view.cursor_row not in (None, self._cursor_row):
            self.call_after_refresh(self._show_row, view.cursor_row)
        self._cursor_row = view.cursor_row
        self.controls.show(stacked(controls))
        self.replay.show(Text.assemble(("Replay  ", GREY), plain(link)) if link else Text())
        self.feeds.display = session is not None and spare - bool(link) > 1
        self.game_log.show(board.recent_log if board and board.log_below else None)
        talk_below = not talk_beside and (talk or not board)
        self.chat.show(partial(last_rows, talk) if talk_below else None)

    def _show_row(self, row: int) -> None:
        """Show a row of the board, with the piece that ends there."""
        self.scroller.scroll_to_region(Region(0, max(0, row - 3), 1, 4), animate=False)


def _with_talk(view: View, talk: list[Text], width: int, height: int) -> list[Text]:
    """Draw a view with the latest talk in a column at its right, in a space `height` rows tall."""
    table_width = max(TABLE_WIDTH, width * 3 // 5)
    table = view.draw_within(table_width, height - LEAST_LOG_ROWS)
    height = max(height - LOG_ROWS, len(table))
    said = last_rows(talk, width - table_width - 2, height)
    column = [Text.assemble(("│ ", FAINT), row) for row in said + [Text()] * (height - len(said))]
    return beside(table, table_width, column)
