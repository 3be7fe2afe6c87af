"""Checkpointing a SQLite file's WAL, and scrubbing what erased rows left in either.

Up to version 3.51.2, SQLite can lose commits if a checkpoint starts just as another connection
resets the WAL (the "WAL-reset bug"). A WAL is reset only once all of it has been copied. So a
checkpoint runs beside the writer only if it follows a commit that surely added a page, with no
other checkpoint in between. Any other checkpoint runs while nothing is written.
"""

import logging
import sqlite3
import time
from concurrent.futures import Executor, Future
from contextlib import suppress

from playhall_server.storage.erasure import QUICK_REBUILD_BYTES, REST_PER_REBUILD

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 1.0
LONG_WAL_PAGES = 8192

RETRY_REBUILD_SECONDS = 600
_WAIT_FOR_READERS_MS = 50

# The file's `user_version`. Releases that did not scrub left it at 0.
_MAY_HOLD_TRACES, _REBUILT = 0, 1


class Upkeep:
    """Its caller lets one method run at a time, and none but `begin_commit` in a transaction."""

    def __init__(
        self, writer: sqlite3.Connection, own: sqlite3.Connection, thread: Executor
    ) -> None:
        self._writer, self._db, self._thread = writer, own, thread
        self._db.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
        self._checkpoint_at = 0.0
        self._checkpoint_due = False
        self._wal_is_long = False
        self._rebuild_at = 0.0
        self._rebuild_owed = _pragma(own, "user_version") == _MAY_HOLD_TRACES
        self._wal_has_traces = True  # a crash may have cut a scrub short

    # Checkpoints

    def begin_commit(self, *, erases: bool) -> bool:
        """Add to the open transaction. Return whether `catch_up` should follow its commit."""
        if erases:
            self._rebuild_owed = self._wal_has_traces = True
        due = time.monotonic() >= self._checkpoint_at
        self._checkpoint_due = due and not self._wal_is_long
        if erases or self._checkpoint_due:  # this adds a page to the WAL, even if nothing changes
            mark = _MAY_HOLD_TRACES if self._rebuild_owed else _REBUILT
            self._writer.execute(f"PRAGMA user_version = {mark}")
        return self._wal_is_long and not self._checkpoint_due

    def committed(self) -> None:
        """Start a checkpoint in the background, if one is due."""
        if self._checkpoint_due:
            self._checkpoint_at = float("inf")
            self._thread.submit(self._copy_most)

    def _copy_most(self) -> None:
        self._wal_is_long = _checkpoint(self._db) > LONG_WAL_PAGES
        self._checkpoint_at = time.monotonic() + CHECKPOINT_SECONDS

    def catch_up(self) -> Future[int]:
        """Copy the rest of the WAL, so that it can start over. Nothing may be written meanwhile."""
        self._wal_is_long = False
        return self._thread.submit(_checkpoint, self._db)

    # Scrubbing

    @property
    def is_clean(self) -> bool:
        return not (self._rebuild_owed or self._wal_has_traces)

    def scrub(self, *, idle: bool) -> Future[bool]:
        """Do the work of `Store.scrub`. Nothing may be written meanwhile."""
        return self._thread.submit(self._scrub, idle)

    def _scrub(self, idle: bool) -> bool:
        size = _pragma(self._db, "page_count") * _pragma(self._db, "page_size")
        wants_rebuild = self._rebuild_owed and (idle or size <= QUICK_REBUILD_BYTES)
        resting = time.monotonic() < self._rebuild_at
        if wants_rebuild and not resting:
            self._rebuild()
        if self._wal_has_traces:
            with suppress(sqlite3.Error):  # a full disk is told by the commit that meets it
                blocked_by_a_reader = _pragma(self._db, "wal_checkpoint(TRUNCATE)")
                self._wal_has_traces = bool(blocked_by_a_reader)
        return not (self._wal_has_traces or (wants_rebuild and self._rebuild_owed))

    def _rebuild(self) -> None:
        """Rewrite the file, since a row that moved between pages may have left a copy behind."""
        started, self._wal_has_traces = time.monotonic(), True
        try:
            self._db.execute("VACUUM")
            self._db.execute(f"PRAGMA user_version = {_REBUILT}")
        except sqlite3.Error as error:  # it needs room for two more copies of the file
            log.warning("the database could not be rebuilt", extra={"cause": str(error)})
            self._rebuild_at = time.monotonic() + RETRY_REBUILD_SECONDS
        else:
            self._rebuild_owed = False
            self._rebuild_at = started + (time.monotonic() - started) * REST_PER_REBUILD


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _checkpoint(db: sqlite3.Connection) -> int:
    """Copy as much as possible from the WAL to the file, and return the WAL's length in pages."""
    with suppress(sqlite3.Error):  # a full disk is told by the commit that meets it
        return int(db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()[1])
    return 0
