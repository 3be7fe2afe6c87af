"""SQLite's table of recent moves, against a plain dictionary of the same writes."""

import random
import sqlite3
from contextlib import closing

import pytest

from playhall_server.storage import recent_moves
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.store import StoreError
from playhall_server.storage.writes import AppendEntry, AppendMove, Player, TrimLog

TAKEN = Player("ada", "hash", "Ada", False)  # to write it twice fails the commit


def some_writes(rng, entries):
    """A batch, and what it makes of `entries`. A room that closes gives its code to the next."""
    writes, entries = [], dict(entries)
    for _ in range(rng.randint(1, 6)):
        room = rng.choices("ABCD", [20, 10, 3, 1])[0]
        end = max((position + 1 for code, position in entries if code == room), default=0)
        if rng.random() < 0.1:
            before = rng.choice([end, rng.randint(0, end)])
            writes.append(TrimLog(room, before))
            entries = {at: body for at, body in entries.items() if at[0] != room or at[1] >= before}
        else:
            kind = AppendMove if rng.random() < 0.8 else AppendEntry
            entries[room, end] = f'{{"é":{rng.random()}}}'
            writes.append(kind(room, end, entries[room, end]))
    return writes, entries


@pytest.mark.parametrize("seed", range(3))
async def test_logs_are_whole_through_failures_and_restarts(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(recent_moves, "KEPT_CHANGES", 20)
    monkeypatch.setattr(recent_moves, "SWEPT_TOGETHER", 8)
    rng, entries, path = random.Random(seed), {}, tmp_path / "playhall.db"
    store = SqliteStore(path, flush=False)
    await store.commit([TAKEN])
    for _ in range(400):
        writes, changed = some_writes(rng, entries)
        if rng.random() < 0.15:
            with pytest.raises(StoreError):
                await store.commit([*writes, TAKEN])
        else:
            await store.commit(writes)
            entries = changed
        if rng.random() < 0.05:
            await store.close()
            store = SqliteStore(path, flush=False)
        assert await store.logs() == sorted((*at, body) for at, body in entries.items())
        assert (await store._read("SELECT count(*) FROM recent_moves"))[0][0] <= 28
    await store.close()


async def test_a_damaged_row_is_refused_and_kept(tmp_path):
    path = tmp_path / "playhall.db"
    store = SqliteStore(path, flush=False)
    await store.commit([AppendMove("ROOM", 1, "{}")])
    await store.close()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE recent_moves SET changes = '[[1'")
        with pytest.raises(StoreError, match="recent moves cannot be read; the file is damaged"):
            SqliteStore(path)
        assert db.execute("SELECT changes FROM recent_moves").fetchall() == [("[[1",)]
