"""The application, which follows the server's messages, picks the view and routes keys to it."""

import asyncio
import inspect
import math
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from playhall_clients.base_client import Update
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.club.club import ClubState
from playhall_clients.terminal.frame import Frame
from playhall_clients.terminal.home import DisconnectedView, Home
from playhall_clients.terminal.net.connection import Connection, PasswordNeeded
from playhall_clients.terminal.player.replay import ReplayViewer
from playhall_clients.terminal.room.session import RoomSession
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.clicks import action_name
from playhall_clients.terminal.ui.dialogs import Question
from playhall_clients.terminal.ui.text import (
    GREEN,
    GREY,
    RED,
    fit,
    hints,
    isolated,
    plain,
    sentence,
    stacked,
)
from playhall_clients.terminal.view import Action, Banner, Key, View
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import Error, Notice, Prompt, Renamed, Room, State, Welcome

TICK_SECONDS = 0.1
LOW_CLOCK_SECONDS = 10
MAX_PASSWORD = 256
KEY_NAMES = {" ": "space", "escape": "esc"}  # as the views name and show them


class PlayhallApp(Shell):
    TITLE = "Playhall"
    CSS_PATH = "playhall.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, connection: Connection, pace: float = 1) -> None:
        super().__init__(connection, pace)
        self.first_replay: ReplayViewer | None = None  # shown as soon as the screen opens
        self.disconnected: DisconnectedView | None = None
        self.frame = Frame()
        self.club = ClubState(self)
        self._home = Home(self, self.club)
        self._session: RoomSession | None = None
        self._last_room: str | None = None
        self._announcement = ""

    def get_default_screen(self) -> Frame:
        return self.frame

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.set_interval(TICK_SECONDS, self._tick)
        if self.first_replay:
            self.push_screen(self.first_replay)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    async def on_event(self, event: events.Event) -> None:
        # Taken before Textual queues it for a widget, so that quick typing stays in order.
        if isinstance(event, events.Key) and not event.is_forwarded and self._handle_key(event):
            self.redraw()
        else:
            await super().on_event(event)

    def on_click(self, event: events.Click) -> None:
        # The second of a double click would land on whatever the first has brought up.
        if self.screen is not self.frame or event.chain > 1:
            return
        view, name = self._view(), action_name(event.style)
        if name and (action := self._action(view, name)):
            self.clear_flash()
            self._act(view, action)
            self.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._session:
            self._session.talk.submit(event.value)
        self.redraw()

    def redraw(self) -> None:
        view = self._view()
        self.frame.show(view, self._session, self.size)
        rows = ([(k.shown, k.label) for k in row if k.shown] for row in self._keys(view))
        self.frame.hints.show(stacked(map(hints, rows)))
        self._draw_status()

    def _tick(self) -> None:
        if self._session and self._session.advance():
            self.redraw()
        else:
            self._draw_status()

    def _draw_status(self) -> None:
        """Draw the parts that change with time alone, such as the clock."""
        frame = self.frame
        if self.connection.pending_notice:
            self.flash(self.connection.pending_notice)
            self.connection.pending_notice = None
        frame.flash_bar.show(self._flash_line())
        frame.bar.show(self._bar())
        banner, clock = self._view().banner(), ""
        room = self.client.room
        left = self._session.clock.seconds if self._session else None
        if not self.client.connected and not self.disconnected:
            banner = Banner("The connection is lost. Trying again…", "alert")
        elif left is not None and room and room.status == "playing":
            clock = f" {left // 60}:{left % 60:02}"
            if banner.style == "turn" and left <= LOW_CLOCK_SECONDS:
                banner = Banner(banner.text, "alert")
        frame.banner.show(fit(Text(banner.text), self.size.width - 2 - len(clock)) + clock)
        if not frame.banner.has_class(banner.style):
            frame.banner.set_classes(banner.style)

    def _flash_line(self) -> Text:
        """Return the latest message. In the hall, a standing announcement shows between them."""
        standing = self._announcement if self._session is None else ""
        return Text(self.flash_text or standing)

    def _bar(self) -> Text:
        room = None if self.disconnected else self.client.room
        if room is None:
            name = self.client.welcome.server_name or self.TITLE
            address = self.connection.share_address
            place = Text.assemble(plain(name, "bold"), "  ", plain(address, GREY))
        else:
            watching = f"  {len(room.spectators)} watching" if room.spectators else ""
            part = "" if room.seat is not None else " (spectator)"
            where = f"room {isolated(room.code)}"
            if followed := self.club.tournament_of(room):
                where = f"tournament {isolated(followed.tournament.code)}"
                where = followed.match_score(room.code) or where
            details = f"  {where}  {isolated(self.connection.name)}{part}{watching}"
            place = Text.assemble((self.game_title(room.game), "bold"), (details, GREY))
        if self.client.connected:
            link = Text(" ● connected", GREEN)
        else:
            link = Text(" ○ offline" if self.disconnected else " ○ reconnecting", RED)
        return Text.assemble(fit(place, self.size.width - 2 - len(link)), link)

    def _view(self) -> View:
        room = None if self.disconnected else self.client.room
        if room is None:
            if self._session is not None:
                self._session.talk.stop_typing()
                self._session = None
                self.frame.entry.clear()
                self._close_dialogs()
            return self.disconnected or self.club.view() or self._home
        if self._session is None or self._session.code != room.code:
            self._session = RoomSession(self, room.code, self.club, self.frame.entry)
        return self._session.view()

    def _keys(self, view: View) -> list[list[Key]]:
        return self._session.keys() if self._session else [view.keys()]

    def _handle_key(self, event: events.Key) -> bool:
        """Run a key's action or say why it has none. Return False if it is meant for a widget."""
        if self.screen is not self.frame or event.key in ("ctrl+c", "ctrl+q"):
            return False
        name = event.character.lower() if event.character and event.is_printable else event.key
        name = KEY_NAMES.get(name, name)
        view = self._view()
        action = self._action(view, name)
        if self._session and self._session.talk.typing:
            if action:
                action()
            return action is not None
        if name in ("pageup", "pagedown"):  # for a window too small for the board
            self.frame.scroller.scroll_relative(y=5 if name == "pagedown" else -5, animate=False)
            return True
        self.clear_flash()
        if action and not (isinstance(view, Board) and view.ignores_keys()):
            self._act(view, action)
        elif self._session and self._session.talk.picker:
            self.flash("finish the claim, or press esc")
        elif name != "esc":
            self.flash(view.refusal(name))
        return True

    def _action(self, view: View, name: str) -> Action | None:
        keys = (key for row in self._keys(view) for key in row)
        return next((key.actions[name] for key in keys if name in key.actions), None)

    def _act(self, view: View, action: Action) -> None:
        if isinstance(view, Board):
            view.timeline.mark_seen()
        if inspect.iscoroutine(outcome := action()):
            self.attempt(outcome)

    def _close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.screen.dismiss(None)

    async def _listen(self) -> None:
        try:
            async for update in self.client:
                self._receive(update)
                self.redraw()
        except PlayhallError as error:
            self.disconnected = DisconnectedView(self, error, self._reconnect)
            self._close_dialogs()
            self.redraw()
            if isinstance(error, Refused) and error.code == "bad_token":
                self.attempt(self._reconnect())

    async def _reconnect(self) -> None:
        view = self.disconnected
        if view is None or view.busy:
            return
        view.busy = True
        try:
            await self._open_asking_password()
        finally:
            view.busy = False
        self.disconnected = None
        self.run_worker(self._listen())

    async def _open_asking_password(self) -> None:
        while True:
            try:
                return await self.connection.open()
            except PasswordNeeded as refusal:
                question = Question(f"{sentence(refusal)} Password:", MAX_PASSWORD)
                self.connection.password = await self.push_screen_wait(question)
                if not self.connection.password:
                    raise

    def _announce(self, text: str) -> None:
        """Show an announcement. In a room it is cut to one row, and the talk has it whole."""
        self._announcement = sentence(f"announcement: {text}") if text else ""
        if not text:
            self.clear_flash()
        elif self._session:
            self.flash(fit(Text(self._announcement), self.size.width - 3).plain.rstrip(), math.inf)

    def _receive(self, update: Update) -> None:
        if isinstance(update, Welcome) and update.room is None and self._session is not None:
            self.flash("the room closed while you were away")
        self.club.receive(update)
        self._view()
        if self._session is not None:
            self._session.receive(update)
        match update:
            case Welcome():
                self._announcement = ""  # one that still stands is sent again
            case Notice(announcement=True):
                self._announce(update.text)
            case Notice() if self._session is None:
                self.flash(update.text, math.inf)
            case Renamed():
                self.flash(f"you are now called {update.name}")
                self.attempt(asyncio.to_thread(self.connection.save_name))
            case Room(tournament=str(), status="playing") if update.code != self._last_room:
                self._close_dialogs()  # the server has seated this player, and the clock runs
            case State(prompt=Prompt()) if isinstance(self.screen, ReplayViewer):
                self.screen.finish(None)  # the next game has begun, and waits for this player
            case Error():
                self.flash(update.message)
        if isinstance(update, Room):
            self._last_room = update.code
