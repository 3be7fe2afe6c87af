"""A player's time in one room: its log, its chat, the current view and the room's keys."""

from collections import deque
from functools import partial
from typing import Any

from rich.text import Text

from playhall_clients.terminal.boards import board_for
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.dialogs import Page
from playhall_clients.terminal.host import HostMenu
from playhall_clients.terminal.lobby import Lobby, house_rules
from playhall_clients.terminal.replay import show_replay
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.text import BLUE, GOLD, HEADING, paragraphs, plain
from playhall_clients.terminal.view import Action, Key, View, key
from playhall_protocol.talk import Chat
from playhall_protocol.to_client import AnyState, Notice

KEPT_CHAT_LINES = 500
PAGE_WIDTH = 66


class RoomSession:
    def __init__(self, shell: Shell, code: str, talk: Action) -> None:
        self.shell, self.code = shell, code
        self.log: list[Text] = []
        self.chat: deque[Text] = deque(maxlen=KEPT_CHAT_LINES)
        self._talk = talk
        self._lobby = Lobby(shell)
        self._board: Board[Any] | None = None
        self._game_id: str | None = None
        self._in_lobby = False  # although the last game could be shown

    def add_events(self, state: AnyState) -> None:
        if state.full:
            self.log = []
        if self._board is not None and state.words is not None:
            self.log += map(self._board.log_line, filter(None, state.words.events))

    def add_chat(self, message: Chat | Notice) -> None:
        if isinstance(message, Notice):
            self.chat.append(plain(message.text, f"italic {GOLD}"))
            return
        speaker = message.name if message.seat is not None else f"{message.name} (watching)"
        self.chat.append(plain(f"{speaker}: ", f"bold {BLUE}") + plain(message.text))

    def view(self) -> View:
        room, state = Roster(self.shell.client).room, self.shell.client.state
        if room.status == "waiting" or state is None:
            self._board, self.log = None, []
        elif self._board is None or room.game_id != self._game_id:
            self._board = board_for(state.game)(self.shell)
            self._game_id = room.game_id
            self._in_lobby = room.status == "finished" and state.seat is None  # a latecomer
        return self._lobby if self._board is None or self._in_lobby else self._board

    def replay_link(self) -> str:
        game_id = self._finished_game()
        return self.shell.connection.game_link(game_id) if game_id else ""

    def _finished_game(self) -> str | None:
        """The id of the game on the screen, once it is over."""
        room = Roster(self.shell.client).room
        shown = room.status == "finished" and self._board is not None and not self._in_lobby
        return room.game_id if shown else None

    def keys(self) -> list[Key]:
        roster = Roster(self.shell.client)
        keys = [key("t", "talk", self._talk), key("g", "log", self._show_log)]
        if roster.hosting:
            keys.append(key("h", "host", HostMenu(self.shell).open))
        if roster.room.status == "finished" and self._board is not None:
            keys.append(key("v", "last game" if self._in_lobby else "lobby", self._toggle_lobby))
        if game_id := self._finished_game():
            keys.append(key("w", "watch replay", partial(show_replay, self.shell, game_id)))
        return [*keys, key("?", "rules", self._show_rules), key("q", "leave", self._leave)]

    def _toggle_lobby(self) -> None:
        self._in_lobby = not self._in_lobby

    def _show_log(self) -> None:
        chat = [Text(), Text("Chat", HEADING), *self.chat] if self.chat else []
        self.shell.push_screen(Page("So far", self.log + chat, from_end=True))

    def _show_rules(self) -> None:
        room = Roster(self.shell.client).room
        lines = [*paragraphs(room.help or ()), Text(), *house_rules(self.shell, PAGE_WIDTH)]
        self.shell.push_screen(Page("How to play", lines))

    async def _leave(self) -> None:
        roster = Roster(self.shell.client)
        playing = roster.running and roster.room.seat is not None
        question = "Leave the game? A bot takes your seat. (ctrl+q quits and keeps it.)"
        if not playing or await self.shell.confirm(question, "Yes, leave"):
            await self.shell.client.leave()
