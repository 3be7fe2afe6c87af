"""Copying a SQLite database into PostgreSQL."""

from pathlib import Path

from playhall_server.operations.urls import without_password
from playhall_server.storage.postgres import (
    FAULTS,
    Connection,
    connect,
    migrate,
    store_error,
)
from playhall_server.storage.schema import USER_TABLES
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.store import StoreError


async def copy_to_postgres(path: Path, url: str) -> dict[str, int]:
    """Copy every table or none, and return the number of rows in each."""
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")
    # Opened as a server would, so it is refused while one is running and still changing it.
    source, name = SqliteStore(path), without_password(url)
    try:
        target = await connect(url)
        try:
            async with target.transaction():
                await migrate(target, name)
                return await _copy(source, target, name)
        finally:
            await target.close()
    except (*FAULTS, ValueError) as error:
        raise store_error(f"cannot copy to {name}", error) from None
    finally:
        await source.close()


async def _copy(source: SqliteStore, target: Connection, name: str) -> dict[str, int]:
    counts = {}
    for table in USER_TABLES:
        if await target.fetchval(f"SELECT true FROM {table}"):
            raise StoreError(f"{name} already holds {table}; copy into an empty database")
        columns, rows = source.dump(table)
        await target.copy_records_to_table(table, columns=columns, records=rows)
        counts[table] = await target.fetchval(f"SELECT count(*) FROM {table}")
    # No lease has epoch 0, so the first node to start claims these rooms and fills in the rest.
    await target.execute(
        "INSERT INTO rooms (code, owner, running, links)"
        " SELECT DISTINCT room, 0, false, '{}'::text[] FROM entries"
    )
    return counts
