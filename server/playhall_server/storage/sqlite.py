"""The one-machine store: a SQLite file in WAL mode, used straight from the event loop.

A commit is an append to the WAL that takes microseconds, so a thread would cost more than it saves.
"""

import asyncio
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from playhall_server.storage.schema import upgrade
from playhall_server.storage.store import Store, StoreError, apply
from playhall_server.storage.writes import Write

# Another program's brief lock is waited out, in sleeps that leave the event loop free.
_LOCK_RETRIES = 20
_LOCK_SLEEP = 0.025

# Above this size, checking every page would make each start slow; faults then show when read.
_CHECKED_BYTES = 32 * 2**20


class _Transaction:
    """Never suspends, so nothing else can use the connection in the middle of a commit."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def fetch(self, query: str, /, *values: object) -> Sequence[Any]:
        return self._db.execute(query.replace("$", "?"), values).fetchall()

    async def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> None:
        self._db.executemany(statement.replace("$", "?"), rows)


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        """Open or create the file, and bring its schema up to date."""
        self.path = path.resolve()
        self._failing = False
        with ExitStack() as stack, _explained(f"cannot open the database {self.path}"):
            if self.path.is_dir():
                raise IsADirectoryError("it is a folder; name a file inside it")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(f"{self.path}.lock", timeout=1))
            except Timeout:
                raise StoreError(f"another server is using the database {self.path}") from None
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it holds every hand and role
            statements = _inspect(self.path)
            self._db = stack.enter_context(
                closing(sqlite3.connect(self.path, isolation_level=None))
            )
            # Each move rewrites one page of its room's log, so small pages make moves cheap.
            self._db.execute("PRAGMA page_size = 1024")
            # A checkpoint stops every room, for about 20 ms at this many pages.
            self._db.execute("PRAGMA wal_autocheckpoint = 4096")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._migrate(statements)
            self._db.execute("PRAGMA busy_timeout = 0")
            self._resources = stack.pop_all()

    def _migrate(self, statements: list[str]) -> None:
        if statements:
            with self._db:
                for statement in ["BEGIN IMMEDIATE", *statements]:
                    self._db.execute(statement)

    async def commit(self, writes: list[Write]) -> None:
        # While the last commit has failed, the next one does not keep everyone waiting again.
        retries = 0 if self._failing else _LOCK_RETRIES
        self._failing = True
        with _explained("cannot write to the database"):
            while not self._begin(may_fail=retries > 0):
                retries -= 1
                await asyncio.sleep(_LOCK_SLEEP)
            with self._db:
                await apply(_Transaction(self._db), writes)
        self._failing = False

    def _begin(self, *, may_fail: bool) -> bool:
        try:
            self._db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if may_fail and error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        return True

    async def close(self) -> None:
        self._resources.close()

    async def _read(self, query: str, *values: object) -> Sequence[Any]:
        with _explained("cannot read the database"):
            return await _Transaction(self._db).fetch(query, *values)

    def dump(self, table: str) -> tuple[list[str], Iterator[list[object]]]:
        """A table's column names and all of its rows, with booleans as booleans."""
        types = {row[1]: row[2] for row in self._db.execute(f"PRAGMA table_info({table})")}

        def rows() -> Iterator[list[object]]:
            with _explained("cannot read the database"):
                for row in self._db.execute(f"SELECT * FROM {table}"):
                    typed = zip(row, types.values(), strict=True)
                    yield [bool(value) if kind == "BOOLEAN" else value for value, kind in typed]

        return list(types), rows()


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def _inspect(path: Path) -> list[str]:
    """The migrations that a file needs. It is only read, so a refused one is left as it was."""
    with _read_only(path) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return upgrade(path, 0, postgres=False)
        row = "schema_version" in tables and db.execute("SELECT * FROM schema_version").fetchone()
        if not row or not isinstance(row[0], int):
            raise StoreError(f"{path} is a database, but not Playhall's. It was left untouched")
        statements = upgrade(path, row[0], postgres=False)
        if path.stat().st_size <= _CHECKED_BYTES:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        return statements


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy of a database, which a running server may be using."""
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")
    if copy.exists():
        raise StoreError(f"{copy} already exists; name a new file")
    partial = copy.with_name(f"{copy.name}.partial")
    with _explained(f"cannot copy {path} to {copy}"):
        _inspect(path)
        try:
            partial.touch(mode=0o600)
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _explained(attempt: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        # SQLite reports a corrupt or foreign file with the bare base class.
        damaged = type(error) is sqlite3.DatabaseError
        advice = "; the file is damaged, and was left as it is. Restore a backup" if damaged else ""
        raise StoreError(f"{attempt}: {error}{advice}") from error
