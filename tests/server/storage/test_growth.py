"""Reads cost the same however much is stored. Cost is counted in SQLite's own steps."""

import sqlite3
from contextlib import closing

import pytest

from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.store import Store

READS = {
    "logs": (),
    "seeks": (),
    "unfinished_tournaments": (),
    "erasures": (),
    "account": ("hash7",),
    "leaderboard": ("whot", 0, 50),
    "history": ("regular", None, 50),
    "records": ("regular", (30, ""), 50),
    "has_anything_before": (0,),
    "idle_players": (0, 50),
}


class Counting(Store):
    commit = scrub = close = None

    def __init__(self, db):
        self.db, self.steps = db, 0
        db.set_progress_handler(self._step, 1)

    def _step(self):
        self.steps += 1

    async def _read(self, query, *values):
        self.plan = self.db.execute(
            f"EXPLAIN QUERY PLAN {query}".replace("$", "?"), values
        ).fetchall()
        self.steps = 0
        return self.db.execute(query.replace("$", "?"), values).fetchall()


@pytest.fixture
async def db(tmp_path):
    await SqliteStore(tmp_path / "playhall.db", flush=False).close()
    with closing(sqlite3.connect(tmp_path / "playhall.db")) as db:
        yield db


def fill(db, numbers):
    for row in (
        "players VALUES ('p' || ?1, 'hash' || ?1, 'Name', 0, 0, NULL)",
        "games VALUES ('g' || ?1, 'whot', ?1, '{}')",
        "history VALUES ('regular', ?1, 'g' || ?1, '{}', NULL)",
        "ratings VALUES ('whot', 'p' || ?1, 'Name', 0, 0, 1, 1, -?1)",
        "tournaments VALUES ('T' || ?1, 'p' || ?1, '', ?1, '{}')",
    ):
        db.executemany(f"INSERT INTO {row}", zip(numbers))


async def test_no_read_grows_with_what_is_stored(db):
    costs = []
    for numbers in (range(100), range(100, 2000)):
        db.set_progress_handler(None, 1)
        fill(db, numbers)
        store, cost = Counting(db), {}
        for name, arguments in READS.items():
            await getattr(store, name)(*arguments)
            cost[name] = store.steps
        costs.append(cost)
    assert costs[1] == pytest.approx(costs[0], rel=0.2)


async def test_the_leaderboards_last_page_is_found_in_the_index_alone(db):
    fill(db, range(1000))
    store = Counting(db)
    page = await store.leaderboard("whot", 998, 500)
    assert [row.player for row in page] == ["p998", "p999"]
    assert "COVERING INDEX ratings_in_order" in str(store.plan)
