"""Who is in a room, and what to call them."""

from collections.abc import Iterable

from rich.text import Text

from playhall_clients.client import Client
from playhall_clients.terminal.ink import BLUE, RED, listed
from playhall_protocol.base import printable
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
        self.members: list[Spectator] = [*filter(None, self.room.seats), *self.room.spectators]

    @property
    def host_name(self) -> str:
        hosts = (member.name for member in self.members if member.player == self.room.host)
        return printable(next(hosts, "the host"))

    def name(self, seat: int) -> str:
        """The name at a seat of the running or last game, numbered if another has it too."""
        lineup = self.room.lineup
        if seat >= len(lineup):
            return f"seat {seat + 1}"
        name = printable(lineup[seat])
        return f"{name} #{seat + 1}" if lineup.count(lineup[seat]) > 1 else name

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def mark(self, seat: int) -> Text:
        return absence(self.room.seats[seat]) if self.running else Text()


def absence(member: Spectator | None) -> Text:
    if isinstance(member, Occupant) and member.stand_in:
        return Text.assemble(("stand-in", BLUE))
    return Text() if member and member.connected else Text.assemble(("away", RED))
