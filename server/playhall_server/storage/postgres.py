"""The store for several nodes: PostgreSQL, where a lease fences every commit."""

import asyncio
import logging
import re
import secrets
import time
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from typing import Any, Self
from urllib.parse import parse_qsl, quote, urlencode

import asyncpg

from playhall_server.operations.urls import Unreachable, without_password
from playhall_server.storage.erasure import QUICK_REBUILD_BYTES, REST_PER_REBUILD, erases
from playhall_server.storage.ratings import RatedGame
from playhall_server.storage.schema import CLUB, USER_TABLES, run_steps, upgrade
from playhall_server.storage.store import OutcomeUnknown, Store, StoreError, apply
from playhall_server.storage.writes import EraseFromGames, Erasure, PruneGames, Write

log = logging.getLogger(__name__)

LEASE_SECONDS = 5
TIMEOUT_SECONDS = 4

# A node that freezes inside a transaction must not hold its locks for long.
_IDLE_LIMIT = "set_config('idle_in_transaction_session_timeout', '2s', true)"
_SCHEMA_LOCK, _RATINGS_LOCK, _LEASE_LOCK = range(0x706C6179, 0x706C6179 + 3)
# A database may be set to answer before its flush. Any stricter setting is left alone.
_FLUSHED = (
    "set_config('synchronous_commit',"
    " regexp_replace(current_setting('synchronous_commit'), '^off$', 'on'), true)"
)
# Of libpq's parameters, asyncpg would pass these to the server, which knows none of them.
_LIBPQ_ONLY = re.compile(
    r"connect_timeout|keepalives\w*|tcp_user_timeout|fallback_application_name|client_encoding"
    r"|channel_binding|gssencmode|sslsni|sslcompression|load_balance_hosts|pgbouncer"
)
# These change the ratings and records of any player, so they take the ratings' lock whole.
_DELETIONS = {Erasure, EraseFromGames, PruneGames}
_SMALL_TABLES = (
    "SELECT name FROM unnest($1::text[]) AS name WHERE pg_total_relation_size(name::regclass) <= $2"
)
_EXPIRY = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
_HELD = "epoch = $1 AND expires > clock_timestamp()"

FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

Connection = Any  # asyncpg's classes are generic only in its stubs


def store_error(attempt: str, error: Exception) -> StoreError:
    # Only the first line: the detail after it can quote a row, and so a deal's secret.
    cause = str(error).partition("\n")[0] or "it did not answer in time"
    return StoreError(f"{attempt}: {cause}")


def _for_asyncpg(url: str) -> str:
    address, _, query = url.partition("?")
    parameters = dict(parse_qsl(query.replace("+", "%2B")))
    for demand in ("channel_binding", "gssencmode"):
        if parameters.get(demand) == "require":
            raise StoreError(f"Playhall's driver cannot do {demand}=require; take it out of --db")
    known = {name: value for name, value in parameters.items() if not _LIBPQ_ONLY.fullmatch(name)}
    return f"{address}?{urlencode(known, quote_via=quote)}" if known else address


async def connect(url: str) -> Connection:
    """Open one connection. Refuse a database whose encoding cannot hold every name."""
    attempt = f"cannot reach the database {without_password(url)}"
    try:
        connection = await asyncpg.connect(
            _for_asyncpg(url), timeout=TIMEOUT_SECONDS, statement_cache_size=0
        )
    except (OSError, asyncpg.CannotConnectNowError) as error:
        raise Unreachable(str(store_error(attempt, error))) from None
    except asyncpg.ClientConfigurationError as error:
        raise store_error(attempt, error) from None
    except (ValueError, IndexError):  # their text could quote a part of the password
        raise StoreError("--db should look like postgresql://user:password@host/name") from None
    except FAULTS as error:
        raise store_error(attempt, error) from None
    encoding = connection.get_settings().server_encoding
    if encoding not in ("UTF8", "SQL_ASCII"):
        connection.terminate()
        advice = "cannot hold every name; make one with createdb -E UTF8 -T template0"
        raise StoreError(f"the database {without_password(url)} is in {encoding}, which {advice}")
    return connection


async def _lock_ratings(connection: Connection, games: list[RatedGame]) -> None:
    """Lock only these players' ratings, in one order so that no two commits can deadlock."""
    rated = {f"{one.game}/{player}" for one in games for player in one.rated_as}
    keys = sorted({zlib.crc32(name.encode()) - 2**31 for name in rated})
    # The shared lock holds off erasing and pruning, and a node of the first release.
    locks = "pg_advisory_xact_lock_shared($1::bigint), pg_advisory_xact_lock($1::int, key)"
    await connection.execute(f"SELECT {locks} FROM unnest($2::int[]) AS key", _RATINGS_LOCK, keys)


async def _name_cluster(connection: Connection, *, in_use: bool) -> str:
    """Return the cluster's name on the bus. A restored copy gets a new one."""
    name: str = await connection.fetchval("SELECT id FROM cluster")
    place = await connection.fetchval(
        "SELECT oid || '-' || 'cluster'::regclass::oid FROM pg_database"
        " WHERE datname = current_database()"
    )
    if not in_use or name.partition("@")[2] not in ("", place):
        name = f"{secrets.token_hex(8)}@{place}"
        await connection.execute("UPDATE cluster SET id = $1", name)
    return name


async def _lock(connection: Connection, lock: int) -> None:
    await connection.execute(f"SELECT {_IDLE_LIMIT}, pg_advisory_xact_lock($1)", lock)


async def migrate(connection: Connection, name: str) -> None:
    """Upgrade the schema, inside the caller's transaction. Nodes starting together take turns."""
    await connection.execute("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK)
    version = 0
    if await connection.fetchval("SELECT to_regclass('schema_version')"):
        version = await connection.fetchval("SELECT version FROM schema_version")
    await run_steps(connection, upgrade(name, version, postgres=True))


class PostgresStore(Store):
    """A node's rooms are those whose `owner` is the epoch of its lease.

    An epoch is never renewed once it has lapsed, and never used again.
    """

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", *, pooled: bool, flush: bool) -> None:
        self._pool = pool
        self._pooled = pooled  # a pooler such as PgBouncer is in between
        self._settings = f"{_IDLE_LIMIT}, {_FLUSHED}" if flush else _IDLE_LIMIT
        self.cluster = ""  # tells this database's nodes from others on the same bus
        self.epoch = 0
        self._epoch_abandoned = False
        self._has_traces = False  # of an erasure
        self._scrub_at = 0.0

    @classmethod
    async def open(cls, url: str, *, flush: bool = True) -> Self:
        name, connection = without_password(url), await connect(url)
        try:
            async with connection.transaction():
                await migrate(connection, name)
                facts = "SELECT pg_backend_pid(), current_setting('fsync')"
                backend, fsync = await connection.fetchrow(facts)
            if flush and fsync == "off":
                log.warning("PostgreSQL has fsync off, so a power cut can lose moves")
            pooled = backend != connection.get_server_pid()
            pool = await asyncpg.create_pool(
                _for_asyncpg(url),
                min_size=1,
                max_size=6,
                timeout=TIMEOUT_SECONDS,
                reset=_skip_reset,
                statement_cache_size=0 if pooled else 100,
            )
        except (*FAULTS, StoreError) as error:
            raise store_error(f"cannot open the database {name}", error) from None
        finally:
            connection.terminate()
        return cls(pool, pooled=pooled, flush=flush)

    async def close(self) -> None:
        self._pool.terminate()

    @asynccontextmanager
    async def _connection(self, attempt: str, *, atomic: bool = True) -> AsyncIterator[Connection]:
        """Lend a connection, inside a transaction if `atomic`. Its faults become `StoreError`."""
        try:
            async with self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection:
                # A database that has stopped answering would not answer a cancel either.
                loop = asyncio.get_running_loop()
                watchdog = loop.call_later(TIMEOUT_SECONDS, connection.terminate)
                try:
                    async with connection.transaction() if atomic else nullcontext():
                        yield connection
                finally:
                    watchdog.cancel()
        except FAULTS as error:
            raise store_error(attempt, error) from None

    async def _read(self, query: str, *values: object) -> Sequence[Any]:
        if any(isinstance(value, str) and "\0" in value for value in values):
            return []  # PostgreSQL's text cannot hold one, so no row matches
        # Without a transaction, a pooler could prepare it on one server and run it on another.
        async with self._connection("cannot read the database", atomic=self._pooled) as connection:
            rows: Sequence[Any] = await connection.fetch(query, *values)
            return rows

    async def commit(self, writes: list[Write]) -> None:
        epoch, committing = self.epoch, False
        try:
            async with self._connection("cannot write to the database") as connection:
                await self._fence(connection, epoch)
                if not _DELETIONS.isdisjoint(map(type, writes)):
                    await _lock(connection, _RATINGS_LOCK)
                elif rated := [write for write in writes if isinstance(write, RatedGame)]:
                    await _lock_ratings(connection, rated)
                await apply(connection, writes)
                committing = True
        except StoreError as error:
            if not committing:
                raise
            self.abandon_epoch()
            raise OutcomeUnknown(str(error)) from None
        self._has_traces = self._has_traces or erases(writes)

    async def scrub(self, *, idle: bool) -> bool:
        """Rewrite the small tables. A large one would hold up play, and the WAL is out of reach."""
        started = time.monotonic()
        if self._has_traces and started >= self._scrub_at:
            self._has_traces = False
            for (table,) in await self._read(_SMALL_TABLES, [*USER_TABLES], QUICK_REBUILD_BYTES):
                async with self._connection("cannot vacuum", atomic=False) as connection:
                    await connection.execute(f"VACUUM (FULL, ANALYZE, SKIP_LOCKED) {table}")
            self._scrub_at = started + (time.monotonic() - started) * REST_PER_REBUILD
        return not self._has_traces

    # Leases

    async def _fence(self, connection: Connection, epoch: int) -> None:
        """Check the lease, and keep anyone from ending it until this transaction is over."""
        fence = f"SELECT {self._settings} FROM leases WHERE {_HELD} FOR KEY SHARE"
        if self._epoch_abandoned or not await connection.fetchval(fence, epoch):
            raise StoreError("cannot write to the database: its lease has lapsed")

    async def take_lease(self, *, alone: bool) -> bool:
        """Begin a new epoch. With `alone`, only if no other node holds one."""
        await self.end_lease()
        async with self._connection("cannot take a lease") as connection:
            await _lock(connection, _LEASE_LOCK)
            others = "SELECT true FROM leases WHERE expires > clock_timestamp()"
            in_use = bool(await connection.fetchval(others))
            if alone and in_use:
                return False
            self.cluster = await _name_cluster(connection, in_use=in_use)
            insert = f"INSERT INTO leases (expires) VALUES ({_EXPIRY}) RETURNING epoch"
            epoch = await connection.fetchval(insert)
        self.epoch, self._epoch_abandoned = epoch, False
        return True

    async def renew_lease(self) -> bool:
        renew = f"UPDATE leases SET expires = {_EXPIRY} WHERE {_HELD} RETURNING true"
        return not self._epoch_abandoned and bool(await self._read(renew, self.epoch))

    async def end_lease(self) -> None:
        await self._read("DELETE FROM leases WHERE epoch = $1", self.epoch)

    def abandon_epoch(self) -> None:
        """Write nothing more in this epoch, so that every room is read again in the next."""
        self._epoch_abandoned = True

    async def claim_rooms(self, most: int) -> list[str]:
        """End the leases that have lapsed, and become the owner of some rooms that have none."""
        await self._read("DELETE FROM leases WHERE expires < clock_timestamp()")
        ownerless = "SELECT code FROM rooms WHERE owner NOT IN (SELECT epoch FROM leases) LIMIT $1"
        if not await self._read(ownerless, 1):
            return []
        try:
            async with self._connection("cannot claim rooms") as connection:
                # One claimant at a time, and no new lease meanwhile: the query must see them all.
                await _lock(connection, _LEASE_LOCK)
                await self._fence(connection, self.epoch)
                claim = f"UPDATE rooms SET owner = $2 WHERE code IN ({ownerless}) RETURNING code"
                return [code for (code,) in await connection.fetch(claim, most, self.epoch)]
        except StoreError:
            self.abandon_epoch()
            raise

    # Rooms

    async def owner_of_room(self, code: str) -> tuple[str, int] | None:
        return await self._owner("code = $1", code)

    async def owner_of_login(self, login: str) -> tuple[str, int] | None:
        """Return the owner of a login's room, or of the club if it only seeks or follows."""
        seeks, follows = (
            f"EXISTS (SELECT 1 FROM {table} WHERE login = $1)" for table in ("seeks", "followers")
        )
        in_room = await self._owner("links @> ARRAY[$1]", login)
        return in_room or await self._owner(f"code = '{CLUB}' AND ({seeks} OR {follows})", login)

    async def _owner(self, condition: str, value: str) -> tuple[str, int] | None:
        rows = await self._read(f"SELECT code, owner FROM rooms WHERE {condition}", value)
        return (rows[0][0], rows[0][1]) if rows else None

    async def listings(self, most: int) -> list[str]:
        query = """SELECT listing FROM rooms JOIN leases ON epoch = owner
            WHERE listing IS NOT NULL AND expires > clock_timestamp() ORDER BY running LIMIT $1"""
        return [listing for (listing,) in await self._read(query, most)]


async def _skip_reset(connection: Connection) -> None:
    """Skip the pool's reset, since nothing here outlasts its transaction."""
