"""What the server needs from a database."""

from typing import NamedTuple, Protocol

from playhall_protocol.errors import PlayhallError


class StoreError(PlayhallError):
    """The database cannot be used, for good or for now. A failed commit stored nothing."""


class Player(NamedTuple):
    id: str
    token_hash: str
    name: str
    bot: bool


class Append(NamedTuple):
    room: str
    position: int
    body: str


class Trim(NamedTuple):
    """Forget a room's entries before a position."""

    room: str
    before: int


class FinishedGame(NamedTuple):
    id: str
    game: str
    ended_ms: int
    record: str


Write = Player | Append | Trim | FinishedGame


class Store(Protocol):
    async def commit(self, writes: list[Write]) -> None:
        """Store all of these in order, or none."""

    async def logs(self) -> list[Append]:
        """Every open room's entries, by room and position."""

    async def player(self, token_hash: str) -> Player | None: ...

    async def record(self, game_id: str) -> str | None: ...

    async def close(self) -> None: ...
