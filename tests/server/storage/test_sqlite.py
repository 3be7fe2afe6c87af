"""What only a database in a file can suffer."""

import sqlite3
from contextlib import closing

import pytest

from playhall_server.storage.sqlite import SqliteStore, back_up
from playhall_server.storage.store import StoreError
from tests.support.bench import Bench, play_out, prompted


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


async def test_a_damaged_room_is_reported_and_kept_while_the_others_go_on(bench, caplog):
    damaged, sound = (await bench.table())[0], (await bench.table())[0]
    code = damaged.room["code"]
    sql(bench.path, f"UPDATE entries SET body = '{{' WHERE room = '{code}' AND position = 1")
    rows = await bench.hall.store.logs()
    await bench.start()
    assert list(bench.hall.directory.rooms) == [sound.room["code"]]
    assert [one.room for one in caplog.records if one.levelname == "ERROR"] == [code]
    assert await bench.hall.store.logs() == rows


def overwrite(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xde\xad" * 1024)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: overwrite(path, 0), "damaged"),
        (lambda path: overwrite(path, path.stat().st_size - 4096), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: sql(path, "UPDATE schema_version SET version = 99"), "newer Playhall"),
        (lambda path: sql(path, "DROP TABLE schema_version"), "not Playhall's"),
    ],
)
async def test_an_unusable_database_is_refused_untouched(bench, spoil, cause):
    await bench.table()
    await bench.hall.store.close()
    spoil(bench.path)
    before = bench.path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        SqliteStore(bench.path)
    assert bench.path.read_bytes() == before


async def test_a_backup_taken_in_mid_game_can_be_played_on(bench, tmp_path):
    guests = await bench.table(clock=None)
    await prompted(guests).move()
    restored = Bench(tmp_path / "elsewhere")
    restored.path.parent.mkdir()
    back_up(bench.path, restored.path)
    with pytest.raises(StoreError, match="already exists"):
        back_up(bench.path, restored.path)
    await restored.start()
    guests = [await restored.resume(guest) for guest in guests]
    assert guests[0].state["seq"] == 1
    assert await play_out(guests)
    await restored.hall.store.close()
