"""The application: it follows the server's messages, picks the view, and routes keys to it."""

import inspect
import math
from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from playhall_clients.client import Update
from playhall_clients.terminal.connection import Connection
from playhall_clients.terminal.frame import Frame
from playhall_clients.terminal.home import Ended, Home
from playhall_clients.terminal.replay import ReplayViewer
from playhall_clients.terminal.room_session import RoomSession
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.text import GREEN, GREY, RED, fit, hints, plain, stacked
from playhall_clients.terminal.view import Banner, Key, View
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.talk import Chat
from playhall_protocol.to_client import Error, Notice, State, Welcome

TICK_SECONDS = 0.25
HURRY_SECONDS = 10


class PlayhallApp(Shell):
    TITLE = "Playhall"
    CSS_PATH = "playhall.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.ended: Ended | None = None
        self._home = Home(self)
        self._session: RoomSession | None = None
        self._frame: Frame | None = None

    @property
    def frame(self) -> Frame:
        if self._frame is None:
            self._frame = Frame()
        return self._frame

    def get_default_screen(self) -> Frame:
        return self.frame

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.set_interval(TICK_SECONDS, self._tick)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    async def on_event(self, event: events.Event) -> None:
        # Taken before Textual queues it for a widget, so that quick typing stays in order.
        if isinstance(event, events.Key) and not event.is_forwarded and self._press(event):
            self.redraw()
        else:
            await super().on_event(event)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.frame.stop_talking()
        if event.value.strip():
            self.attempt(self.client.chat(event.value))

    def redraw(self) -> None:
        frame, view = self.frame, self._view()
        frame.board.show(stacked(view.draw(self.size.width - 2)))
        controls = view.controls(self.size.width - 2)
        frame.controls.show(stacked(controls))
        frame.controls.display = bool(controls)
        log = self._session.log if self._session else []
        frame.game_log.show(log)
        frame.game_log.display = bool(log)
        frame.chat.show(list(self._session.chat) if self._session else [])
        frame.feeds.display = self._session is not None
        link = self._session.replay_link() if self._session else ""
        frame.replay.show(Text.assemble(("Replay  ", GREY), plain(link)))
        frame.replay.display = bool(link)
        rows = ([(key.shown, key.label) for key in row if key.shown] for row in self._keys(view))
        frame.hints.show(stacked(map(hints, rows)))
        self._tick()

    def _tick(self) -> None:
        """Draw what changes with time alone."""
        frame = self.frame
        if self.connection.remark:
            self.flash(self.connection.remark)
            self.connection.remark = None
        frame.news.show(Text(self.news))
        frame.news.display = bool(self.news)
        frame.bar.show(self._bar())
        banner, clock = self._view().banner(), ""
        if not self.client.connected and not self.ended:
            banner = Banner("The connection is lost. Trying again…", "alert")
        elif banner.mood == "turn" and self.deadline is not None and self._playing():
            left = max(0, math.ceil(self.deadline - monotonic()))
            clock = f" {left // 60}:{left % 60:02}"
            banner = Banner(banner.text, "alert" if left <= HURRY_SECONDS else "turn")
        frame.banner.show(fit(plain(banner.text), self.size.width - 2 - len(clock)) + clock)
        if not frame.banner.has_class(banner.mood):
            frame.banner.set_classes(banner.mood)

    def _playing(self) -> bool:
        return self.client.room is not None and self.client.room.status == "playing"

    def _bar(self) -> Text:
        room = None if self.ended else self.client.room
        if room is None:
            place = Text.assemble(
                ("Playhall  ", "bold"), plain(self.connection.share_address, GREY)
            )
        else:
            watching = f"  {len(room.spectators)} watching" if room.spectators else ""
            part = "" if room.seat is not None else " (spectator)"
            details = f"  room {room.code}  {self.connection.name}{part}{watching}"
            place = Text.assemble((self.game_title(room.game), "bold"), plain(details, GREY))
        if self.client.connected:
            link = Text(" ● connected", GREEN)
        else:
            link = Text(" ○ offline" if self.ended else " ○ reconnecting", RED)
        return Text.assemble(fit(place, self.size.width - 2 - len(link)), link)

    def _view(self) -> View:
        room = None if self.ended else self.client.room
        if room is None:
            if self._session is not None:
                self._session = None
                self._close_dialogs()
            return self.ended or self._home
        if self._session is None or self._session.code != room.code:
            self._session = RoomSession(self, room.code, self.frame.start_talking)
        view = self._session.view()
        view.catch_up()
        return view

    def _keys(self, view: View) -> list[list[Key]]:
        return [view.keys(), self._session.keys()] if self._session else [view.keys()]

    def _press(self, event: events.Key) -> bool:
        """Act on a key if the view has a use for it, and say whether it had."""
        if self.screen is not self.frame:
            return False
        if self.frame.talking:
            if event.key == "escape":
                self.frame.stop_talking()
            return event.key == "escape"
        name = event.character.lower() if event.character and event.is_printable else event.key
        if name in ("pageup", "pagedown"):  # for a window too small for the board
            self.frame.scroller.scroll_relative(y=5 if name == "pagedown" else -5, animate=False)
        view = self._view()
        for key in (key for row in self._keys(view) for key in row if name in key.actions):
            self.clear_flash()
            outcome = key.actions[name]()
            if inspect.iscoroutine(outcome):
                self.attempt(outcome)
            return True
        return False

    def _close_dialogs(self) -> None:
        self.frame.stop_talking()
        while len(self.screen_stack) > 1:
            self.screen.dismiss(None)

    async def _listen(self) -> None:
        try:
            async for update in self.client:
                self._receive(update)
                self.redraw()
        except PlayhallError as error:
            self.ended = Ended(self, error, self._reconnect)
            self._close_dialogs()
            self.redraw()
            if isinstance(error, Refused) and error.code == "bad_token":
                self.attempt(self._reconnect())

    async def _reconnect(self) -> None:
        ended = self.ended
        if ended is None or ended.busy:
            return
        ended.busy = True
        try:
            await self.connection.open()
        finally:
            ended.busy = False
        self.ended = None
        self.run_worker(self._listen())

    def _receive(self, update: Update) -> None:
        if isinstance(update, Welcome) and update.room is None and self._session is not None:
            self.flash("the room closed while you were away")
        self._view()
        match update:
            case Chat() | Notice() if self._session is not None:
                self._session.add_chat(update)
            case Notice():
                self.flash(update.text)
            case State(prompt=prompt) if self._session is not None:
                self._session.add_events(update)
                if prompt and isinstance(self.screen, ReplayViewer):
                    self.screen.finish(None)  # the next game has begun, and waits for this player
                ms_left = prompt.ms_left if prompt else None
                self.deadline = None if ms_left is None else monotonic() + ms_left / 1000
            case Error():
                self.flash(update.message)
