"""A client's connection, as the rest of the server sees it."""

from abc import ABC, abstractmethod

from playhall_protocol.codec import Encoding
from playhall_server.storage.writes import Player

CLOSE_POLICY = 1008
CLOSE_RESTART = 1012


class Peer(ABC):
    remote = False  # it is a worker of another node

    def __init__(self, address: str | None) -> None:
        self.address = address  # None if no limit by address applies to it
        self.encoding: Encoding = "json"
        self.player: Player | None = None  # set by hello
        self.login = ""  # its player and slot, which is what a room's member is tied to
        self.words = False  # whether it asked for rooms and states in words too
        self.ready_check = False  # whether it takes part in ready checks
        self.is_screen = False  # it is a shared screen, which has no player
        self.showing: str | None = None  # the code of the room that it shows
        self.closing = False  # set by close; its later requests are ignored

    def exempt(self) -> None:
        """Stop counting it against its address, since a worker seats any number of bots."""
        self.address = None

    @abstractmethod
    def write(self, frame: bytes, encoding: Encoding) -> None:
        """Send a frame without waiting. Does nothing once the connection has closed."""

    @abstractmethod
    def close(self, code: int, reason: str) -> None:
        """Close on the loop's next turn, so that answers due in this one still go out."""
