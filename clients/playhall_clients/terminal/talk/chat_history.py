"""A room's chat as one member sees it: its lines, what was heard in them, and dividers."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from operator import itemgetter

from rich.text import Text

from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.text import BLUE, GOLD, GREY, KEY, RED, plain
from playhall_protocol.talk import EVERYONE, Chat, Retracted
from playhall_protocol.to_client import ChatLog, Notice

KEPT_LINES = 1000
SECTION = ""  # the channel of a divider that starts a section of a game
RETRACT_KEY = "z"


@dataclass
class _ChatItem:
    channel: str
    rows: list[Text]
    chat: Chat | None = None


class ChatHistory:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._entries: deque[_ChatItem] = deque(maxlen=KEPT_LINES)
        self.hidden_players: set[str] = set()  # whose lines this screen leaves out
        self._section_title = ""
        self._game_id: str | None = None  # of the game that the latest lines belong to

    def receive(self, message: Chat | ChatLog | Retracted | Notice) -> None:
        match message:
            case ChatLog():
                self._entries.clear()
                self._section_title, self._game_id = "", None
                placed: list[tuple[int, Chat | Notice]]
                placed = [(one.after, Notice(text=one.text)) for one in message.notices]
                placed += enumerate(message.lines)
                for _, line in sorted(placed, key=itemgetter(0)):
                    self.receive(line)
            case Notice():
                label = Text("Announcement: " * message.announcement, KEY)
                self._entries.append(
                    _ChatItem(EVERYONE, [label + plain(message.text, f"italic {GOLD}")])
                )
            case Retracted():
                for entry in reversed(self._entries):
                    if entry.chat and entry.chat.heard and entry.chat.withdrawn() == message.line:
                        entry.chat, entry.rows = message.line, self._rows(message.line)
                        break
            case Chat():
                self.start_game(message.game_id)
                self._entries.append(
                    _ChatItem(message.to or EVERYONE, self._rows(message), message)
                )

    def start_game(self, game_id: str | None) -> None:
        """Add a divider if need be, so that the last game's talk is not taken for this one's."""
        if game_id and game_id != self._game_id:
            if self._game_id and any(entry.chat for entry in self._entries):
                self._entries.append(_ChatItem(EVERYONE, [_divider("New game")]))
            self._game_id, self._section_title = game_id, ""

    def start_section(self, title: str) -> bool:
        """Add a divider if a section such as "Day 2" has just begun, and return whether one has."""
        if not title or title == self._section_title:
            return False
        self._section_title = title
        self._entries.append(_ChatItem(SECTION, [_divider(title)]))
        return True

    def latest_of(self, seat: int) -> Chat | None:
        """Return a seat's latest line in the latest game."""
        said = (entry.chat for entry in reversed(self._entries) if entry.chat)
        return next((one for one in said if (one.seat, one.game_id) == (seat, self._game_id)), None)

    def lines(self, hides: Callable[[str], bool], retractable: Chat | None) -> list[Text]:
        """Return the lines of the channels not hidden, without the dividers of empty sections."""
        shown = [
            entry for entry in self._entries if not (hides(entry.channel) or self._is_hidden(entry))
        ]
        lines: list[Text] = []
        for entry, after in zip_longest(shown, shown[1:]):
            if not (after and entry.channel == after.channel == SECTION):
                lines += entry.rows
            if retractable and entry.chat is retractable:
                lines.append(Text.assemble("  ", (RETRACT_KEY, KEY), (" takes that back", GREY)))
        return lines

    def _is_hidden(self, entry: _ChatItem) -> bool:
        return entry.chat is not None and entry.chat.player in self.hidden_players

    def _rows(self, chat: Chat) -> list[Text]:
        roster = self._shell.roster
        bot = any(who.bot and who.player == chat.player for who in roster.members)
        note = " (bot)" if bot else " (watching)" if chat.seat is None else ""
        line = Text.assemble(
            plain(f"[{chat.to}] ", RED) if chat.to else "",
            plain(chat.name, f"bold {BLUE}"),
            (f"{note}: ", GREY),
            plain(chat.text),
        )
        if chat.retracted:
            return [line, Text("  ↳ Not meant as a claim", GREY)]
        if chat.heard and chat.game_id == roster.room.game_id:  # another game had other seats
            return [line, Text(f"  ↳ Heard: {roster.fill(' '.join(chat.heard_words))}", GREY)]
        return [line]


def _divider(title: str) -> Text:
    return Text(f"── {title} ──", GREY)
