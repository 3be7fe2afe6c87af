"""Messages that describe the server, its queues and its tournaments."""

from typing import Literal

from pydantic import Field

from playhall_protocol.base import Options, Seconds, Wire

TOURNAMENT_CODE_LENGTH = 6  # a room's has five, so that no code is both

Format = Literal["round_robin", "swiss", "knockout"]
TournamentStatus = Literal["waiting", "playing", "finished"]
TableStatus = Literal["playing", "finished", "walkover", "cancelled"]
EntrantStatus = Literal["in", "missing", "out", "left", "disqualified"]


class ServerInfo(Wire):
    name: str | None
    password: bool = Field(description="A new player needs one")
    url: str | None = Field(description="The address to give to friends, if known")


class StandingAnnouncement(Wire):
    text: str = Field(description="Empty while none stands")


class QueueSize(Wire):
    game: str
    seats: int
    waiting: int


class Queue(QueueSize):
    """The queue that you wait in. You count among `waiting`."""

    type: Literal["queue"] = "queue"
    fill_ms: int | None = Field(description="Until `fill_seek` works; null if no bot suits")


class TournamentStanding(Wire):
    player: str
    name: str
    points: float
    games: int = Field(description="Those played; a bye or a walkover is none")
    rank: int = Field(
        description="From 1; shared by players tied after every tie-break. The disqualified are "
        "listed last, and theirs is no place"
    )
    bot: bool
    kind: str | None = Field(description="If it is a built-in bot")
    wins: int
    byes: int
    tie_breaks: list[float] = Field(description="In the order of the tournament's `tie_breaks`")
    status: EntrantStatus = Field(description="`missing` after a no-show, until they reconnect")


class TournamentTable(Wire):
    round: int
    number: int = Field(description="From 1, within its round")
    status: TableStatus
    room: str | None = Field(description="While a game runs: join it to watch")
    players: list[str]
    names: list[str]
    points: list[float] = Field(description="For each of `players`, at this table so far")
    game_ids: list[str] = Field(description="Its finished games")
    forfeits: list[str] = Field(description="The players who forfeited a game here, or never came")
    advances: str | None = Field(description="In a knockout: the player who goes on")


class TieBreak(Wire):
    title: str
    about: str


class Tournament(Wire):
    type: Literal["tournament"] = "tournament"
    code: str
    status: TournamentStatus
    round: int = Field(description="From 1; 0 until it starts")
    standings: list[TournamentStanding] = Field(description="Every entrant, best first")
    tables: list[TournamentTable] = Field(description="This round's")
    byes: list[str] = Field(description="The players who sit this round out")
    title: str
    game: str
    game_title: str
    format: Format
    seats: int
    rules: Options
    clock: Seconds
    games: int = Field(description="A pairing")
    rounds: int = Field(description="Until it starts: as many as the present entrants would play")
    director: str
    director_name: str
    most_entrants: int
    scoring: str = Field(description="How points are earned, in words")
    tie_breaks: list[TieBreak]
    next_round_ms: int | None = Field(description="During the pause between two rounds")
    winner: str | None = Field(description="A player, once it has finished with one alone on top")
    first: list[str] = Field(description="Once it has finished, all who share first place")
    cancelled: bool
    late_entry: bool = Field(description="A newcomer may enter after the start, for the next round")
    outage: bool = Field(description="The next round waits, since most of its people are offline")
