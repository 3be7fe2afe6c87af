"""Every request that a client sends to the server."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, JsonValue, WithJsonSchema, model_validator

from playhall_protocol.admin import AdminCommand
from playhall_protocol.base import (
    MAX_SEATS,
    Int,
    Items,
    Line,
    Name,
    Options,
    Seat,
    Seconds,
    Secret,
    Wire,
    Word,
    printable,
)
from playhall_protocol.club import Format
from playhall_protocol.finished_games import Analysis
from playhall_protocol.offers import MAX_OFFERS, BotOffer, TablePatterns
from playhall_protocol.talk import Claim

Slot = Annotated[Word, AfterValidator(printable)]
OtherPlayers = Annotated[
    list[Word], Field(max_length=16, description="Others in this browser, whose bans hold for you")
]


class Request(Wire):
    model_config = ConfigDict(extra="forbid")

    id: Int | None = Field(default=None, description="Asks for exactly one ok or error")


class Hello(Request):
    type: Literal["hello"] = "hello"
    protocol: Int
    name: Name | None = Field(default=None, description="With a token, leave it out to keep yours")
    token: Secret | None = None
    slot: Slot = ""
    bot: bool = False
    words: bool = Field(default=False, description="Add words to each `room` and `state`")
    ready_check: bool = Field(default=False, description="You send `ready` once a role is seen")
    password: Secret | None = Field(default=None, description="For a new player, if one is set")

    @model_validator(mode="after")
    def _require_name_or_token(self) -> Self:
        if self.name is None and self.token is None:
            raise ValueError("name is missing")
        return self


class Rename(Request):
    type: Literal["rename"] = "rename"
    name: Name


class ListRooms(Request):
    type: Literal["list_rooms"] = "list_rooms"


class NewRoom(Request):
    game: Word
    seats: Int
    rules: Options | None = None
    clock: Seconds | None = None


class Create(NewRoom):
    """A `clock` that is left out takes the game's default; null means no clock."""

    type: Literal["create"] = "create"
    public: bool = False
    bot_chat: bool = False
    paced: bool = Field(default=False, description="Clocks and bots wait while events are shown")
    watch: bool = False


class Join(Request):
    type: Literal["join"] = "join"
    room: str = Field(max_length=512, description="Its code, or its link")
    watch: bool = False
    ticket: Secret | None = None
    also: OtherPlayers = Field(default_factory=list)


class ScreenRequest(Request):
    password: Secret | None = Field(default=None, description="If the server has one")
    token: Secret | None = Field(default=None, description="A player's, in place of the password")


class Show(ScreenRequest):
    """In place of `hello`: be a shared screen, which gets all that is public in a room."""

    type: Literal["show"] = "show"
    room: str | None = Field(
        default=None, max_length=512, description="Its code or link. Left out, no room is shown"
    )
    key: Secret | None = Field(default=None, description="From `showing`, for a room locked since")


class ShowNew(ScreenRequest, NewRoom):
    """In place of `hello`: open an empty room and show it. The first person to join hosts it."""

    type: Literal["show_new"] = "show_new"


# The same as JsonValue, which calls back into Python for each value. Most of a move's are text.
_MoveValue = Annotated[str | JsonValue, Field(union_mode="left_to_right"), WithJsonSchema({})]


class MakeMove(Request):
    type: Literal["move"] = "move"
    prompt: Int
    move: dict[str, _MoveValue] = Field(description="One of the room's game's moves")


class Ready(Request):
    """You have seen your secret role, so the ready check need not wait for you."""

    type: Literal["ready"] = "ready"


class GoOn(Request):
    """The host ends the ready check without those whom it still waits for."""

    type: Literal["go_on"] = "go_on"


class AskForSeat(Request):
    """A spectator tells the room that they would like to play."""

    type: Literal["ask_for_seat"] = "ask_for_seat"


class Entropy(Request):
    type: Literal["entropy"] = "entropy"
    text: Secret


class Say(Request):
    type: Literal["chat"] = "chat"
    text: Line | None = Field(default=None, description="Left out, the server words the claim")
    claim: Claim | None = None
    to: Word | None = Field(default=None, description="A channel that the game gives you")
    plain: bool = Field(default=False, description="Read no claims in the text")
    decoy: bool = Field(
        default=False, description="It only comes back to you, looking as if it was said on `to`"
    )

    @model_validator(mode="after")
    def _require_text_or_claim(self) -> Self:
        if self.text is None and self.claim is None:
            raise ValueError("text is missing")
        return self


class Retract(Request):
    """Withdraw what was heard in your latest line."""

    type: Literal["retract"] = "retract"


class Leave(Request):
    type: Literal["leave"] = "leave"
    forfeit: bool = Field(default=False, description="Give up a running game, as a loss")


class Ping(Request):
    type: Literal["ping"] = "ping"


class Offer(Request):
    type: Literal["offer"] = "offer"
    key: Secret | None = Field(default=None, description="Without it, you offer your own bot")
    kinds: Annotated[Items[BotOffer], Field(max_length=MAX_OFFERS)]


class Analysed(Request):
    type: Literal["analysed"] = "analysed"
    game_id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    analysis: Analysis


class ListGames(Request):
    type: Literal["list_games"] = "list_games"
    before: Word | None = Field(default=None, description="The last game's id on the page before")


class AddBot(Request):
    type: Literal["add_bot"] = "add_bot"
    kind: Word


class Start(Request):
    type: Literal["start"] = "start"


class Configure(Request):
    """What is left out stays as it is, except that a new game resets the rules and the clock."""

    type: Literal["configure"] = "configure"
    game: Word | None = None
    seats: Int | None = None
    rules: Options | None = None
    clock: Seconds | None = None
    public: bool | None = None
    bot_chat: bool | None = None
    paced: bool | None = None


class Arrange(Request):
    type: Literal["arrange"] = "arrange"
    order: Annotated[Items[Seat], Field(max_length=MAX_SEATS)] = Field(
        description="The present seat numbers, in their new order"
    )


class Kick(Request):
    type: Literal["kick"] = "kick"
    player: Word | None = None
    seat: Seat | None = None
    ban: bool = False


class Lock(Request):
    type: Literal["lock"] = "lock"
    on: bool


class Mute(Request):
    type: Literal["mute"] = "mute"
    player: Word
    on: bool


class MakeHost(Request):
    type: Literal["make_host"] = "make_host"
    player: Word


class Pause(Request):
    type: Literal["pause"] = "pause"
    on: bool


class Abort(Request):
    type: Literal["abort"] = "abort"


class StandIn(Request):
    type: Literal["stand_in"] = "stand_in"
    seat: Seat


class Reassign(Request):
    type: Literal["reassign"] = "reassign"
    seat: Seat
    player: Word


class Seek(Request):
    type: Literal["seek"] = "seek"
    game: Word
    seats: Int


class Unseek(Request):
    type: Literal["unseek"] = "unseek"


class FillSeek(Request):
    """Start now with whoever waits in your queue, and bots in the other seats."""

    type: Literal["fill_seek"] = "fill_seek"


class CreateTournament(Request):
    type: Literal["create_tournament"] = "create_tournament"
    game: Word
    seats: Int
    format: Format
    rules: Options | None = None
    clock: Seconds | None = None
    rounds: Annotated[Int, Field(ge=1)] | None = Field(default=None, description="Of a Swiss")
    games: Annotated[Int, Field(ge=1)] = Field(default=1, description="A pairing")
    title: Name | None = None


class TournamentRequest(Request):
    code: str = Field(max_length=512, description="The tournament's code, or its link")


class JoinTournament(TournamentRequest):
    type: Literal["join_tournament"] = "join_tournament"
    also: OtherPlayers = Field(default_factory=list)
    tables: TablePatterns | None = Field(
        default=None, description="If given, your table is not shrunk to a size outside these"
    )


class LeaveTournament(TournamentRequest):
    type: Literal["leave_tournament"] = "leave_tournament"


class StartTournament(TournamentRequest):
    type: Literal["start_tournament"] = "start_tournament"


class CancelTournament(TournamentRequest):
    type: Literal["cancel_tournament"] = "cancel_tournament"


class AddTournamentBot(TournamentRequest):
    type: Literal["add_tournament_bot"] = "add_tournament_bot"
    kind: Word


class RemoveEntrant(TournamentRequest):
    type: Literal["remove_entrant"] = "remove_entrant"
    player: Word


class Revoke(Request):
    type: Literal["revoke"] = "revoke"
    token: Annotated[Secret, Field(min_length=48, pattern=r"^[A-Za-z0-9_-]+$")] | None = Field(
        default=None,
        description="The new one: your player's id, then 32 or more random characters. "
        "Save it first, and a lost answer cannot lock you out",
    )


class EraseMe(Request):
    type: Literal["erase_me"] = "erase_me"


class DownloadGames(Request):
    type: Literal["download_games"] = "download_games"
    after: Word | None = Field(default=None, description="The last page's `next`")


class Admin(Request):
    """An operator's command. It needs no `hello`."""

    type: Literal["admin"] = "admin"
    key: Secret
    command: AdminCommand
    argument: Line | None = None


ToServer = Annotated[
    Hello
    | Rename
    | ListRooms
    | Create
    | Join
    | Show
    | ShowNew
    | MakeMove
    | Ready
    | GoOn
    | AskForSeat
    | Entropy
    | Say
    | Retract
    | Leave
    | Ping
    | Offer
    | Analysed
    | ListGames
    | AddBot
    | Start
    | Configure
    | Arrange
    | Kick
    | Lock
    | Mute
    | MakeHost
    | Pause
    | Abort
    | StandIn
    | Reassign
    | Seek
    | Unseek
    | FillSeek
    | CreateTournament
    | JoinTournament
    | LeaveTournament
    | StartTournament
    | CancelTournament
    | AddTournamentBot
    | RemoveEntrant
    | Revoke
    | EraseMe
    | DownloadGames
    | Admin,
    Field(discriminator="type"),
]
