"""A tournament as it is stored. It is JSON, so fields may be added but not changed.

It holds no person's name: names are looked up, so that a rename or an erasure need not rewrite it.
"""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from playhall_protocol.base import Wire
from playhall_protocol.club import Format, TournamentStatus
from playhall_server.rooms.log.entries import ModerationChanged, RoomSetup

PAUSE_SECONDS = 8  # for people to take in a result
OUTAGE_SECONDS = 120  # between rounds with most people offline, as when the venue's Wi-Fi fails
REVISION = 2  # of the rules for places. A finished tournament keeps those that it ended under


class _Immutable(Wire):
    def replace(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Entrant(_Immutable):
    player: str
    login: str | None  # the connection that they play from; None for a bot that was added
    bot: bool
    kind: str | None = None  # of a built-in bot
    on_call: str | None = None  # which of the player's own bots it is, if the director added it
    table_sizes: list[int] | None = None  # the only ones that a bot plays, if not all
    missing: bool = False  # they forfeited a game, and have not been back since
    left: bool = False
    left_early: bool = False  # with games still to play
    disqualified: bool = False  # they have also `left`

    @property
    def available(self) -> bool:
        return not (self.missing or self.left)


class Score(_Immutable):
    """The points from one game at a table, or from a walkover that stands for its other games."""

    game_id: str | None  # None if nothing was played
    points: dict[str, float]  # by player, for those who had a seat
    forfeits: list[str] = Field(default_factory=list)  # players
    by_forfeit: list[str] = Field(default_factory=list)  # those who owe their points to one


class Table(_Immutable):
    players: list[str]  # in their seats for the first game
    scores: list[Score] = Field(default_factory=list)
    room: str | None = None  # with `game_id`, while a game is running
    game_id: str | None = None
    next_at: float = 0  # when its next game may start
    done: bool = False
    cancelled: bool = False  # it is `done` only because the tournament was cancelled
    advances: str | None = None  # in a knockout

    @property
    def decided(self) -> bool:
        return self.done and not self.cancelled

    def points(self, player: str) -> float:
        return sum(score.points.get(player, 0) for score in self.scores)

    def forfeiters(self) -> list[str]:
        return [one for one in self.players if any(one in score.forfeits for score in self.scores)]


class Round(_Immutable):
    tables: list[Table]
    byes: list[str]


class Tournament(_Immutable):
    code: str
    title: str = Field(default="", exclude=True)  # the director's words, in a column of their own
    director: str
    director_login: str
    setup: RoomSetup
    game_title: str
    format: Format
    swiss_rounds: int | None
    games: int  # played by each pairing
    most_entrants: int
    created_at: float
    revision: int = 1
    status: TournamentStatus = "waiting"
    cancelled: bool = False
    entrants: dict[str, Entrant] = Field(default_factory=dict)  # by player; once started, by seed
    barred: list[str] = Field(default_factory=list)  # players whom the director removed
    muted: list[str] = Field(default_factory=list)  # at every table
    banned_watchers: list[str] = Field(default_factory=list)
    schedule: list[list[list[str]]] = Field(default_factory=list)  # a round robin's groups
    rounds: list[Round] = Field(default_factory=list)
    next_round_at: float | None = None
    outage: bool = False  # `next_round_at` is late, since most of the people are offline

    @property
    def tables(self) -> list[Table]:
        """Return the tables of the current round."""
        return self.rounds[-1].tables if self.rounds else []

    def followers(self) -> set[str]:
        """Return the logins that are told of each change."""
        entrants = (one.login for one in self.entrants.values() if one.login and not one.left)
        return {self.director_login, *entrants}

    def knocked_out(self) -> set[str]:
        if self.format != "knockout":
            return set()
        tables = (table for one in self.rounds for table in one.tables if table.decided)
        return {player for table in tables for player in table.players if player != table.advances}

    def contenders(self) -> list[str]:
        """Return the players who are still in the tournament, by seed."""
        out = self.knocked_out()
        return [player for player, one in self.entrants.items() if not (one.left or player in out)]

    def moderation(self, seated: Iterable[str]) -> ModerationChanged:
        """Return the mutes and bans for a table. A ban on watching keeps nobody from their seat."""
        banned = sorted(set(self.banned_watchers).difference(seated))
        return ModerationChanged(banned=banned, muted=self.muted)

    def upgraded(self) -> Self:
        """Bring an unfinished tournament that an older server stored under today's rules."""
        if self.revision == REVISION or self.status == "finished":
            return self
        entrants = {
            player: one.replace(left_early=one.left, disqualified=player in self.barred)
            for player, one in self.entrants.items()
        }
        return self.replace(revision=REVISION, entrants=entrants)

    def with_pauses_capped(self, now: float) -> Self:
        """Cut stored pauses to their full length, since the date may have been put back."""
        capped = self
        for index, table in enumerate(self.tables):
            if table.next_at > now + PAUSE_SECONDS:
                capped = capped.with_table(index, table.replace(next_at=now + PAUSE_SECONDS))
        if self.next_round_at is None:
            return capped
        latest = now + (OUTAGE_SECONDS if self.outage else PAUSE_SECONDS)
        return capped.replace(next_round_at=min(self.next_round_at, latest))

    def with_entrant(self, entrant: Entrant) -> Self:
        return self.replace(entrants={**self.entrants, entrant.player: entrant})

    def with_table(self, index: int, table: Table) -> Self:
        tables = [*self.tables[:index], table, *self.tables[index + 1 :]]
        return self.replace(rounds=[*self.rounds[:-1], self.rounds[-1].replace(tables=tables)])
