"""Every message that the server sends to a client."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from playhall_protocol.afterwards import PastGame
from playhall_protocol.base import Options, Result, Rules, Seconds, Wire, is_unset
from playhall_protocol.games import Move, game_spec
from playhall_protocol.games.avalon import AvalonEvent, AvalonPrivate, AvalonTable
from playhall_protocol.games.duel import DuelPrivate, DuelTable, Round
from playhall_protocol.games.whot import WhotEvent, WhotPrivate, WhotTable
from playhall_protocol.offers import BotOffer
from playhall_protocol.records import Record

Status = Literal["waiting", "playing", "paused", "finished"]


class GameOffer(Wire):
    game: str
    min_seats: int
    max_seats: int
    rules_schema: dict[str, JsonValue]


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

    def typed_rules(self) -> Rules:
        return game_spec(self.game).rules.model_validate(self.rules, extra="ignore")


class Prompt(Wire):
    id: int
    moves: list[Move]
    ms_left: int | None


class BaseState(Wire):
    type: Literal["state"] = "state"
    seq: int
    seat: int | None
    full: bool
    prompt: Prompt | None
    result: Result | None


class WhotState(BaseState):
    game: Literal["whot"]
    table: WhotTable
    private: WhotPrivate | None
    events: list[WhotEvent]


class AvalonState(BaseState):
    game: Literal["avalon"]
    table: AvalonTable
    private: AvalonPrivate | None
    events: list[AvalonEvent]


class DuelState(BaseState):
    game: Literal["rps", "oracle"]
    table: DuelTable
    private: DuelPrivate | None
    events: list[Round]


State = WhotState | AvalonState | DuelState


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
    Welcome
    | Bots
    | Rooms
    | Room
    | Annotated[State, Field(discriminator="game")]
    | Chat
    | Notice
    | Invite
    | Analyse
    | Games
    | Ok
    | Error,
    Field(discriminator="type"),
]
