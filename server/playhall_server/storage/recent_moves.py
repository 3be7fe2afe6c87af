"""SQLite keeps each commit's moves together, in one row of the table `recent_moves`.

In `entries`, which is in order of room, every move would rewrite a page of its own. So a room's
moves go there later and all at once, unless its log has been trimmed of them by then, as it is
after most games. The table is read only when the database is opened.
"""

import sqlite3
from collections import OrderedDict
from itertools import takewhile
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from playhall_server.storage.writes import AppendMove, TrimLog, Write

# A trim is kept among the moves, so that those which it dropped do not come back.
Change = AppendMove | TrimLog

# A row's id counts the changes up to its last. A move goes to `entries` after so many more.
KEPT_CHANGES = 30_000
SWEPT_TOGETHER = 1000  # changes, since deleting a row at every commit would rewrite more pages

_ROW: TypeAdapter[list[Change]] = TypeAdapter(list[Change])
_INSERT_ENTRY = "INSERT OR IGNORE INTO entries (room, position, body) VALUES (?, ?, ?)"


class _PendingMoves(NamedTuple):
    """One room's moves that are not yet in `entries`."""

    first_row: int
    moves: list[AppendMove]


class Staged(NamedTuple):
    """A batch, split into what `stage` has written and what is left to write."""

    transferred_rooms: list[str]
    changes: list[Change]
    other_writes: list[Write]


class RecentMoves:
    def __init__(self, db: sqlite3.Connection) -> None:
        """Move all that the last server left in the table into `entries`."""
        self._db = db
        self._last_row = 0
        self._waiting: OrderedDict[str, _PendingMoves] = OrderedDict()  # by room, oldest first
        rows = db.execute("SELECT changes FROM recent_moves ORDER BY id").fetchall()
        try:
            for (changes,) in rows:
                self._track(_ROW.validate_json(changes))
        except ValidationError:
            raise sqlite3.DatabaseError("a row of recent moves cannot be read") from None
        if rows:
            with db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany(_INSERT_ENTRY, self.pending())
                db.execute("DELETE FROM recent_moves")
            self._waiting.clear()

    def pending(self) -> list[AppendMove]:
        return [move for waiting in self._waiting.values() for move in waiting.moves]

    def stage(self, writes: list[Write]) -> Staged:
        """Write a batch's moves in the open transaction. Call `committed` if that succeeds."""
        changes = [write for write in writes if isinstance(write, (AppendMove, TrimLog))]
        others = [write for write in writes if type(write) is not AppendMove]
        if not changes:
            return Staged([], [], others)
        row = self._last_row + len(changes)
        text = to_json(list(map(tuple, changes)))  # named tuples take three times as long
        self._db.execute("INSERT INTO recent_moves VALUES (?, ?)", (row, text))

        too_old = row - KEPT_CHANGES
        due = list(takewhile(lambda room: self._waiting[room].first_row <= too_old, self._waiting))
        for room in due:
            self._db.executemany(_INSERT_ENTRY, self._waiting[room].moves)
        if row // SWEPT_TOGETHER > self._last_row // SWEPT_TOGETHER:
            self._db.execute("DELETE FROM recent_moves WHERE id <= ?", (too_old,))
        return Staged(due, changes, others)

    def committed(self, staged: Staged) -> None:
        for room in staged.transferred_rooms:
            del self._waiting[room]
        self._track(staged.changes)

    def _track(self, changes: list[Change]) -> None:
        self._last_row += len(changes)
        for change in changes:
            waiting = self._waiting.get(change.room)
            if isinstance(change, AppendMove):
                if waiting is None:
                    self._waiting[change.room] = _PendingMoves(self._last_row, [change])
                else:
                    waiting.moves.append(change)
            elif waiting is not None:
                waiting.moves[:] = [one for one in waiting.moves if one.position >= change.before]
                if not waiting.moves:
                    del self._waiting[change.room]
