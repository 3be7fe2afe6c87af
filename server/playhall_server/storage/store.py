"""Every query, in the SQL that SQLite and PostgreSQL share."""

import itertools
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from playhall_protocol.afterwards import Standing
from playhall_protocol.errors import PlayhallError
from playhall_server.storage import writes as w
from playhall_server.storage.ratings import Outcome, Skill, rate

log = logging.getLogger(__name__)


class StoreError(PlayhallError):
    """The database cannot be used, for good or for now. A failed commit stored nothing."""


class OutcomeUnknown(StoreError):
    """The link broke during a commit, so it may have been stored after all."""


class Transaction(Protocol):
    async def fetch(self, query: str, /, *values: object) -> Sequence[Any]: ...

    async def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> None: ...


_STATEMENTS: dict[type[w.Write], str] = {
    w.Player: "INSERT INTO players (id, token_hash, name, bot) VALUES ($1, $2, $3, $4)"
    " ON CONFLICT (id) DO UPDATE SET name = excluded.name",
    w.Append: "INSERT INTO entries (room, position, body) VALUES ($1, $2, $3)",
    w.Trim: "DELETE FROM entries WHERE room = $1 AND position < $2",
    w.FinishedGame: "INSERT INTO games (id, game, ended_ms, record) VALUES ($1, $2, $3, $4)",
    w.Played: "INSERT INTO history (player, ended_ms, game_id, summary) VALUES ($1, $2, $3, $4)",
    w.StoredAnalysis: "INSERT INTO analyses (game_id, body) SELECT id, $2 FROM games WHERE id = $1"
    " ON CONFLICT DO NOTHING",
    w.Registered: "INSERT INTO rooms (code, owner, listing, running, links)"
    " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (code) DO UPDATE"
    " SET listing = excluded.listing, running = excluded.running, links = excluded.links",
    w.Deregistered: "DELETE FROM rooms WHERE code = $1",
}
_SAVE_RATING = (
    "INSERT INTO ratings (game, player, name, bot, mu, sigma, games, rating)"
    " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (game, player) DO UPDATE"
    " SET name = excluded.name, mu = excluded.mu, sigma = excluded.sigma,"
    " games = excluded.games, rating = excluded.rating"
)


class Store(ABC):
    @abstractmethod
    async def commit(self, writes: list[w.Write]) -> None:
        """Store all of these in order, or none."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _read(self, query: str, *values: object) -> Sequence[Any]: ...

    async def logs(self) -> list[w.Append]:
        """Every open room's entries, by room and position."""
        rows = await self._read("SELECT room, position, body FROM entries ORDER BY room, position")
        return [w.Append(*row) for row in rows]

    async def player(self, token_hash: str) -> w.Player | None:
        query = "SELECT id, name, bot FROM players WHERE token_hash = $1"
        for player, name, bot in await self._read(query, token_hash):
            return w.Player(player, token_hash, name, bool(bot))
        return None

    async def record(self, game_id: str) -> str | None:
        return await self._text("SELECT record FROM games WHERE id = $1", game_id)

    async def analysis(self, game_id: str) -> str | None:
        return await self._text("SELECT body FROM analyses WHERE game_id = $1", game_id)

    async def history(self, player: str, before: str | None, most: int) -> list[str]:
        """A player's games, newest first, from just after the game `before`."""
        older = "AND (ended_ms, game_id) < (SELECT ended_ms, id FROM games WHERE id = $3)"
        rows = await self._read(
            f"SELECT summary FROM history WHERE player = $1 {older if before else ''}"
            " ORDER BY ended_ms DESC, game_id DESC LIMIT $2",
            *([player, most, before] if before else [player, most]),
        )
        return [summary for (summary,) in rows]

    async def leaderboard(self, game: str, offset: int, most: int) -> list[Standing]:
        query = (
            "SELECT player, COALESCE(players.name, page.name), page.bot, rating, games FROM ("
            "SELECT * FROM ratings WHERE game = $1"
            " ORDER BY rating DESC, player DESC LIMIT $2 OFFSET $3"
            ") AS page LEFT JOIN players ON id = player ORDER BY rating DESC, player DESC"
        )
        return [
            Standing(player=player, name=name, bot=bool(bot), rating=round(rating, 1), games=games)
            for player, name, bot, rating, games in await self._read(query, game, most, offset)
        ]

    async def _text(self, query: str, key: str) -> str | None:
        rows = await self._read(query, key)
        return str(rows[0][0]) if rows else None


async def apply(transaction: Transaction, writes: list[w.Write]) -> None:
    for kind, run in itertools.groupby(writes, type):
        if kind is not Outcome:
            await transaction.executemany(_STATEMENTS[kind], run)
            continue
        for outcome in run:
            assert isinstance(outcome, Outcome)
            await _rate(transaction, outcome)


async def _rate(transaction: Transaction, outcome: Outcome) -> None:
    """Ratings are read and written inside the commit, so no other result can come between."""
    seats = {seat.player: seat for seat in outcome.seats}
    places = ", ".join(f"${number}" for number in range(2, len(seats) + 2))
    query = f"SELECT player, mu, sigma, games FROM ratings WHERE game = $1 AND player IN ({places})"
    rows = await transaction.fetch(query, outcome.game, *seats)
    try:
        skills = rate(outcome, {player: Skill(*skill) for player, *skill in rows})
    except Exception:  # the rest of the commit belongs to other rooms too, and goes on
        log.exception("a game could not be rated", extra={"game": outcome.game})
        return
    updated = [
        (outcome.game, player, seats[player].name, seats[player].bot, *skill, skill.rating)
        for player, skill in skills.items()
    ]
    await transaction.executemany(_SAVE_RATING, updated)
