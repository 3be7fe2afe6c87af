"""A player's time in one room: the current view, the talk, and the room's own keys."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.widgets import Input

from playhall_clients.base_client import Update
from playhall_clients.terminal.boards import BOARDS
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.plain import PlainBoard
from playhall_clients.terminal.club.club import ClubState
from playhall_clients.terminal.club.tournament import TournamentView
from playhall_clients.terminal.player.replay import show_replay
from playhall_clients.terminal.room.host_menu import HostMenu
from playhall_clients.terminal.room.lobby import Lobby, house_rules
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.talk.conversation import Conversation
from playhall_clients.terminal.ui.countdown import Countdown
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH, Dialog, Item, Page
from playhall_clients.terminal.ui.text import paragraphs
from playhall_clients.terminal.view import Key, View, key
from playhall_protocol.talk import Chat, Retracted
from playhall_protocol.to_client import AnyState, ChatLog, Notice, Room, State

RESULT_SECONDS = 5  # how long a tournament game's result is shown before the standings


class RoomSession:
    def __init__(self, shell: Shell, code: str, club: ClubState, entry: Input) -> None:
        self.shell, self.code, self._club = shell, code, club
        self.talk = Conversation(shell, code, entry, lambda: self.board)
        self.clock = Countdown(None)
        self._lobby = Lobby(shell)
        self._board: Board[Any] | None = None
        self._board_game: str | None = None
        self._announced_game: str | None = None  # the id of the game whose states are arriving
        self._in_lobby = False  # the lobby is shown instead of the last game
        self._standings_due = True  # they follow a tournament's game, unless the player chooses

    @property
    def board(self) -> Board[Any] | None:
        """The board of the room's running or last game, once its first state has come."""
        room = self.shell.client.room
        return self._board if room and room.game_id == self._board_game else None

    @property
    def _tournament(self) -> TournamentView | None:
        room = self.shell.client.room
        return self._club.tournament_of(room) if room else None

    def view(self) -> View:
        """Return the board or the lobby. In a tournament, the standings replace the lobby."""
        if self.board is None or self._in_lobby:
            return self._tournament or self._lobby
        self.board.catch_up()
        # Not `shell.screen`, which raises if a timer fires while the app is closing.
        in_dialog = any(isinstance(screen, Dialog) for screen in self.shell.screen_stack)
        if not (self.talk.typing or self.talk.picker or in_dialog):
            self.board.on_idle()
        return self.board

    def advance(self) -> bool:
        """Show whatever is now due, and return whether anything was."""
        board = self.board
        if board and self._tournament and self._standings_due and board.ended_for(RESULT_SECONDS):
            self._in_lobby, self._standings_due = True, False
            return True
        if board is None or not board.timeline.advance():
            return False
        self.talk.start_section(board.section_title())
        return True

    def receive(self, update: Update) -> None:
        match update:
            case Room():
                self._announced_game = update.game_id if update.code == self.code else None
            case State() if self._announced_game:
                self._add_state(update)
            case Notice(text=""):
                pass  # an announcement was taken down
            case Chat() | ChatLog() | Retracted() | Notice():
                self.talk.history.receive(update)

    def _add_state(self, state: AnyState) -> None:
        if self._board is None or self._board_game != self._announced_game:
            self._board = BOARDS.get(state.game, PlainBoard)(self.shell, state)
            self._board_game = self._announced_game
            self.talk.history.start_game(self._board_game)
            self._in_lobby = state.result is not None and state.seat is None  # a latecomer
        else:
            self._board.timeline.add(state)
        self.talk.start_section(self._board.section_title())
        clock = state.prompt or state.words
        self.clock = Countdown(clock.ms_left if clock else None)

    def replay_link(self) -> str:
        game_id = self._finished_game()
        return self.shell.connection.game_link(game_id) if game_id else ""

    def _finished_game(self) -> str | None:
        """Return the id of the game on the screen, once it is over."""
        return self._board_game if self.board and self.board.over and not self._in_lobby else None

    def keys(self) -> list[list[Key]]:
        """Return two rows of keys: the view's, and those that a room always has."""
        if self.talk.typing:
            return [self.talk.typing_keys()]
        if self.talk.picker:
            return [self.talk.picker.keys(), []]
        own = self.view().keys()
        if self.board:
            own[:0] = self.board.ready_keys()
        if self.shell.roster.may_ask_for_seat:
            own.append(
                key("a", "ask for a seat", partial(self.shell.client.request, "ask_for_seat"))
            )
        if self.shell.roster.may_ask_for_rematch:
            own.insert(0, key("a", "ask to play again", self.shell.client.start))
        if game_id := self._finished_game():
            own.append(key("w", "watch replay", partial(show_replay, self.shell, game_id)))
        if self.board and self.board.over:
            other = "standings" if self._tournament else "lobby"
            own.append(key("v", "last game" if self._in_lobby else other, self._toggle_lobby))
        always = self.talk.keys()
        if self.board:
            always.append(key("g", "log", partial(self._show_log, self.board)))
        if self.shell.roster.hosting:
            always.append(key("h", "host", HostMenu(self.shell).open))
        elif self._tournament and self._tournament.directing:
            always.append(key("h", "keep order", HostMenu(self.shell).open_as_director))
        elif not self.shell.roster.alone:
            always.append(key("h", "hide", self._hide_chat))
        always += [
            key("u", "name", self.shell.rename),
            key("?", "rules", self._show_rules),
            key("q", "leave", self._leave),
        ]
        return [own, always]

    async def _hide_chat(self) -> None:
        roster, hidden = self.shell.roster, self.talk.history.hidden_players
        items = [
            Item(who.player, who.name + " (hidden)" * (who.player in hidden))
            for who in roster.members
            if who.player != roster.me and not who.kind
        ]
        hidden ^= {await self.shell.choose("Hide or show whose chat, on your screen?", items)}
        self.shell.redraw()

    def _toggle_lobby(self) -> None:
        self._in_lobby, self._standings_due = not self._in_lobby, False

    def _show_log(self, board: Board[Any]) -> None:
        self.shell.push_screen(Page("Every move so far", board.whole_log(), from_end=True))

    def _show_rules(self) -> None:
        room = self.shell.roster.room
        legend = [*self.board.legend, Text()] if self.board and self.board.legend else []
        rules = house_rules(self.shell, PAGE_WIDTH)
        lines = [*legend, *paragraphs(room.help or ()), Text(), *rules]
        self.shell.push_screen(Page("How to play at this table", lines))

    async def _leave(self) -> None:
        outcome = leaving_warning(self.shell.roster)
        if not outcome or await self.shell.confirm(f"Leave? {outcome}", "Yes, leave"):
            if self._tournament and self._tournament.tournament.status == "finished":
                self._tournament.shown = False
            await self.shell.client.leave()


def leaving_warning(roster: Roster) -> str:
    """Return what a player should know before leaving, or "" if nothing is lost by it."""
    keep = "(ctrl+q quits and keeps your place.)"
    if roster.room.tournament:
        forfeit = "A bot takes your seat, and you may forfeit. You stay in the tournament."
        return forfeit if roster.in_game else ""
    if roster.alone and roster.running:
        return f"Bots play the game out, and then the room closes. {keep}"
    if roster.alone:
        return f"Nobody else is here, so the room closes. {keep}"
    if roster.in_game:
        return f"A bot takes your seat, and you forfeit if it makes most of your moves. {keep}"
    return ""
