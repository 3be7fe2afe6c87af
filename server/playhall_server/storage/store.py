"""Every query, in the SQL that SQLite and PostgreSQL share."""

import itertools
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from playhall_protocol.errors import PlayhallError
from playhall_protocol.finished_games import Standing
from playhall_server.storage import erasure
from playhall_server.storage import writes as w
from playhall_server.storage.ratings import FIRST_RATING, PROVISIONAL_GAMES, RatedGame, Skill, rate

log = logging.getLogger(__name__)


class StoreError(PlayhallError):
    """The database cannot be used, for good or for now. A failed commit stored nothing."""


class OutcomeUnknown(StoreError):
    """The link broke during a commit, so it may have been stored after all."""


class Account(NamedTuple):
    player: w.Player
    banned: bool
    idle: bool  # retention has begun to count their days away


_APPEND = "INSERT INTO entries (room, position, body) VALUES ($1, $2, $3)"
_STATEMENTS: dict[type[w.Write], str] = {
    w.Player: "INSERT INTO players (id, token_hash, name, bot) VALUES ($1, $2, $3, $4)",
    w.Renamed: "UPDATE players SET name = $2 WHERE id = $1",
    w.Revoked: "UPDATE players SET token_hash = $2 WHERE id = $1",
    w.Banned: "UPDATE players SET banned = $2 WHERE id = $1",
    w.Announced: "INSERT INTO announcement (id, text) VALUES (1, $1)"
    " ON CONFLICT (id) DO UPDATE SET text = excluded.text",
    w.IdleSince: "UPDATE players SET idle_since = $2 WHERE id = $1",
    w.PlayerPruned: "DELETE FROM players WHERE id = $1 AND idle_since IS NOT NULL",
    w.ErasureFinished: "DELETE FROM erasures WHERE player = $1",
    w.AppendEntry: _APPEND,
    w.AppendMove: _APPEND,
    w.RewriteEntry: "UPDATE entries SET body = $3 WHERE room = $1 AND position = $2",
    w.TrimLog: "DELETE FROM entries WHERE room = $1 AND position < $2",
    w.FinishedGame: "INSERT INTO games (id, game, ended_ms, record) VALUES ($1, $2, $3, $4)",
    w.HistoryRow: "INSERT INTO history (player, ended_ms, game_id, summary)"
    " VALUES ($1, $2, $3, $4)",
    w.StoredAnalysis: "INSERT INTO analyses (game_id, body) SELECT id, $2 FROM games WHERE id = $1"
    " ON CONFLICT DO NOTHING",
    w.RoomRegistered: "INSERT INTO rooms (code, owner, listing, running, links)"
    " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (code) DO UPDATE"
    " SET listing = excluded.listing, running = excluded.running, links = excluded.links",
    w.RoomDeregistered: "DELETE FROM rooms WHERE code = $1",
    w.Seek: "INSERT INTO seeks (login, player, game, seats, rating, since)"
    " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (login) DO UPDATE SET game = excluded.game,"
    " seats = excluded.seats, rating = excluded.rating, since = excluded.since",
    w.SeekEnded: "DELETE FROM seeks WHERE login = $1",
    w.SavedTournament: "INSERT INTO tournaments (code, director, title, ended_ms, body)"
    " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (code) DO UPDATE"
    " SET ended_ms = excluded.ended_ms, body = excluded.body",
    w.Followed: "INSERT INTO followers (login, tournament) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    w.Unfollowed: "DELETE FROM followers WHERE login = $1 AND tournament = $2",
}
_NOTE_CHANGE = (
    "UPDATE history SET rating_change = $4 WHERE player = $1 AND ended_ms = $2 AND game_id = $3"
)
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
    async def scrub(self, *, idle: bool) -> bool:
        """Clear the disk of what erasures left there, and return False if it is worth trying again.

        Work that would hold up play is done only if the server is `idle`.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _read(self, query: str, *values: object) -> Sequence[Any]: ...

    # Rooms

    async def logs(self) -> list[w.AppendEntry]:
        """Return every open room's entries, by room and position."""
        rows = await self._read("SELECT room, position, body FROM entries ORDER BY room, position")
        return [w.AppendEntry(*row) for row in rows]

    async def logs_of(self, codes: Sequence[str]) -> list[w.AppendEntry]:
        """Return the entries of rooms that this server has not opened, by room and position."""
        among = f"room IN ({_placeholders(1, codes)})"
        query = f"SELECT room, position, body FROM entries WHERE {among} ORDER BY room, position"
        return [w.AppendEntry(*row) for row in await self._read(query, *codes)]

    async def has_room(self, code: str) -> bool:
        return bool(await self._read("SELECT 1 FROM entries WHERE room = $1 LIMIT 1", code))

    # Players

    async def account(self, token_hash: str) -> Account | None:
        query = "SELECT id, name, bot, banned, idle_since FROM players WHERE token_hash = $1"
        for player, name, bot, banned, idle_since in await self._read(query, token_hash):
            known = w.Player(player, token_hash, name, bool(bot))
            return Account(known, bool(banned), idle_since is not None)
        return None

    async def names(self, players: Sequence[str]) -> dict[str, str]:
        """Return the name of each of these players who exists."""
        query = f"SELECT id, name FROM players WHERE id IN ({_placeholders(1, players)})"
        return dict(map(tuple, await self._read(query, *players)))

    async def players_named(self, name: str, most: int) -> list[str]:
        """Return the ids of the players who have this name, in any case."""
        query = "SELECT id FROM players WHERE LOWER(name) = LOWER($1) ORDER BY id LIMIT $2"
        return [player for (player,) in await self._read(query, name, most)]

    async def ratings(self, game: str, players: Sequence[str]) -> dict[str, float]:
        """Return each player's rating, or a newcomer's if they have none yet."""
        among = f"player IN ({_placeholders(2, players)})"
        query = f"SELECT player, rating FROM ratings WHERE game = $1 AND {among}"
        rated = dict(map(tuple, await self._read(query, game, *players)))
        return dict.fromkeys(players, FIRST_RATING) | rated

    # Finished games

    async def record(self, game_id: str) -> str | None:
        return await self._text("SELECT record FROM games WHERE id = $1", game_id)

    async def analysis(self, game_id: str) -> str | None:
        return await self._text("SELECT body FROM analyses WHERE game_id = $1", game_id)

    async def history(
        self, player: str, before: str | None, most: int
    ) -> list[tuple[str, int | None]]:
        """Return a player's games and rating changes, newest first, after the game `before`."""
        older = "AND (ended_ms, game_id) < (SELECT ended_ms, id FROM games WHERE id = $3)"
        rows = await self._read(
            "SELECT summary, rating_change FROM history"
            f" WHERE player = $1 {older if before else ''}"
            " ORDER BY ended_ms DESC, game_id DESC LIMIT $2",
            *([player, most, before] if before else [player, most]),
        )
        return [(summary, change) for summary, change in rows]

    async def records(
        self, player: str | None, after: tuple[int, str], most: int
    ) -> Sequence[tuple[int, str, str]]:
        """Return the end time, id and record of a player's games, or of all, after a cursor."""
        if player is None:
            query = "SELECT ended_ms, id, record FROM games WHERE (ended_ms, id) > ($1, $2)"
            return await self._read(f"{query} ORDER BY 1, 2 LIMIT $3", *after, most)
        query = (
            "SELECT history.ended_ms, game_id, record FROM history JOIN games ON id = game_id"
            " WHERE player = $4 AND (history.ended_ms, game_id) > ($1, $2) ORDER BY 1, 2 LIMIT $3"
        )
        return await self._read(query, *after, most, player)

    async def leaderboard(self, game: str, offset: int, most: int) -> list[Standing]:
        """Return a page of the rated players, best first. The banned are left out."""
        # The page is found in indexes alone, so that the rows before it are never read.
        query = (
            "SELECT page.player, COALESCE(players.name, ratings.name), ratings.bot, rating, games"
            " FROM (SELECT game, player FROM ratings WHERE game = $1"
            " AND player NOT IN (SELECT id FROM players WHERE banned)"
            " ORDER BY rating DESC, player DESC LIMIT $2 OFFSET $3) AS page"
            " JOIN ratings USING (game, player) LEFT JOIN players ON id = page.player"
            " ORDER BY rating DESC, page.player DESC"
        )
        return [
            Standing(
                player=player,
                name=name,
                bot=bool(bot),
                rating=round(rating, 1),
                games=games,
                provisional=games < PROVISIONAL_GAMES,
            )
            for player, name, bot, rating, games in await self._read(query, game, most, offset)
        ]

    # The club

    async def announcement(self) -> str:
        return "".join(text for (text,) in await self._read("SELECT text FROM announcement"))

    async def seeks(self) -> list[w.Seek]:
        query = "SELECT login, player, game, seats, rating, since FROM seeks ORDER BY since"
        return [w.Seek(*row) for row in await self._read(query)]

    async def unfinished_tournaments(self) -> list[str]:
        query = "SELECT code FROM tournaments WHERE ended_ms IS NULL"
        return [code for (code,) in await self._read(query)]

    async def tournament(self, code: str) -> w.SavedTournament | None:
        query = "SELECT code, director, title, ended_ms, body FROM tournaments WHERE code = $1"
        return next((w.SavedTournament(*row) for row in await self._read(query, code)), None)

    # Erasure and retention

    async def erasures(self) -> list[w.Erasure]:
        """Return the erasures that are not yet finished."""
        return [w.Erasure(*row) for row in await self._read("SELECT player, at_ms FROM erasures")]

    async def has_anything_before(self, ended_ms: int) -> bool:
        """Return whether a game or a tournament that ended before then is still kept."""
        games, tournaments = (
            f"EXISTS (SELECT 1 FROM {table} WHERE ended_ms < $1)"
            for table in ("games", "tournaments")
        )
        return bool(await self._read(f"SELECT 1 WHERE {games} OR {tournaments}", ended_ms))

    async def players_not_yet_idle(self, most: int) -> list[str]:
        query = "SELECT id FROM players WHERE idle_since IS NULL LIMIT $1"
        return [player for (player,) in await self._read(query, most)]

    async def idle_players(self, before_day: int, most: int) -> Sequence[tuple[str, bool]]:
        """Return idle players, each with whether a ban, a rating or a game still refers to them."""
        query = (
            "SELECT id, banned OR EXISTS (SELECT 1 FROM ratings WHERE player = id)"
            " OR EXISTS (SELECT 1 FROM history WHERE player = id)"
            " FROM players WHERE idle_since < $1 LIMIT $2"
        )
        return await self._read(query, before_day, most)

    async def _text(self, query: str, key: str) -> str | None:
        rows = await self._read(query, key)
        return str(rows[0][0]) if rows else None


async def apply(transaction: w.Transaction, writes: list[w.Write]) -> None:
    for kind, run in itertools.groupby(writes, type):
        if kind in _STATEMENTS:
            await transaction.executemany(_STATEMENTS[kind], run)
            continue
        for write in run:
            await _PROCEDURES[kind](transaction, write)


def _placeholders(first: int, values: Sequence[str]) -> str:
    """Return a parameter for each value, numbered from `first`."""
    return ", ".join(f"${number}" for number in range(first, first + len(values)))


async def _rate(transaction: w.Transaction, rated: RatedGame) -> None:
    """Read and update ratings inside the commit, so that no other result can come between."""
    seats = dict(zip(rated.rated_as, rated.players, strict=True))
    among = f"player IN ({_placeholders(2, list(seats))})"
    query = f"SELECT player, mu, sigma, games FROM ratings WHERE game = $1 AND {among}"
    rows = await transaction.fetch(query, rated.game, *seats)
    before = {player: Skill(*skill) for player, *skill in rows}
    try:
        skills = rate(rated, before)
    except Exception:  # the rest of the commit belongs to other rooms too, and goes on
        log.exception("a game could not be rated", extra={"game": rated.game})
        return
    updated, changes = [], []
    for player, skill in skills.items():
        seat = seats[player]
        updated.append((rated.game, player, seat.kind or seat.name, seat.bot, *skill, skill.rating))
        change = round(skill.rating) - round(before.get(player, Skill()).rating)
        changes.append((player, rated.ended_ms, rated.game_id, change))
    await transaction.executemany(_NOTE_CHANGE, changes)
    await transaction.executemany(_SAVE_RATING, updated)


# Writes that take more than one statement.
_PROCEDURES: dict[type[w.Write], Callable[[w.Transaction, Any], Awaitable[None]]] = {
    RatedGame: _rate,
    w.Erasure: erasure.erase_player,
    w.EraseFromGames: erasure.erase_from_games,
    w.PruneGames: erasure.prune,
}
