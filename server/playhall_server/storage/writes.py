"""The changes that a store can be asked to commit. Most are simply a table's row."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from playhall_server.storage.ratings import RatedGame


class Transaction(Protocol):
    """An open transaction of either database, in which writes are applied."""

    async def fetch(self, query: str, /, *values: object) -> Sequence[Any]: ...

    async def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> None: ...


class Player(NamedTuple):
    id: str
    token_hash: str
    name: str
    bot: bool


class Renamed(NamedTuple):
    player: str
    name: str


class Revoked(NamedTuple):
    player: str
    token_hash: str  # the new one


class Banned(NamedTuple):
    player: str
    on: bool


class Announced(NamedTuple):
    text: str  # empty to take the announcement down


class IdleSince(NamedTuple):
    player: str
    day: int | None  # since the epoch; None once they are back


class AppendEntry(NamedTuple):
    room: str
    position: int
    body: str


class AppendMove(NamedTuple):
    """Appends a move to a log. Erasure never rewrites one, so SQLite may batch it elsewhere."""

    room: str
    position: int
    body: str


class RewriteEntry(NamedTuple):
    """A new text for one entry."""

    room: str
    position: int
    body: str


class TrimLog(NamedTuple):
    """Deletes a room's entries before a position."""

    room: str
    before: int


class FinishedGame(NamedTuple):
    id: str
    game: str
    ended_ms: int
    record: str


class HistoryRow(NamedTuple):
    """A row of one player's history."""

    player: str
    ended_ms: int
    game_id: str
    summary: str


class StoredAnalysis(NamedTuple):
    game_id: str
    body: str


class RoomRegistered(NamedTuple):
    """A room's row in the directory that a cluster's nodes share."""

    room: str
    owner: int
    listing: str | None  # if it is public
    running: bool
    logins: list[str]


class RoomDeregistered(NamedTuple):
    room: str


class Seek(NamedTuple):
    login: str
    player: str
    game: str
    seats: int
    rating: float
    since: float


class SeekEnded(NamedTuple):
    login: str


class SavedTournament(NamedTuple):
    code: str
    director: str
    title: str
    ended_ms: int | None
    body: str


class Followed(NamedTuple):
    """A login follows a tournament, so any node can route it to the club's node."""

    login: str
    tournament: str


class Unfollowed(NamedTuple):
    login: str
    tournament: str


class Erasure(NamedTuple):
    """Deletes a player, and notes that their name has yet to leave their games and rooms."""

    player: str
    at_ms: int


class EraseFromGames(NamedTuple):
    """Takes an erased player's name out of a few more games."""

    player: str


class ErasureFinished(NamedTuple):
    player: str


class PruneGames(NamedTuple):
    """Deletes a few more of the games and tournaments that ended before a time."""

    before_ms: int


class PlayerPruned(NamedTuple):
    player: str


Write = (
    Player
    | Renamed
    | Revoked
    | Banned
    | Announced
    | IdleSince
    | AppendEntry
    | AppendMove
    | RewriteEntry
    | TrimLog
    | FinishedGame
    | HistoryRow
    | RatedGame
    | StoredAnalysis
    | RoomRegistered
    | RoomDeregistered
    | Seek
    | SeekEnded
    | SavedTournament
    | Followed
    | Unfollowed
    | Erasure
    | EraseFromGames
    | ErasureFinished
    | PruneGames
    | PlayerPruned
)
