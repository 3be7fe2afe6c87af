"""The one-machine store: a SQLite file in WAL mode.

A batch's statements run on the event loop, since they only change pages in memory, and on a thread
each row would queue for Python's lock. Whatever waits on the disk has a thread: the commit with its
flush, checkpoints, and reads.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from filelock import FileLock, Timeout

from playhall_server.storage.erasure import erases
from playhall_server.storage.recent_moves import RecentMoves
from playhall_server.storage.schema import Step, run_steps, upgrade
from playhall_server.storage.sqlite_upkeep import Upkeep
from playhall_server.storage.store import Store, StoreError, apply
from playhall_server.storage.writes import AppendEntry, Write

# Another program's brief lock is waited out, in sleeps that leave the event loop free.
_LOCK_RETRIES = 20
_LOCK_SLEEP = 0.025

_READERS = 4

# Above this size, checking every page would make each start slow; faults then show when read.
_CHECKED_BYTES = 32 * 2**20


class _SqliteTransaction:
    """A `Transaction` whose methods never suspend."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def fetch(self, query: str, /, *values: object) -> Sequence[Any]:
        return self._db.execute(query.replace("$", "?"), values).fetchall()

    async def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> None:
        self._db.executemany(statement.replace("$", "?"), rows)


class SqliteStore(Store):
    def __init__(self, path: Path, *, flush: bool = True) -> None:
        """Open or create the file, and bring its schema up to date.

        With `flush`, a commit ends only once it would outlast a power cut.
        """
        self._flush = flush
        self._writing = asyncio.Lock()
        self._readers = threading.local()
        self.path = path.resolve()
        self._failing = False
        with ExitStack() as stack, _as_store_error(f"cannot open the database {self.path}"):
            if self.path.is_dir():
                raise IsADirectoryError("it is a folder; name a file inside it")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(f"{self.path}.lock", timeout=1))
            except Timeout:
                raise StoreError(f"another server is using the database {self.path}") from None
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it holds every hand and role
            self._roll_back_first_start()
            steps = _needed_migrations(self.path)
            self._db = stack.enter_context(self._connect())
            # Most writes add a short row to a page of their own, so small pages are cheaper.
            self._db.execute("PRAGMA page_size = 1024")
            # 8 MiB holds the last page of thousands of logs, so the loop seldom reads the disk.
            self._db.execute("PRAGMA cache_size = -8192")
            self._db.execute("PRAGMA wal_autocheckpoint = 0")  # it would hold up a commit
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            self._db.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
            self._migrate(steps)
            self._recent_moves = RecentMoves(self._db)
            self._db.execute("PRAGMA busy_timeout = 0")
            checkpointer = stack.enter_context(self._connect())
            self._reading = stack.enter_context(ExitStack())  # the readers' connections
            self._commits, checkpoints, self._reads = (
                stack.enter_context(ThreadPoolExecutor(threads)) for threads in (1, 1, _READERS)
            )
            self._upkeep = Upkeep(self._db, checkpointer, checkpoints)
            self._upkeep.scrub(idle=True).result()
            self._resources = stack.pop_all()

    def _connect(self) -> closing[sqlite3.Connection]:
        db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        db.execute("PRAGMA fullfsync = ON")  # on macOS, nothing less reaches the disk
        return closing(db)

    def _roll_back_first_start(self) -> None:
        """Undo a switch to WAL mode that was killed midway. Only a writer can roll that back."""
        if Path(f"{self.path}-journal").exists():
            with self._connect() as db:
                db.execute("SELECT count(*) FROM sqlite_master")

    def _migrate(self, steps: Sequence[Step]) -> None:
        if steps:
            migrating = run_steps(_SqliteTransaction(self._db), ["BEGIN IMMEDIATE", *steps])
            with self._db, ThreadPoolExecutor(1) as thread:  # this thread's loop is running
                thread.submit(asyncio.run, migrating).result()

    async def commit(self, writes: list[Write]) -> None:
        # While the last commit has failed, the next one does not keep everyone waiting again.
        retries = 0 if self._failing else _LOCK_RETRIES
        self._failing = True
        async with self._writing:
            with _as_store_error("cannot write to the database"):
                while not self._begin(may_fail=retries > 0):
                    retries -= 1
                    await asyncio.sleep(_LOCK_SLEEP)
                try:
                    staged = self._recent_moves.stage(writes)
                    await apply(_SqliteTransaction(self._db), staged.other_writes)
                    must_catch_up = self._upkeep.begin_commit(erases=erases(staged.other_writes))
                    if self._flush:
                        loop = asyncio.get_running_loop()
                        await loop.run_in_executor(self._commits, self._db.commit)
                    else:
                        self._db.commit()
                except Exception:
                    self._db.rollback()
                    # On a full disk, a WAL that starts over makes room.
                    await asyncio.wrap_future(self._upkeep.catch_up())
                    raise
            self._recent_moves.committed(staged)
            self._upkeep.committed()
            if must_catch_up:
                await asyncio.wrap_future(self._upkeep.catch_up())
        self._failing = False

    async def scrub(self, *, idle: bool) -> bool:
        async def scrub_alone() -> bool:
            async with self._writing:
                with _as_store_error("cannot write to the database"):
                    return await asyncio.wrap_future(self._upkeep.scrub(idle=idle))

        # If the caller is cancelled, commits must still wait until the thread is done.
        return self._upkeep.is_clean or await asyncio.shield(scrub_alone())

    def _begin(self, *, may_fail: bool) -> bool:
        try:
            self._db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if may_fail and error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        return True

    async def logs(self) -> list[AppendEntry]:
        async with self._writing:
            pending = [AppendEntry(*move) for move in self._recent_moves.pending()]
            return sorted([*await super().logs(), *pending])

    async def close(self) -> None:
        self._resources.close()

    async def _read(self, query: str, *values: object) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            if not hasattr(self._readers, "db"):
                self._readers.db = self._reading.enter_context(self._connect())
            rows: list[Any] = self._readers.db.execute(query.replace("$", "?"), values).fetchall()
            return rows

        with _as_store_error("cannot read the database"):
            return await asyncio.get_running_loop().run_in_executor(self._reads, read)

    def dump(self, table: str) -> tuple[list[str], Iterator[list[object]]]:
        """Return a table's column names and all of its rows, with booleans as booleans."""
        types = {row[1]: row[2] for row in self._db.execute(f"PRAGMA table_info({table})")}

        def rows() -> Iterator[list[object]]:
            with _as_store_error("cannot read the database"):
                for row in self._db.execute(f"SELECT * FROM {table}"):
                    typed = zip(row, types.values(), strict=True)
                    yield [bool(value) if kind == "BOOLEAN" else value for value, kind in typed]

        return list(types), rows()


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True))


def read_only_uri(path: PurePath) -> str:
    """Return a read-only URI. `as_uri` makes a UNC path's server a host, which SQLite refuses."""
    posix = path.as_posix()
    return f"file://{'' if posix.startswith('/') else '/'}{quote(posix, safe='/:')}?mode=ro"


def _needed_migrations(path: Path) -> Sequence[Step]:
    """Check a file without changing it, and return the migrations that it needs."""
    with _read_only(path) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return upgrade(path, 0, postgres=False)
        row = "schema_version" in tables and db.execute("SELECT * FROM schema_version").fetchone()
        if not row or not isinstance(row[0], int):
            raise StoreError(f"{path} is a database, but not Playhall's. It was left untouched")
        steps = upgrade(path, row[0], postgres=False)
        if path.stat().st_size <= _CHECKED_BYTES:
            _check(db, "quick_check")
        return steps


def _check(db: sqlite3.Connection, pragma: str) -> None:
    (verdict,) = db.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def back_up(path: Path, copy: Path) -> None:
    """Write a checked copy of a database, which a running server may be using."""
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")
    if copy.exists():
        raise StoreError(f"{copy} already exists; name a new file")
    partial = copy.with_name(f"{copy.name}.partial")
    with _as_store_error(f"cannot copy {path} to {copy}"):
        _needed_migrations(path)
        try:
            partial.touch(mode=0o600)
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                _check(target, "integrity_check")
                target.execute("PRAGMA journal_mode = OFF")
                target.execute("VACUUM")  # which leaves out all traces of what was deleted
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _as_store_error(attempt: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        # SQLite reports a corrupt or foreign file with the bare base class.
        damaged = type(error) is sqlite3.DatabaseError
        advice = "; the file is damaged, and was left as it is. Restore a backup" if damaged else ""
        raise StoreError(f"{attempt}: {error}{advice}") from error
