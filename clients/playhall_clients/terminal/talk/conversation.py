"""A room's chat as one member sees it, and sending that member's lines and claims."""

from collections import deque
from collections.abc import Callable
from itertools import zip_longest

from rich.text import Text
from textual.widgets import Input

from playhall_clients.terminal.shell import DialogCancelled, Shell
from playhall_clients.terminal.talk.claim_picker import ClaimPicker
from playhall_clients.terminal.talk.claims import claim_board, claim_words
from playhall_clients.terminal.talk.typed_claims import read_claim
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH, Item, Page
from playhall_clients.terminal.ui.text import BLUE, GOLD, GREY, HEADING, KEY, RED, isolated, plain
from playhall_clients.terminal.view import Key, key
from playhall_protocol.errors import PlayhallError
from playhall_protocol.talk import EVERYONE, Chat, Claim
from playhall_protocol.to_client import ChatLog, Notice

KEPT_LINES = 1000
DIVIDER = ""  # the channel of a line that starts a section


class Conversation:
    def __init__(self, shell: Shell, entry: Input, hides: Callable[[str], bool]) -> None:
        self.picker: ClaimPicker | None = None
        self._channel = EVERYONE  # the draft's; if it changed by itself, a secret could leak
        self._shell, self._entry, self._hides_channel = shell, entry, hides
        self._lines: deque[tuple[str, Text]] = deque(maxlen=KEPT_LINES)  # with their channels
        self._section_title = ""

    def receive(self, message: Chat | ChatLog | Notice) -> None:
        if isinstance(message, ChatLog):
            self._lines.clear()
            self._section_title = ""
            for line in message.lines:
                self.receive(line)
        elif isinstance(message, Notice):
            label = Text("Announcement: " * message.announcement, KEY)
            self._lines.append((EVERYONE, label + plain(message.text, f"italic {GOLD}")))
        else:
            self._lines.append((message.to or EVERYONE, self._line(message)))

    def start_section(self, title: str) -> None:
        """Add a divider, so that the last day's talk is not taken for today's."""
        if title and title != self._section_title:
            self._section_title = title
            self._lines.append((DIVIDER, Text(f"── {title} ──", GREY)))

    def _line(self, chat: Chat) -> Text:
        bot = any(who.bot and who.player == chat.player for who in self._shell.roster.members)
        note = " (bot)" if bot else " (watching)" if chat.seat is None else ""
        return Text.assemble(
            plain(f"[{chat.to}] ", RED) if chat.to else "",
            plain(chat.name, f"bold {BLUE}"),
            (f"{note}: ", GREY),
            plain(chat.text),
        )

    def lines(self) -> list[Text]:
        """Return the lines that may be shown, without the dividers of empty sections."""
        shown = [
            (channel, line) for channel, line in self._lines if not self._hides_channel(channel)
        ]
        following = [channel for channel, _ in shown[1:]]
        return [
            line
            for (channel, line), after in zip_longest(shown, following)
            if not channel == after == DIVIDER
        ]

    @property
    def claim_types(self) -> list[str]:
        """The types of claim in the room's running or last game."""
        room = self._shell.roster.room
        offer = self._shell.offer(room.game)
        return offer.claims if offer and room.game_id else []

    def _channels(self) -> list[str]:
        state = self._shell.client.state
        allowed = state.words.channels if state and state.words else [EVERYONE]
        return [channel for channel in allowed if not self._hides_channel(channel)]

    def _roles(self) -> list[str]:
        state = self._shell.client.state
        return state.words.roles if state and state.words else []

    def _may_claim(self) -> bool:
        return bool(self.claim_types) and self._shell.roster.in_game

    def keys(self) -> list[Key]:
        keys = [key("t", "talk", self._start_typing)]
        if self._may_claim():
            keys.append(key("c", "claim", self._pick_claim))
        return [*keys, key("k", "who said what" if self.claim_types else "chat", self._show_all)]

    def _default_channel(self) -> str | None:
        """Return the channel for a new line or claim. If there is none, say so."""
        if channels := self._channels():
            return channels[0]
        self._shell.flash("you cannot speak just now")
        return None

    def _next_channel(self) -> None:
        if channels := self._channels():
            after = channels.index(self._channel) + 1 if self._channel in channels else 0
            self._channel = channels[after % len(channels)]

    @property
    def typing(self) -> bool:
        return self._entry.display

    def _start_typing(self) -> None:
        channel = self._channel if self._entry.value else self._default_channel()
        if channel:
            self._channel = channel
            self._entry.display = True
            self._entry.screen.set_focus(self._entry)

    def stop_typing(self) -> None:
        """Hide the entry, which keeps its draft."""
        self._entry.display = False
        self._entry.screen.set_focus(None)

    def typing_keys(self) -> list[Key]:
        audience = "everyone" if self._channel == EVERYONE else f"the {self._channel} channel"
        others = set(self._channels()) - {self._channel}
        return [
            Key("enter", f"say it to {isolated(audience)}", {}),  # the entry itself takes it
            key("esc", "keep it for later", self.stop_typing),
            Key("tab" if others else "", "other channel", {"tab": self._next_channel}),
        ]

    def submit(self, text: str) -> None:
        self.stop_typing()
        self._entry.clear()
        if text.strip():
            self._shell.attempt(self._say(text))

    async def _say(self, text: str) -> None:
        """Send a line, with its claim if the player agrees. An unsent line is a draft again."""
        try:
            claim = await self._confirmed_claim(text)
            await self._shell.client.chat(text, claim=claim, to=self._channel)
        except (DialogCancelled, PlayhallError) as error:
            self._entry.value = f"{text} {self._entry.value}".strip()
            self._entry.action_end()
            if isinstance(error, PlayhallError):
                self._shell.flash(f"not sent: {error}. Your line is kept under t")

    async def _confirmed_claim(self, text: str) -> Claim | None:
        """Return the claim that a typed line makes, if the player wants it sent as one."""
        roster = self._shell.roster
        seat = roster.room.seat
        if seat is None or not self._may_claim():
            return None
        claim = read_claim(text, roster.room.lineup, self._roles(), seat)
        if claim is None or claim.type not in self.claim_types:
            return None
        meaning = f"{roster.name(seat)} {claim_words(claim, roster)}"
        choices = [
            Item(True, f"As a claim: {meaning}", "It goes on the board, and bots weigh it."),
            Item(False, "Just as talk"),
        ]
        return claim if await self._shell.choose("How should this be sent?", choices) else None

    def _pick_claim(self) -> None:
        def done(claim: Claim | None) -> None:
            self.picker = None
            if claim:
                self._shell.attempt(self._shell.client.chat(claim=claim, to=channel))

        if channel := self._default_channel():
            self.picker = ClaimPicker(self._shell, self.claim_types, self._roles(), done)

    def _show_all(self) -> None:
        lines = self.lines()
        if self.claim_types:
            board = claim_board(self._shell.client.talk, self._shell.roster, PAGE_WIDTH)
            lines += [Text(), Text("Who has claimed what", HEADING), *board]
        self._shell.push_screen(Page("The talk so far", lines, from_end=True))
