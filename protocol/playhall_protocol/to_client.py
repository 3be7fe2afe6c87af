"""Every message that the server sends to a client."""

from typing import Annotated, Any, Generic, Literal

from pydantic import Field
from typing_extensions import TypeVar

from playhall_protocol.afterwards import PastGame
from playhall_protocol.base import GameData, Options, Result, Seconds, Wire, is_unset
from playhall_protocol.offers import BotOffer, GameOffer
from playhall_protocol.records import Record

Status = Literal["waiting", "playing", "paused", "finished"]

TableT = TypeVar("TableT", default=GameData)
PrivateT = TypeVar("PrivateT", default=GameData)
EventT = TypeVar("EventT", default=GameData)
MoveT = TypeVar("MoveT", default=GameData)


class Welcome(Wire):
    type: Literal["welcome"] = "welcome"
    player: str
    token: str
    room: str | None
    games: list[GameOffer]
    bots: list[BotOffer]
    limits: dict[str, int]
    url: str | None = Field(default=None, description="The address to give to friends, if known")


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


class Rooms(Wire):
    type: Literal["rooms"] = "rooms"
    rooms: list[RoomSummary]


class Spectator(Wire):
    player: str
    name: str
    bot: bool
    connected: bool


class Occupant(Spectator):
    stand_in: bool


class Room(Wire):
    type: Literal["room"] = "room"
    code: str
    game: str
    rules: Options
    clock: Seconds | None
    public: bool
    bot_chat: bool = Field(description="Built-in bots may say whom they suspect")
    status: Status
    game_id: str | None
    commitment: str
    host: str | None = Field(description="Null only when no one but workers' bots is left")
    seats: list[Occupant | None]
    spectators: list[Spectator]
    lineup: list[str] = Field(description="Names by seat in the running or last game")
    seat: int | None
    help: list[str] | None = Field(
        default=None, exclude_if=is_unset, description="With `words`: how to play at this table"
    )
    warnings: list[str] | None = Field(
        default=None, exclude_if=is_unset, description="With `words`: what is unwise about it"
    )


class Prompt(Wire, Generic[MoveT]):
    id: int
    moves: list[MoveT]
    ms_left: int | None


class Words(Wire):
    """A state in words. `{3}` stands for the name of seat 3."""

    table: list[str]
    private: list[str]
    events: list[str] = Field(description="One for each of the state's events; it may be empty")
    moves: list[str] = Field(description="One for each of the prompt's moves")
    ending: str | None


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
    result: Result | None
    words: Words | None = Field(default=None, exclude_if=is_unset)


AnyState = State[Any, Any, Any, Any]


class Chat(Wire):
    type: Literal["chat"] = "chat"
    name: str
    seat: int | None
    text: str


class Notice(Wire):
    """The room's own voice, for what everyone must be told: a seat changed hands, say."""

    type: Literal["notice"] = "notice"
    text: str


class Invite(Wire):
    type: Literal["invite"] = "invite"
    room: str
    kind: str
    ticket: str


class Analyse(Wire):
    """Asks a worker for its opinion of a finished game."""

    type: Literal["analyse"] = "analyse"
    game_id: str
    kind: str
    record: Record


class Games(Wire):
    type: Literal["games"] = "games"
    games: list[PastGame] = Field(description="Your own, newest first")
    more: bool


class Ok(Wire):
    type: Literal["ok"] = "ok"
    id: int


class Error(Wire):
    type: Literal["error"] = "error"
    id: int | None = Field(default=None, exclude_if=is_unset)
    code: str
    message: str


ToClient = Annotated[
    Welcome | Bots | Rooms | Room | State | Chat | Notice | Invite | Analyse | Games | Ok | Error,
    Field(discriminator="type"),
]
