"""The members of a room, and how their names are shown."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from rich.cells import cell_len, chop_cells
from rich.text import Text

from playhall_clients.client import Client
from playhall_clients.terminal.ui.text import BLUE, GREY, RED, counted, isolated, listed, plain
from playhall_protocol.base import printable, with_names
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import Occupant, Spectator

HEAD_LETTERS = 3  # kept from the start of a long name whose middle is left out
NAMED_IN_BANNER = 3
FULL_TALLY_SEATS = 6  # at a larger table, those who have won nothing are not listed


class Roster:
    """A snapshot of the client's room, from this player's point of view."""

    def __init__(self, client: Client) -> None:
        if client.room is None:
            raise PlayhallError("you are no longer in the room")
        self.room = client.room
        self.me = client.welcome.player
        self.hosting = self.room.host == self.me
        self.running = self.room.status in ("playing", "paused")
        self.in_game = self.running and self.room.seat is not None
        self.seat_count = len(self.room.lineup)  # of the running or last game
        self.free = self.room.seats.count(None)
        self._names = seat_names(self.room.lineup)
        self.members: list[Spectator] = [*filter(None, self.room.seats), *self.room.spectators]

    @property
    def host_name(self) -> str:
        hosts = (member.name for member in self.members if member.player == self.room.host)
        return isolated(next(hosts, "the host"))

    @property
    def may_ask_for_rematch(self) -> bool:
        """Whether this is a full table of strangers between games, and the player has not asked."""
        asked, seated = self.room.rematch, self.room.seat is not None
        return (
            asked is not None
            and self.me not in asked
            and seated
            and not (self.running or self.free)
        )

    @property
    def may_ask_for_seat(self) -> bool:
        watching = self.running and self.room.seat is None
        asked = self.me in self.room.want_seats
        return watching and self.room.host is not None and not (self.hosting or asked)

    @property
    def unready(self) -> bool:
        """Whether the ready check is waiting for this player."""
        return self.room.seat in self.room.unready

    @property
    def bot_gives_way(self) -> bool:
        """Whether the table has a bot that may give up its seat for a person, between games."""
        hosted = self.room.paced and self.room.host is not None
        return hosted and any(who and who.kind for who in self.room.seats)

    @property
    def offline_seats(self) -> list[int]:
        """The seats whose owners are not connected, and which no stand-in plays."""
        seats = enumerate(self.room.seats)
        return [at for at, who in seats if who and not (who.connected or who.stand_in)]

    @property
    def alone(self) -> bool:
        """Whether everyone else in the room is a bot that the server seated."""
        return all(member.kind or member.player == self.me for member in self.members)

    @property
    def has_stand_in(self) -> bool:
        return any(who and who.player == self.me and who.stand_in for who in self.room.seats)

    def name(self, seat: int) -> str:
        """Return the name at a seat of the running or last game."""
        return self._names[seat] if seat < len(self._names) else f"seat {seat + 1}"

    def fill(self, words: str) -> str:
        """Return the server's words with this table's names in place of the placeholders."""
        return fill_names(words, self._names)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def waiting_names(self, waiting: Sequence[int]) -> str:
        """List the other players who have yet to move, briefly enough for the banner."""
        seats = [seat for seat in waiting if seat != self.room.seat]
        if len(seats) > NAMED_IN_BANNER + 1:
            names = map(self.name, seats[:NAMED_IN_BANNER])
            return listed([*names, f"{len(seats) - NAMED_IN_BANNER} more"])
        return self.names(seats) if seats else "the others"

    def short_name(self, seat: int, width: int) -> str:
        return isolated(shortened(self.room.lineup[seat], self.room.lineup, width))

    def tag(self, seat: int) -> Text:
        """Return a seat's tag: "you", "bot", "stand-in", "away" or nothing."""
        name = self.room.lineup[seat]
        who = next((member for member in self.members if member.name == name), None)
        if self.running and (away := absence_label(who)):
            return away
        return Text("you" if who and who.player == self.me else "bot" * bool(who and who.bot), GREY)

    def label(self, seat: int, width: int) -> Text:
        """Return a seat's name and tag, in at most `width` cells."""
        tag = self.tag(seat)
        name = self.short_name(seat, width - (tag.cell_len + 1 if tag else 0))
        style = f"bold {BLUE}" if seat == self.room.seat else ""
        return Text(" ").join(filter(None, [Text(name, style), tag]))

    def tally(self) -> list[Text]:
        """Return the wins in this room, most first, or nothing before the first game."""
        wins = self.room.wins
        if not self.room.played:
            return []
        players = [who for who in self.members if who in self.room.seats or who.player in wins]
        scores = (
            Text.assemble(
                plain(who.name), (" (bot)" * who.bot, GREY), f" {wins.get(who.player, 0)}"
            )
            for who in sorted(players, key=lambda who: -wins.get(who.player, 0))
            if who.player in wins or len(players) <= FULL_TALLY_SEATS
        )
        draws = f", with {counted(self.room.drawn, 'draw')}" if self.room.drawn else ""
        heading = f"Wins in {counted(self.room.played, 'game')}{draws}  "
        return [Text.assemble((heading, GREY), Text(", ").join(scores))]


def shortened(name: str, names: Sequence[str], width: int) -> str:
    """Cut a name to fit. If another name starts the same way, keep the part that differs."""
    if cell_len(name) <= width:
        return name
    shared = max((_shared_start(name, other) for other in names if other != name), default=0)
    if cell_len(name[: shared + 1]) < width:
        return chop_cells(name, width - 1)[0] + "…"
    head = chop_cells(name, HEAD_LETTERS)[0] + "…"
    room = max(2, width - cell_len(head))
    return head + chop_cells(name[min(shared, len(name) - room) :], room)[0]


def _shared_start(one: str, other: str) -> int:
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])


def seat_names(lineup: Sequence[str]) -> list[str]:
    """Return printable names, adding the seat's number to any that are the same."""
    return [
        isolated(f"{name} #{seat + 1}" if lineup.count(name) > 1 else name)
        for seat, name in enumerate(lineup)
    ]


def fill_names(words: str, names: Sequence[str]) -> str:
    """Make the server's words safe to print, and put in the names from `seat_names`."""
    return with_names(printable(words), names)


def absence_label(member: Spectator | None) -> Text:
    if isinstance(member, Occupant) and member.stand_in:
        return Text.assemble(("stand-in", BLUE))
    return Text() if member and member.connected else Text.assemble(("away", RED))
