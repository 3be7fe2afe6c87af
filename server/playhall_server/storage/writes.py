"""The changes that a store can be asked to commit. Most are simply a table's row."""

from typing import NamedTuple

from playhall_server.storage.ratings import Outcome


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


class Played(NamedTuple):
    """A line of one player's history."""

    player: str
    ended_ms: int
    game_id: str
    summary: str


class StoredAnalysis(NamedTuple):
    game_id: str
    body: str


class Registered(NamedTuple):
    """What other nodes need to know of a room."""

    room: str
    owner: int
    listing: str | None  # if it is public
    running: bool
    logins: list[str]


class Deregistered(NamedTuple):
    room: str


Write = (
    Player
    | Append
    | Trim
    | FinishedGame
    | Played
    | Outcome
    | StoredAnalysis
    | Registered
    | Deregistered
)
