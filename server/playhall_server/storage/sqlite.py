"""The one-machine store: a SQLite file in WAL mode, used straight from the event loop.

A commit is an append to the WAL that takes microseconds, so a thread would cost more than it saves.
"""

import asyncio
import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from playhall_server.storage.schema import MIGRATIONS
from playhall_server.storage.store import Append, FinishedGame, Player, StoreError, Trim, Write

_STATEMENTS: dict[type[Write], str] = {
    Player: "INSERT INTO players (id, token_hash, name, bot) VALUES (?, ?, ?, ?)"
    " ON CONFLICT (id) DO UPDATE SET name = excluded.name",
    Append: "INSERT INTO entries (room, position, body) VALUES (?, ?, ?)",
    Trim: "DELETE FROM entries WHERE room = ? AND position < ?",
    FinishedGame: "INSERT INTO games (id, game, ended_ms, record) VALUES (?, ?, ?, ?)",
}

# Another program's brief lock is waited out, in sleeps that leave the event loop free.
_LOCK_RETRIES = 20
_LOCK_SLEEP = 0.025

# Above this size, checking every page would make each start slow; faults then show when read.
_CHECKED_BYTES = 32 * 2**20


class SqliteStore:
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
            version = _inspect(self.path)
            self._db = stack.enter_context(
                closing(sqlite3.connect(self.path, isolation_level=None))
            )
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._migrate(version)
            self._db.execute("PRAGMA busy_timeout = 0")
            self._resources = stack.pop_all()

    def _migrate(self, version: int) -> None:
        if version == len(MIGRATIONS):
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in itertools.chain(*MIGRATIONS[version:]):
                self._db.execute(statement)
            self._db.execute("UPDATE schema_version SET version = ?", (len(MIGRATIONS),))

    async def commit(self, writes: list[Write]) -> None:
        # While the last commit has failed, the next one does not keep everyone waiting again.
        retries = 0 if self._failing else _LOCK_RETRIES
        self._failing = True
        with _explained("cannot write to the database"):
            while not self._begin(may_fail=retries > 0):
                retries -= 1
                await asyncio.sleep(_LOCK_SLEEP)
            with self._db:
                for kind, run in itertools.groupby(writes, type):
                    self._db.executemany(_STATEMENTS[kind], run)
        self._failing = False

    def _begin(self, *, may_fail: bool) -> bool:
        try:
            self._db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if may_fail and error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        return True

    async def logs(self) -> list[Append]:
        rows = self._read("SELECT room, position, body FROM entries ORDER BY room, position")
        return [Append(*row) for row in rows]

    async def player(self, token_hash: str) -> Player | None:
        query = "SELECT id, name, bot FROM players WHERE token_hash = ?"
        for player, name, bot in self._read(query, token_hash):
            return Player(player, token_hash, name, bool(bot))
        return None

    async def record(self, game_id: str) -> str | None:
        rows = self._read("SELECT record FROM games WHERE id = ?", game_id)
        return str(rows[0][0]) if rows else None

    async def close(self) -> None:
        self._resources.close()

    def _read(self, query: str, *values: object) -> list[Any]:
        with _explained("cannot read the database"):
            return self._db.execute(query, values).fetchall()


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def _inspect(path: Path) -> int:
    """The file's schema version. It is only read, so that a refused file is left as it was."""
    with _read_only(path) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return 0
        row = "schema_version" in tables and db.execute("SELECT * FROM schema_version").fetchone()
        if not row or not isinstance(row[0], int):
            raise StoreError(f"{path} is a database, but not Playhall's. It was left untouched")
        version: int = row[0]
        if version > len(MIGRATIONS):
            raise StoreError(
                f"the database {path} is from a newer Playhall (schema version {version}; this "
                f"one knows {len(MIGRATIONS)}). It was left untouched. Upgrade Playhall to use it"
            )
        if path.stat().st_size <= _CHECKED_BYTES:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        return version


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
