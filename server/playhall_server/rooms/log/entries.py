"""The entries of a room's log. They are stored as JSON, so fields may be added but not changed."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import not_
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from playhall_engine.referee.referee import PlayedMove
from playhall_protocol.base import Options, Seconds, Wire, is_unset
from playhall_protocol.codec import cached_by_identity
from playhall_protocol.outcome import ForfeitCause
from playhall_protocol.records import RecordPlayer
from playhall_protocol.talk import Chat

MAX_BARRED = 1000  # in each list of players whom a room or a tournament bans or mutes


class RoomSetup(Wire):
    """The game, table size, rules and switches that the host has chosen."""

    game: str
    seats: int
    rules: Options  # every default filled in, so that a changed default alters no stored room
    clock: Seconds | None
    public: bool
    bot_chat: bool
    paced: bool = False
    tournament: str | None = Field(default=None, exclude_if=is_unset)  # its code
    strangers: bool = Field(default=False, exclude_if=is_unset)  # a queue brought them together

    @property
    def has_host(self) -> bool:
        return not (self.tournament or self.strangers)


class Member(Wire):
    """A person or bot in a room."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    player: str
    name: str
    bot: bool
    # The player and slot that speak for this member; None once it has left.
    login: str | None = Field(alias="link")
    seat: int | None
    kind: str | None = None  # set if a worker seated it
    owned: bool = False  # it is a player's own bot, so its games are that player's
    is_stand_in: bool = False  # it plays the seat of another member, who is `away`
    away: bool = False
    kicked: bool = False  # so it may not take its seat back in this game
    # It is erased, or the server's own, so no record or rating is tied to it.
    nameless: bool = Field(default=False, exclude_if=is_unset)
    wants_rematch: bool = Field(default=False, exclude_if=is_unset)  # at a table of strangers
    wants_seat: bool = Field(default=False, exclude_if=is_unset)  # a spectator who has asked

    def changed(self, **changes: object) -> "MemberUpdated":
        """Return the entry that makes these changes to this member."""
        return MemberUpdated(member=self.model_copy(update=changes))

    def as_recorded(self) -> RecordPlayer:
        kind = None if self.owned else self.kind
        player = None if self.nameless else self.player
        return RecordPlayer(player=player, name=self.name, bot=self.bot, kind=kind)


class ModerationChanged(Wire):
    """The room's lock, bans and mutes from now on."""

    type: Literal["moderated"] = "moderated"
    locked: bool = False
    banned: list[str] = Field(default_factory=list)  # players
    muted: list[str] = Field(default_factory=list)
    # Given to each shared screen, so that it can reconnect after the room is locked.
    screen_key: str | None = Field(default=None, exclude_if=is_unset)


class Opened(Wire):
    """Everything about a room except its game and talk. A log always begins with one."""

    type: Literal["opened"] = "opened"
    setup: RoomSetup
    secret: str
    host: str | None = None
    members: list[Member] = Field(default_factory=list)
    entropy: dict[str, str] = Field(default_factory=dict)
    paused: bool = False
    next_step: int = 1
    rightful_host: str | None = None  # if it is not `host`
    moderation: ModerationChanged = ModerationChanged()
    wins: dict[str, int] = Field(default_factory=dict)  # by player
    played: int = 0
    drawn: int = 0
    opened_by_screen: bool = Field(default=False, exclude_if=is_unset)


class MemberUpdated(Wire):
    """A member arrived, or something about it changed."""

    type: Literal["placed"] = "placed"
    member: Member


class MemberRemoved(Wire):
    type: Literal["removed"] = "removed"
    player: str


class HostChanged(Wire):
    type: Literal["hosted"] = "hosted"
    player: str | None
    acting: bool = False  # only until the rightful host is back


class SetupReset(Wire):
    """A change of set-up that clears the last game from the table."""

    type: Literal["configured"] = "configured"
    setup: RoomSetup


class SetupAdjusted(Wire):
    """A change of set-up that leaves the game on the table."""

    type: Literal["adjusted"] = "adjusted"
    setup: RoomSetup


class Said(Wire):
    type: Literal["said"] = "said"
    line: Chat
    hearers: list[int | None] | None = None  # seats, and None for spectators; or else everyone
    # The names in the line, by player, so that an erasure finds them after that player has gone.
    mentions: dict[str, str] = Field(default_factory=dict, exclude_if=not_)


class Noticed(Wire):
    """The room itself said something."""

    type: Literal["noticed"] = "noticed"
    text: str
    mentions: list[tuple[str, str]] = Field(default_factory=list)  # players and names, for erasure
    only: str | None = Field(default=None, exclude_if=is_unset)  # the one player who is told
    but: str | None = Field(default=None, exclude_if=is_unset)  # the one player who is not
    step: int = 0  # the room's count of deals and moves by then

    def is_for(self, player: str | None) -> bool:
        """Return whether a player is told it. None stands for a shared screen."""
        return self.only in (None, player) and (self.but is None or self.but != player)


class SecretCommitted(Wire):
    """The server chose a fresh secret for the next deal."""

    type: Literal["committed"] = "committed"
    secret: str
    winners: list[str] | None = None  # players, if a game has just ended with an outcome
    drawn: bool = Field(default=False, exclude_if=is_unset)


class EntropyAdded(Wire):
    type: Literal["shared"] = "shared"
    player: str
    entropy: str


class Paused(Wire):
    type: Literal["paused"] = "paused"
    on: bool


class Started(Wire):
    """A game began. This holds all that is needed to deal it again."""

    type: Literal["started"] = "started"
    game_id: str
    setup: RoomSetup
    revision: int
    secret: str
    entropy: list[str]
    players: list[RecordPlayer]
    step: int
    ids_per_step: int = 10  # of prompts. It may grow but never shrink, so that no id is used twice
    at_ms: int  # since the epoch


@dataclass(slots=True)
class Moved(PlayedMove):
    """A move. When it has just been read back from storage, `move` is still plain data."""

    type: Literal["moved"] = "moved"


class Unready(Wire):
    """The seats that the ready check waits for from now on. With none, it is over."""

    type: Literal["unready"] = "unready"
    seats: list[int]


class Reassigned(Wire):
    type: Literal["reassigned"] = "reassigned"
    seat: int
    player: RecordPlayer


class Forfeited(Wire):
    """A seat forfeits the running game, whoever plays it from now on."""

    type: Literal["forfeited"] = "forfeited"
    seat: int
    cause: ForfeitCause


class Aborted(Wire):
    type: Literal["aborted"] = "aborted"
    by: int | None = None  # the seat that it counts against


GameEntry = Started | Moved | Unready | Reassigned | Forfeited | Aborted
LobbyEntry = (
    Opened
    | MemberUpdated
    | MemberRemoved
    | HostChanged
    | ModerationChanged
    | SetupReset
    | SetupAdjusted
)
Entry = LobbyEntry | SecretCommitted | EntropyAdded | Paused | Said | Noticed | GameEntry

ENTRIES: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])
_move_json = cached_by_identity(Wire.model_dump_json)


def new_secret() -> str:
    return secrets.token_hex(32)


def logins_in(log: Iterable[Entry]) -> list[str]:
    """Return the logins of the members who are in the room at the end of a log."""
    members: dict[str, Member] = {}
    for entry in log:
        match entry:
            case Opened():
                members = {member.player: member for member in entry.members}
            case MemberUpdated():
                members[entry.member.player] = entry.member
            case MemberRemoved():
                members.pop(entry.player, None)
    return [member.login for member in members.values() if member.login]


def names_in(entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield `(player, name)` for each name that an entry holds."""
    named: Iterable[Member | RecordPlayer | Chat] = ()
    match entry:
        case Opened():
            named = [member for member in entry.members if not member.nameless]
        case MemberUpdated() if not entry.member.nameless:
            named = [entry.member]
        case Started():
            named = entry.players
        case Reassigned():
            named = [entry.player]
        case Said():
            named = [entry.line]
            yield from entry.mentions.items()
        case Noticed():
            yield from entry.mentions
    yield from ((one.player, one.name) for one in named if one.player)


def as_stored(entry: Entry) -> str:
    if type(entry) is not Moved or entry.assisted:
        return ENTRIES.serializer.to_json(entry).decode()
    # The same text, in a third of the time that it takes to search the union.
    move = _move_json(entry.move)
    return f'{{"seat":{entry.seat},"move":{move},"ms":{entry.ms},"type":"moved"}}'
