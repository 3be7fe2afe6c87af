"""The tables. To change them, add a migration; a released one is never edited."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from playhall_server.storage.rerating import rate_again
from playhall_server.storage.store import StoreError
from playhall_server.storage.writes import Transaction

# A statement, or a function for what SQL cannot do.
Step = str | Callable[[Transaction], Awaitable[None]]


class Migration(NamedTuple):
    shared: Sequence[str]
    postgres_only: Sequence[str] = ()  # who owns which room, which one machine need not store
    sqlite_only: Sequence[str] = ()
    then: Sequence[Step] = ()


# The row of `rooms` whose owner hosts the queues and tournaments. A room's code is in capitals.
CLUB = "club"

# The schema's version is the number of these that have been run.
MIGRATIONS = [
    Migration(
        [
            "CREATE TABLE schema_version (version INTEGER NOT NULL)",
            "INSERT INTO schema_version VALUES (0)",
            """CREATE TABLE players (
                id TEXT PRIMARY KEY,
                token_hash TEXT NOT NULL UNIQUE,
                name TEXT NOT NULL,
                bot BOOLEAN NOT NULL
            )""",
            """CREATE TABLE entries (
                room TEXT NOT NULL,
                position BIGINT NOT NULL,
                body TEXT NOT NULL,
                PRIMARY KEY (room, position)
            ) WITHOUT ROWID""",
            """CREATE TABLE games (
                id TEXT PRIMARY KEY,
                game TEXT NOT NULL,
                ended_ms BIGINT NOT NULL,
                record TEXT NOT NULL
            )""",
            """CREATE TABLE history (
                player TEXT NOT NULL,
                ended_ms BIGINT NOT NULL,
                game_id TEXT NOT NULL,
                summary TEXT NOT NULL,
                PRIMARY KEY (player, ended_ms, game_id)
            ) WITHOUT ROWID""",
            "CREATE TABLE analyses (game_id TEXT PRIMARY KEY, body TEXT NOT NULL)",
            """CREATE TABLE ratings (
                game TEXT NOT NULL,
                player TEXT NOT NULL,
                name TEXT NOT NULL,
                bot BOOLEAN NOT NULL,
                mu DOUBLE PRECISION NOT NULL,
                sigma DOUBLE PRECISION NOT NULL,
                games INTEGER NOT NULL,
                rating DOUBLE PRECISION NOT NULL,
                PRIMARY KEY (game, player)
            ) WITHOUT ROWID""",
            "CREATE INDEX ratings_in_order ON ratings (game, rating, player)",
        ],
        postgres_only=[
            "CREATE TABLE cluster (id TEXT NOT NULL)",
            "INSERT INTO cluster VALUES (gen_random_uuid())",
            "CREATE TABLE leases (epoch BIGSERIAL PRIMARY KEY, expires TIMESTAMPTZ NOT NULL)",
            """CREATE TABLE rooms (
                code TEXT PRIMARY KEY,
                owner BIGINT NOT NULL,
                listing TEXT,
                running BOOLEAN NOT NULL,
                links TEXT[] NOT NULL
            )""",
            "CREATE INDEX rooms_by_link ON rooms USING gin (links) WITH (fastupdate = off)",
        ],
    ),
    Migration(
        [
            "ALTER TABLE players ADD COLUMN banned BOOLEAN NOT NULL DEFAULT FALSE",
            "ALTER TABLE players ADD COLUMN idle_since INTEGER",
            "CREATE INDEX players_by_idleness ON players (idle_since)",
            "CREATE INDEX games_in_order ON games (ended_ms, id)",
            "CREATE INDEX ratings_by_player ON ratings (player)",
            """CREATE TABLE seeks (
                login TEXT PRIMARY KEY,
                player TEXT NOT NULL,
                game TEXT NOT NULL,
                seats INTEGER NOT NULL,
                rating DOUBLE PRECISION NOT NULL,
                since DOUBLE PRECISION NOT NULL
            )""",
            """CREATE TABLE tournaments (
                code TEXT PRIMARY KEY,
                director TEXT NOT NULL,
                title TEXT NOT NULL,
                ended_ms BIGINT,
                body TEXT NOT NULL
            )""",
            "CREATE INDEX tournaments_in_order ON tournaments (ended_ms)",
            "CREATE INDEX tournaments_by_director ON tournaments (director)",
            """CREATE TABLE followers (
                login TEXT NOT NULL,
                tournament TEXT NOT NULL,
                PRIMARY KEY (login, tournament)
            ) WITHOUT ROWID""",
            "CREATE TABLE erasures (player TEXT PRIMARY KEY, at_ms BIGINT NOT NULL)",
        ],
        postgres_only=[f"INSERT INTO rooms VALUES ('{CLUB}', 0, NULL, false, '{{}}')"],
    ),
    Migration(
        [],
        sqlite_only=["CREATE TABLE recent_moves (id INTEGER PRIMARY KEY, changes BLOB NOT NULL)"],
    ),
    Migration(
        [
            "CREATE TABLE announcement (id INTEGER PRIMARY KEY, text TEXT NOT NULL)",
            "ALTER TABLE history ADD COLUMN rating_change INTEGER",
            "CREATE INDEX banned_players ON players (id) WHERE banned",
            # Their figures were of another measure. Each is made again when it is next wanted.
            """DELETE FROM analyses WHERE body LIKE '%"kind":"ngram"%'""",
        ],
        then=[rate_again],
    ),
]

# What users have stored, once `recent_moves` is emptied. The other tables describe the database
# itself, or the running nodes.
USER_TABLES = (
    *("players", "entries", "games", "history", "analyses", "ratings"),
    *("seeks", "tournaments", "followers", "erasures", "announcement"),
)


def upgrade(name: object, version: int, *, postgres: bool) -> list[Step]:
    """Return the steps that bring the database `name` up to date. Refuse a newer one."""
    if version > len(MIGRATIONS):
        raise StoreError(
            f"the database {name} is from a newer Playhall (schema version {version}; this one "
            f"knows {len(MIGRATIONS)}). It was left untouched. Upgrade Playhall to use it"
        )
    steps: list[Step] = []
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        if postgres:
            steps += [sql.removesuffix("WITHOUT ROWID") for sql in migration.shared]
            steps += migration.postgres_only
        else:
            steps += [*migration.shared, *migration.sqlite_only]
        steps += [*migration.then, f"UPDATE schema_version SET version = {number}"]
    return steps


async def run_steps(transaction: Transaction, steps: Sequence[Step]) -> None:
    for step in steps:
        await (transaction.fetch(step) if isinstance(step, str) else step(transaction))
