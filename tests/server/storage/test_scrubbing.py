"""What is left in the bytes of a SQLite file, its WAL and its backups."""

import random
import sqlite3
from contextlib import closing

import pytest

from playhall_server.club.maintenance import Maintenance
from playhall_server.storage import sqlite, sqlite_upkeep
from playhall_server.storage.sqlite import SqliteStore, back_up
from playhall_server.storage.store import StoreError
from playhall_server.storage.writes import AppendEntry, Renamed
from tests.server.club.test_accounts import leave_a_name_everywhere
from tests.support.bench import ADMIN_KEY, play_out
from tests.support.club import SHORT

NAME, SAID = "Zebulon", "my own secret words"


def traces(folder):
    """How often the name and the chat are in each file that has either."""
    counts = {
        file.name: sum(file.read_bytes().count(text.encode()) for text in (NAME, SAID))
        for file in folder.iterdir()
        if file.suffix not in (".db-shm", ".lock")
    }
    return {name: count for name, count in counts.items() if count}


async def spend_an_evening(bench, games=6):
    """Play and chat in rooms that close, and in one that stays open."""
    zeb, bo, rng = await bench.guest(NAME), await bench.guest("Bo"), random.Random(1)
    for game in range(games):
        await bo.do("create", **SHORT)
        await zeb.do("join", room=bo.room["code"])
        for _ in range(20):
            await zeb.do("chat", text=SAID + "!" * rng.randrange(400))
            await bo.do("chat", text=f"I agree with {NAME}" + "?" * rng.randrange(400))
        await bo.do("start")
        await play_out([bo, zeb])
        if game < games - 1:
            await zeb.do("leave")
            await bo.do("leave")
    return zeb, bo


@pytest.mark.parametrize("by", ["the player", "the operator"])
async def test_an_erasure_reaches_the_file_its_wal_and_a_new_backup(bench, tmp_path, by):
    zeb, bo = await spend_an_evening(bench)
    assert traces(tmp_path)
    if by == "the player":
        await zeb.do("erase_me")
    else:
        await bo.do("admin", key=ADMIN_KEY, command="erase", argument=zeb.player_id)
    assert not traces(tmp_path)
    back_up(bench.path, tmp_path / "copy.db")
    assert not traces(tmp_path)
    await bo.do("chat", text="and play goes on")


async def test_no_byte_is_left_of_a_director_whom_others_named(bench, tmp_path):
    zeb, (bo, *_) = await leave_a_name_everywhere(bench)
    await bo.do("admin", key=ADMIN_KEY, command="announce", argument=f"{NAME} has won")
    host, *_ = await bench.table("avalon", 5, start=False)
    await host.do("kick", seat=4)
    claimer = await bench.guest(NAME, token=zeb.token, slot="avalon")
    await claimer.do("join", room=host.room["code"])
    await host.do("start")
    await host.do("chat", text=f"I trust {NAME}")
    await claimer.do("chat", text=f"P1 is evil. {SAID}")
    assert all(line["heard"] for line in host.all("chat"))

    await zeb.do("erase_me")
    assert not traces(tmp_path)
    assert bench.club.announcement.text == "Former player has won"


def is_rebuilt(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone() == (1,)


async def test_a_large_file_is_rebuilt_only_once_nobody_is_there(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_upkeep, "QUICK_REBUILD_BYTES", 0)
    monkeypatch.setattr(bench.hall.store._upkeep, "_rebuild_at", 0)
    zeb, bo = await spend_an_evening(bench)
    await zeb.do("erase_me")
    await Maintenance(bench.club, None).run_once()
    assert not is_rebuilt(bench.path)
    bo.drop()
    await Maintenance(bench.club, None).run_once()
    assert is_rebuilt(bench.path) and not traces(tmp_path)


async def test_a_scrub_that_a_reader_blocked_is_finished_later(bench, tmp_path, monkeypatch):
    monkeypatch.setattr("playhall_server.club.maintenance.ERASE_WAIT_SECONDS", 0.5)
    zeb, _ = await spend_an_evening(bench, games=1)
    with closing(sqlite3.connect(bench.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await zeb.do("erase_me")
        assert not await bench.hall.store.scrub(idle=False)
    monkeypatch.setattr(bench.hall.store._upkeep, "_rebuild_at", 0)
    await Maintenance(bench.club, None).run_once()
    assert not traces(tmp_path)


async def test_what_a_release_deleted_is_gone_from_a_backup_and_after_a_start(tmp_path):
    path = tmp_path / "old" / "playhall.db"
    await SqliteStore(path).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA user_version = 0; PRAGMA secure_delete = OFF;
            INSERT INTO entries VALUES ('ROOM', 0, '{SAID * 500}'); DELETE FROM entries""")
    back_up(path, tmp_path / "old" / "copy.db")
    assert list(traces(path.parent)) == ["playhall.db"]
    store = SqliteStore(path)
    assert not traces(path.parent)
    await store.close()


async def test_a_damaged_file_of_any_size_is_not_backed_up(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_CHECKED_BYTES", 0)
    path = tmp_path / "playhall.db"
    store = SqliteStore(path)
    await store.commit([AppendEntry("ROOM", position, "x" * 200) for position in range(500)])
    await store.close()
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - 16384)
        file.write(b"\xde\xad" * 1024)
    with pytest.raises(StoreError, match="damaged"):
        back_up(path, tmp_path / "copy.db")
    assert not list(tmp_path.glob("copy*"))


async def test_no_checkpoint_starts_beside_the_writer_on_a_fully_copied_wal(tmp_path, monkeypatch):
    """That is the condition of SQLite's WAL-reset bug."""
    monkeypatch.setattr(sqlite_upkeep, "CHECKPOINT_SECONDS", 0)
    checkpoint, uncopied = sqlite_upkeep._checkpoint, []

    def noting_what_is_uncopied(db):
        index = memoryview((tmp_path / "playhall.db-shm").read_bytes()).cast("I")
        uncopied.append(index[4] - index[24])  # mxFrame less nBackfill, in the WAL-index's header
        return checkpoint(db)

    monkeypatch.setattr(sqlite_upkeep, "_checkpoint", noting_what_is_uncopied)
    store = SqliteStore(tmp_path / "playhall.db", flush=False)
    for _ in range(5):
        await store.commit([Renamed("nobody", "changes no page")])
        store._upkeep._thread.submit(int).result()
    await store.close()
    assert len(uncopied) == 5 and all(uncopied)
