"""One member's part in a room's talk: choosing a channel, typing, claiming and retracting."""

from collections.abc import Callable
from typing import Protocol

from rich.text import Text
from textual.widgets import Input

from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.talk.chat_history import RETRACT_KEY, ChatHistory
from playhall_clients.terminal.talk.claim_picker import ClaimPicker
from playhall_clients.terminal.talk.claims import claim_board
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH, Page
from playhall_clients.terminal.ui.text import HEADING, isolated
from playhall_clients.terminal.view import Key, key
from playhall_protocol.errors import PlayhallError
from playhall_protocol.talk import EVERYONE, Chat, Claim


class ChannelRules(Protocol):
    """What a game's board decides about channels."""

    def hides_channel(self, channel: str) -> bool: ...

    def side_channel(self) -> str | None: ...

    def whispers_first(self) -> bool: ...


class Conversation:
    def __init__(
        self, shell: Shell, code: str, entry: Input, board: Callable[[], ChannelRules | None]
    ) -> None:
        self.picker: ClaimPicker | None = None
        self.history = ChatHistory(shell)
        self._shell, self._entry, self._board = shell, entry, board
        self._drafts = shell.drafts[code]
        # The channel being typed on. A hidden one is shown for as long as it stays chosen.
        self._chosen: str | None = None

    def start_section(self, title: str) -> None:
        """Divide the talk, and put away a whisper that was left in view."""
        if self.history.start_section(title) and not self.typing:
            self._chosen = None

    def lines(self) -> list[Text]:
        return self.history.lines(self._hides, self._retractable())

    def _hides(self, channel: str) -> bool:
        board = self._board()
        return board is not None and channel != self._chosen and board.hides_channel(channel)

    @property
    def claim_types(self) -> list[str]:
        """The types of claim in the room's running or last game."""
        room = self._shell.roster.room
        offer = self._shell.offer(room.game)
        return offer.claims if offer and room.game_id else []

    def _allowed(self) -> list[str]:
        state = self._shell.client.state
        return state.words.channels if state and state.words else [EVERYONE]

    def _channels(self) -> list[str]:
        """Return the channels on offer, the default first. They do not show who really has one."""
        board = self._board()
        side = board.side_channel() if board else None
        return list(dict.fromkeys([*self._allowed(), *([side] if side else [])]))

    def _is_decoy(self, channel: str) -> bool:
        return channel in self._channels() and channel not in self._allowed()

    def _roles(self) -> list[str]:
        state = self._shell.client.state
        return state.words.roles if state and state.words else []

    def _may_claim(self) -> bool:
        return bool(self.claim_types) and self._shell.roster.in_game

    def keys(self) -> list[Key]:
        keys = [key("t", "talk", self._start_typing)]
        if self._may_claim():
            keys.append(key("c", "claim", self._pick_claim))
        if self._retractable():  # the talk shows this key, under that line
            keys.append(Key("", "", {RETRACT_KEY: self._shell.client.retract}))
        if self._chosen:
            keys.append(Key("", "", {"esc": self.stop_typing}))
        return [*keys, key("k", "who said what" if self.claim_types else "chat", self._show_all)]

    def _whisper(self) -> str | None:
        """Return the side channel, while new lines and claims start there."""
        board = self._board()
        return board.side_channel() if board and board.whispers_first() else None

    def _default_channel(self) -> str | None:
        """Return the channel for a new line or claim. If there is none, say so."""
        if channels := self._channels():
            return self._whisper() or channels[0]
        self._shell.flash("you cannot speak just now")
        return None

    @property
    def typing(self) -> bool:
        return self._entry.display

    def _start_typing(self) -> None:
        carry_on = self._chosen in self._channels() and not self._whisper()
        channel = self._chosen if carry_on else self._default_channel()
        if channel:
            self._open_draft(channel)
            self._entry.display = True
            self._entry.screen.set_focus(self._entry)

    def _open_draft(self, channel: str) -> None:
        self._chosen, self._entry.value = channel, self._drafts.pop(channel, "")
        self._entry.action_end()

    def _keep_draft(self, channel: str, text: str) -> None:
        self._drafts[channel] = (
            f"{text} {self._drafts.get(channel, '')}" if self._drafts.get(channel) else text
        )

    def _next_channel(self) -> None:
        """Switch channels. Words meant for everyone come along, but a whisper's stay behind."""
        if (channels := self._channels()) and self._chosen:
            after = channels.index(self._chosen) + 1 if self._chosen in channels else 0
            channel = channels[after % len(channels)]
            comes_along = self._chosen == EVERYONE and not self._drafts.get(channel)
            self._keep_draft(channel if comes_along else self._chosen, self._entry.value)
            self._open_draft(channel)

    def stop_typing(self) -> None:
        """Hide the entry and any hidden channel. The draft is kept, for its own channel only."""
        if self._chosen:
            self._keep_draft(self._chosen, self._entry.value)
        self._chosen = None
        self._close_entry()

    def _close_entry(self) -> None:
        self._entry.clear()
        self._entry.display = False
        self._entry.screen.set_focus(None)

    def typing_keys(self) -> list[Key]:
        audience = "everyone" if self._chosen == EVERYONE else f"the {self._chosen} channel"
        others = set(self._channels()) - {self._chosen}
        return [
            Key("enter", f"say it to {isolated(audience)}", {}),  # the entry itself takes it
            key("esc", "keep it for later", self.stop_typing),
            Key("tab" if others else "", "other channel", {"tab": self._next_channel}),
        ]

    def submit(self, text: str) -> None:
        self._close_entry()
        if text.strip() and self._chosen:
            self._shell.attempt(self._say(text, self._chosen))

    async def _say(self, text: str, channel: str) -> None:
        """Send a line. An unsent one is a draft again."""
        try:
            await self._shell.client.request(
                "chat", text=text, to=channel, decoy=self._is_decoy(channel)
            )
        except PlayhallError as error:
            self._keep_draft(channel, text)
            self._shell.flash(f"not sent: {error}. Your line is kept under t")

    def _retractable(self) -> Chat | None:
        """Return this seat's latest line, if it is in view and what was heard can be taken back."""
        roster = self._shell.roster
        seat = roster.room.seat
        line = self.history.latest_of(seat) if seat is not None and roster.in_game else None
        if line is None or not line.heard:
            return None
        channel = line.to or EVERYONE
        return line if channel in self._channels() and not self._hides(channel) else None

    def _pick_claim(self) -> None:
        def done(claim: Claim | None) -> None:
            self.picker = None
            if claim and channel:
                self._chosen = channel if channel == self._whisper() else self._chosen
                fields = {"claim": claim, "to": channel, "decoy": self._is_decoy(channel)}
                self._shell.attempt(self._shell.client.request("chat", **fields))

        if channel := self._default_channel():
            self.picker = ClaimPicker(self._shell, self.claim_types, self._roles(), done)

    def _show_all(self) -> None:
        lines = self.lines()
        if self.claim_types:
            board = claim_board(self._shell.client.board, self._shell.roster, PAGE_WIDTH)
            lines += [Text(), Text("Who has claimed what", HEADING), *board]
        self._shell.push_screen(Page("The talk so far", lines, from_end=True))
