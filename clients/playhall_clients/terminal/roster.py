"""Who is in a room, and what to call them."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from playhall_clients.client import Client
from playhall_clients.terminal.text import BLUE, RED, listed
from playhall_protocol.base import printable, with_names
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import Occupant, Spectator


class Roster:
    def __init__(self, client: Client) -> None:
        if client.room is None:
            raise PlayhallError("you are no longer in the room")
        self.room = client.room
        self.me = client.welcome.player
        self.hosting = self.room.host == self.me
        self.running = self.room.status in ("playing", "paused")
        self.free = self.room.seats.count(None)
        self._names = seat_names(self.room.lineup)
        self.members: list[Spectator] = [*filter(None, self.room.seats), *self.room.spectators]

    @property
    def host_name(self) -> str:
        hosts = (member.name for member in self.members if member.player == self.room.host)
        return printable(next(hosts, "the host"))

    def name(self, seat: int) -> str:
        """The name at a seat of the running or last game."""
        return self._names[seat] if seat < len(self._names) else f"seat {seat + 1}"

    def fill(self, words: str) -> str:
        """The server's words with this table's names in them."""
        return fill_names(words, self._names)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def mark(self, seat: int) -> Text:
        return absence(self.room.seats[seat]) if self.running else Text()


def seat_names(lineup: Sequence[str]) -> list[str]:
    """Printable names, each numbered if another seat has it too."""
    return [
        printable(f"{name} #{seat + 1}" if lineup.count(name) > 1 else name)
        for seat, name in enumerate(lineup)
    ]


def fill_names(words: str, names: Sequence[str]) -> str:
    """Put names into the server's words, and make them safe to print."""
    return printable(with_names(words, names))


def absence(member: Spectator | None) -> Text:
    if isinstance(member, Occupant) and member.stand_in:
        return Text.assemble(("stand-in", BLUE))
    return Text() if member and member.connected else Text.assemble(("away", RED))
