"""Every message that the server sends to a client."""

from operator import not_
from typing import Annotated, Any, Generic, Literal

from pydantic import Field
from typing_extensions import TypeVar

from playhall_protocol.admin import Report
from playhall_protocol.base import DecodedResult, GameData, Options, Seconds, Wire, is_unset
from playhall_protocol.club import Queue, Tournament
from playhall_protocol.finished_games import PastGame
from playhall_protocol.free_text import TypedField
from playhall_protocol.layout import ShownLayout
from playhall_protocol.offers import BotOffer, GameOffer
from playhall_protocol.outcome import Outcome, OutcomeWords
from playhall_protocol.records import Record
from playhall_protocol.talk import BoardClaim, BoardRow, Chat, Retracted

Status = Literal["waiting", "playing", "paused", "finished"]

TableT = TypeVar("TableT", default=GameData)
PrivateT = TypeVar("PrivateT", default=GameData)
EventT = TypeVar("EventT", default=GameData)
MoveT = TypeVar("MoveT", default=GameData)


class Welcome(Wire):
    type: Literal["welcome"] = "welcome"
    player: str
    name: str
    token: str
    room: str | None
    games: list[GameOffer]
    bots: list[BotOffer]
    limits: dict[str, int]
    url: str | None = Field(default=None, description="The address to give to friends, if known")
    server_name: str | None = None
    tournament: str | None = Field(
        default=None, description="The code of a tournament that you are in"
    )
    seeking: bool = Field(default=False, description="You wait in a queue, and `queue` follows")


class Showing(Wire):
    """What a shared screen gets in place of `welcome`."""

    type: Literal["showing"] = "showing"
    room: str | None
    key: str | None = Field(description="For the next `show`, in case the room is locked by then")
    games: list[GameOffer]
    url: str | None = Field(description="The address to give to friends, if known")
    server_name: str | None


class Renamed(Wire):
    """You have a new name, given on this connection or another."""

    type: Literal["renamed"] = "renamed"
    name: str


class Bots(Wire):
    """The bots on offer have changed since `welcome`."""

    type: Literal["bots"] = "bots"
    bots: list[BotOffer]


class RoomSummary(Wire):
    code: str
    game: str
    status: Status
    seats: int
    free: int


class Invitation(RoomSummary):
    """What anyone who has a room's code may see before joining it."""

    title: str
    host: str | None = Field(description="The host's name")
    locked: bool
    bot_seats: int = Field(
        default=0, exclude_if=not_, description="The seats that bots would give up for people"
    )


class Rooms(Wire):
    type: Literal["rooms"] = "rooms"
    rooms: list[RoomSummary]


class Spectator(Wire):
    player: str
    name: str
    bot: bool
    connected: bool
    muted: bool = False
    kind: str | None = Field(default=None, description="The kind of bot, if a worker seated it")


class Occupant(Spectator):
    stand_in: bool


class Room(Wire):
    type: Literal["room"] = "room"
    code: str
    game: str
    rules: Options
    clock: Seconds | None
    public: bool
    bot_chat: bool = Field(description="Bots may talk without being asked")
    paced: bool = False
    locked: bool = False
    status: Status
    game_id: str | None
    commitment: str
    host: str | None = Field(
        description="Null in a tournament, among strangers, or if only bots are left"
    )
    seats: list[Occupant | None]
    spectators: list[Spectator]
    lineup: list[str] = Field(description="Names by seat in the running or last game")
    wins: dict[str, int] = Field(
        default={}, description="Wins at this game in this room, by player"
    )
    played: int = Field(default=0, description="The number of games that `wins` counts")
    drawn: int = Field(default=0, description="How many of those games were draws")
    seat: int | None
    want_seats: list[str] = Field(
        default=[], exclude_if=not_, description="The spectators who have asked for a seat"
    )
    screens: int = Field(default=0, exclude_if=not_, description="The shared screens that show it")
    unready: list[int] = Field(
        default=[], exclude_if=not_, description="The seats that the ready check waits for"
    )
    tournament: str | None = Field(
        default=None,
        exclude_if=is_unset,
        description="The tournament's code, if the room is in one",
    )
    rematch: list[str] | None = Field(
        default=None,
        exclude_if=is_unset,
        description="Only at a table of strangers: the players who have asked for another game",
    )
    help: list[str] | None = Field(
        default=None, exclude_if=is_unset, description="With `words`: how to play at this table"
    )
    warnings: list[str] | None = Field(
        default=None, exclude_if=is_unset, description="With `words`: warnings about its rules"
    )


class Prompt(Wire, Generic[MoveT]):
    id: int
    moves: list[MoveT]
    ms_left: int | None
    wait_ms: int = Field(
        default=0, exclude_if=not_, description="In a paced room: the time until its clock starts"
    )
    typed: list[TypedField] = Field(
        default=[], exclude_if=not_, description="The fields of `moves` that take your own text"
    )


class Assist(Wire):
    """A move that the clock or a stand-in made."""

    at: int = Field(description="The number of this game's events before it")
    seat: int | None = Field(description="Null where who moved is a secret")
    text: str


class Words(Wire):
    """A state described in words. `{3}` stands for the name of seat 3."""

    table: list[str]
    private: list[str]
    events: list[str] = Field(description="One for each of the state's events; it may be empty")
    calls: list[str] = Field(
        default=[], description="For each event, what must be said aloud of it; it may be empty"
    )
    phase_call: str = Field(default="", exclude_if=not_, description="To say aloud when it changes")
    moves: list[str] = Field(description="One for each of the prompt's moves")
    ending: str | None
    outcome: OutcomeWords | None = Field(default=None, exclude_if=is_unset)
    ms: list[int] = Field(description="How long to show each of the state's events")
    ms_left: int | None = Field(description="The time left on any seat's running clock")
    assisted: list[Assist] = Field(description="For the last move, or for all if the state is full")
    channels: list[str] = Field(description="Where you may speak now, the default first")
    roles: list[str] = Field(description="The roles that may be claimed")
    secret_roles: bool = Field(
        default=False, exclude_if=not_, description="If so, show `private` only on request"
    )
    layout: ShownLayout | None = Field(
        default=None, exclude_if=is_unset, description="To draw in place of `table` and `private`"
    )


class State(Wire, Generic[TableT, PrivateT, EventT, MoveT]):
    """A game as one member of its room sees it. Each game has its own types for the parts."""

    type: Literal["state"] = "state"
    game: str
    seq: int
    seat: int | None
    table: TableT
    private: PrivateT | None
    events: list[EventT]
    full: bool
    prompt: Prompt[MoveT] | None
    result: DecodedResult | None
    outcome: Outcome | None = Field(
        default=None, exclude_if=is_unset, description="Once a room's game has ended"
    )
    words: Words | None = Field(default=None, exclude_if=is_unset)


AnyState = State[Any, Any, Any, Any]


class PastNotice(Wire):
    text: str
    after: int = Field(description="The number of `lines` before it")


class ChatLog(Wire):
    """The room's latest lines that you may hear, oldest first."""

    type: Literal["chat_log"] = "chat_log"
    lines: list[Chat]
    board: list[BoardClaim] = Field(
        default=[], exclude_if=not_, description="With `words`: the game's whole claim board"
    )
    notices: list[PastNotice] = Field(
        default=[], exclude_if=not_, description="With `words`: the room's latest notices"
    )


class Notice(Wire):
    """A message from the server to a whole room, such as that a seat has changed hands."""

    type: Literal["notice"] = "notice"
    text: str
    announcement: bool = Field(
        default=False,
        exclude_if=is_unset,
        description="The operator sent it to everybody. With no text, it takes the last one down",
    )


class Invite(Wire):
    type: Literal["invite"] = "invite"
    room: str
    kind: str
    ticket: str


class Analyse(Wire):
    """A request that a worker analyse a finished game."""

    type: Literal["analyse"] = "analyse"
    game_id: str
    kind: str
    record: Record


class Games(Wire):
    type: Literal["games"] = "games"
    games: list[PastGame] = Field(description="Your finished games, newest first")
    more: bool


class Records(Wire):
    """One page of a download of a player's records."""

    type: Literal["records"] = "records"
    lines: list[str] = Field(description="One record each, as lines of a .jsonl file")
    next: str | None = Field(description="The `after` of the next page; null on the last")


class Ok(Wire):
    type: Literal["ok"] = "ok"
    id: int


class Error(Wire):
    type: Literal["error"] = "error"
    id: int | None = Field(default=None, exclude_if=is_unset)
    code: str
    message: str


ToClient = Annotated[
    Welcome
    | Showing
    | Renamed
    | Bots
    | Rooms
    | Room
    | State
    | Chat
    | ChatLog
    | Retracted
    | BoardRow
    | Notice
    | Invite
    | Analyse
    | Games
    | Records
    | Queue
    | Tournament
    | Report
    | Ok
    | Error,
    Field(discriminator="type"),
]
