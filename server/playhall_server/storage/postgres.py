"""The store for several nodes: PostgreSQL, where a lease fences every commit."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Self

import asyncpg

from playhall_server.operations.settings import without_password
from playhall_server.storage.ratings import Outcome
from playhall_server.storage.schema import upgrade
from playhall_server.storage.store import OutcomeUnknown, Store, StoreError, apply
from playhall_server.storage.writes import Append, Write

LEASE_SECONDS = 5
TIMEOUT_SECONDS = 4

# A node that freezes inside a transaction must not hold its locks for long.
_IDLE_LIMIT = "set_config('idle_in_transaction_session_timeout', '2s', true)"
_SCHEMA_LOCK, _RATINGS_LOCK, _LEASE_LOCK = range(0x706C6179, 0x706C6179 + 3)
_EXPIRY = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
_HELD = "epoch = $1 AND expires > clock_timestamp()"

FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

Connection = Any  # asyncpg's classes are generic only in its stubs


def explained(attempt: str, error: Exception) -> StoreError:
    # Only the first line: the detail after it can quote a row, and so a deal's secret.
    cause = str(error).partition("\n")[0] or "it did not answer in time"
    return StoreError(f"{attempt}: {cause}")


async def _lock(connection: Connection, lock: int) -> None:
    await connection.execute(f"SELECT {_IDLE_LIMIT}, pg_advisory_xact_lock($1)", lock)


async def migrate(connection: Connection, name: str) -> None:
    """Inside a transaction. Nodes that start together take turns."""
    await connection.execute("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK)
    version = 0
    if await connection.fetchval("SELECT to_regclass('schema_version')"):
        version = await connection.fetchval("SELECT version FROM schema_version")
    for statement in upgrade(name, version, postgres=True):
        await connection.execute(statement)


class PostgresStore(Store):
    """A node's rooms are those whose `owner` is the epoch of its lease.

    An epoch is never renewed once it has lapsed, and never used again.
    """

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", cluster: str) -> None:
        self._pool = pool
        self.cluster = cluster  # tells this database's nodes from others on the same bus
        self.epoch = 0
        self._in_doubt = False

    @classmethod
    async def open(cls, url: str) -> Self:
        name = without_password(url)
        try:
            pool = await asyncpg.create_pool(
                url, min_size=1, max_size=6, timeout=TIMEOUT_SECONDS, reset=_keep_as_it_is
            )
        except (*FAULTS, ValueError) as error:
            raise explained(f"cannot reach the database {name}", error) from None
        try:
            async with pool.acquire() as connection, connection.transaction():
                await migrate(connection, name)
                return cls(pool, await connection.fetchval("SELECT id FROM cluster"))
        except (*FAULTS, StoreError) as error:
            pool.terminate()
            raise explained(f"cannot open the database {name}", error) from None

    async def close(self) -> None:
        self._pool.terminate()

    @asynccontextmanager
    async def _connection(self, attempt: str) -> AsyncIterator[Connection]:
        try:
            async with self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection:
                # A database that has stopped answering would not answer a cancel either.
                loop = asyncio.get_running_loop()
                watchdog = loop.call_later(TIMEOUT_SECONDS, connection.terminate)
                try:
                    yield connection
                finally:
                    watchdog.cancel()
        except FAULTS as error:
            raise explained(attempt, error) from None

    async def _read(self, query: str, *values: object) -> Sequence[Any]:
        if any(isinstance(value, str) and "\0" in value for value in values):
            return []  # PostgreSQL's text cannot hold one, so no row matches
        async with self._connection("cannot read the database") as connection:
            rows: Sequence[Any] = await connection.fetch(query, *values)
            return rows

    async def commit(self, writes: list[Write]) -> None:
        epoch, committing = self.epoch, False
        try:
            async with (
                self._connection("cannot write to the database") as connection,
                connection.transaction(),
            ):
                await self._fence(connection, epoch)
                if any(isinstance(write, Outcome) for write in writes):
                    await _lock(connection, _RATINGS_LOCK)
                await apply(connection, writes)
                committing = True
        except StoreError as error:
            if not committing:
                raise
            self.doubt()
            raise OutcomeUnknown(str(error)) from None

    # Leases

    async def _fence(self, connection: Connection, epoch: int) -> None:
        """Check the lease, and keep anyone from ending it until this transaction is over."""
        fence = f"SELECT {_IDLE_LIMIT} FROM leases WHERE {_HELD} FOR KEY SHARE"
        if self._in_doubt or not await connection.fetchval(fence, epoch):
            raise StoreError("cannot write to the database: its lease has lapsed")

    async def take_lease(self, *, alone: bool) -> bool:
        """Begin a new epoch. With `alone`, only if no other node holds one."""
        await self.end_lease()
        async with self._connection("cannot take a lease") as connection, connection.transaction():
            await _lock(connection, _LEASE_LOCK)
            others = "SELECT true FROM leases WHERE expires > clock_timestamp()"
            if alone and await connection.fetchval(others):
                return False
            insert = f"INSERT INTO leases (expires) VALUES ({_EXPIRY}) RETURNING epoch"
            epoch = await connection.fetchval(insert)
        self.epoch, self._in_doubt = epoch, False
        return True

    async def renew_lease(self) -> bool:
        renew = f"UPDATE leases SET expires = {_EXPIRY} WHERE {_HELD} RETURNING true"
        return not self._in_doubt and bool(await self._read(renew, self.epoch))

    async def end_lease(self) -> None:
        await self._read("DELETE FROM leases WHERE epoch = $1", self.epoch)

    def doubt(self) -> None:
        """Write nothing more in this epoch, so that every room is read again in the next."""
        self._in_doubt = True

    async def claim_rooms(self, most: int) -> list[str]:
        """End the leases that have lapsed, and become the owner of some rooms that have none."""
        await self._read("DELETE FROM leases WHERE expires < clock_timestamp()")
        ownerless = "SELECT code FROM rooms WHERE owner NOT IN (SELECT epoch FROM leases) LIMIT $1"
        if not await self._read(ownerless, 1):
            return []
        try:
            async with (
                self._connection("cannot claim rooms") as connection,
                connection.transaction(),
            ):
                # One claimant at a time, and no new lease meanwhile: the query must see them all.
                await _lock(connection, _LEASE_LOCK)
                await self._fence(connection, self.epoch)
                claim = f"UPDATE rooms SET owner = $2 WHERE code IN ({ownerless}) RETURNING code"
                return [code for (code,) in await connection.fetch(claim, most, self.epoch)]
        except StoreError:
            self.doubt()
            raise

    # Rooms

    async def logs_of(self, codes: list[str]) -> list[Append]:
        query = "SELECT room, position, body FROM entries WHERE room = ANY($1) ORDER BY 1, 2"
        return [Append(*row) for row in await self._read(query, codes)]

    async def owner_of_room(self, code: str) -> tuple[str, int] | None:
        return await self._owner("code = $1", code)

    async def owner_of_login(self, login: str) -> tuple[str, int] | None:
        return await self._owner("links @> ARRAY[$1]", login)

    async def _owner(self, condition: str, value: str) -> tuple[str, int] | None:
        rows = await self._read(f"SELECT code, owner FROM rooms WHERE {condition}", value)
        return (rows[0][0], rows[0][1]) if rows else None

    async def listings(self, most: int) -> list[str]:
        query = """SELECT listing FROM rooms JOIN leases ON epoch = owner
            WHERE listing IS NOT NULL AND expires > clock_timestamp() ORDER BY running LIMIT $1"""
        return [listing for (listing,) in await self._read(query, most)]


async def _keep_as_it_is(connection: Connection) -> None:
    """Nothing here outlasts its transaction, so the pool's reset would be a wasted round trip."""
