import random
import sqlite3
from contextlib import closing

import pytest

from playhall_server.storage.sqlite import SqliteStore, back_up
from playhall_server.storage.store import StoreError
from tests.support.bench import Bench, play_out, prompted


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("avalon", 5, {"lady": True}), ("whot", 2, {"reshuffles": 1}), ("rps", 2, {"rounds": 3})],
)
async def test_a_restart_at_every_move_gives_the_same_states(bench, game, seats, rules):
    guests = await bench.table(game, seats, rules=rules, clock=None)
    history = guests[0].state["events"]
    while not guests[0].state["result"]:
        mover = prompted(guests)
        # The first move approves and succeeds, so that the Lady comes into play.
        await mover.do("move", prompt=mover.prompt["id"], move=mover.prompt["moves"][0])
        history = history + guests[0].state["events"]
        await bench.start()
        before, guests = guests, [await bench.resume(guest) for guest in guests]
        for old, new in zip(before, guests, strict=True):
            assert new.state == {**old.state, "events": history, "full": True}
            assert new.room == old.room
    assert game != "avalon" or any(event["type"] == "inspected" for event in history)


async def test_nobody_hears_of_a_change_before_it_is_stored(bench):
    guests = await bench.table("rps")
    watcher = await bench.guest()
    heard = [len(guest.messages) for guest in (*guests, watcher)]
    await guests[0].send("move", prompt=guests[0].prompt["id"], move=guests[0].prompt["moves"][0])
    await watcher.send("join", room=guests[0].room["code"], watch=True)
    assert [len(guest.messages) for guest in (*guests, watcher)] == heard
    await bench.hall.journal.settled()
    assert watcher.state["seq"] == guests[1].state["seq"] == 1


@pytest.fixture(params=["locked", "full"])
def broken(request, bench):
    """Makes commits fail for real, while the `with` block lasts."""

    class Broken:
        def __enter__(self):
            self.other = sqlite3.connect(bench.path, isolation_level=None)
            if request.param == "locked":
                self.other.execute("BEGIN IMMEDIATE")
                return
            # A limit on pages gives SQLite's own disk-full error, once a write needs a new page.
            self.other.execute("CREATE TABLE ballast (bytes)")
            for table in ("entries", "players"):
                self.other.execute(
                    f"CREATE TRIGGER fill_{table} AFTER INSERT ON {table}"
                    " BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
                )
            bench.hall.store._db.execute("PRAGMA max_page_count = 100")

        def __exit__(self, *_):
            self.other.close()
            bench.hall.store._db.execute("PRAGMA max_page_count = 1000000")

    return Broken()


async def test_a_failed_commit_refuses_every_held_request_and_changes_nothing(bench, broken):
    first, second = await bench.table("rps", rules={"rounds": 1})
    await first.move()
    watcher, maker, newcomer = await bench.guest(), await bench.guest(), bench.connect()
    leaver = await bench.guest()
    await leaver.do("create", game="whot", seats=2)
    last_move = {"prompt": second.prompt["id"], "move": second.prompt["moves"][0]}
    requests = [
        (second, "move", last_move),
        (watcher, "join", {"room": first.room["code"], "watch": True}),
        (maker, "create", {"game": "whot", "seats": 2}),
        (leaver, "leave", {}),
        (newcomer, "hello", {"protocol": 1, "name": "Cy"}),
    ]
    heard = len(first.messages)
    with broken:
        sent = [await guest.send(kind, **fields) for guest, kind, fields in requests]
        await bench.hall.journal.settled()
    for (guest, *_), request_id in zip(requests, sent, strict=True):
        assert guest.messages[-1] == guest.reply_to(request_id)
        assert guest.messages[-1]["code"] == "unavailable"
    assert len(first.messages) == heard
    assert (watcher.room, maker.room, len(bench.hall.rooms)) == (None, None, 2)

    for guest, kind, fields in requests:
        await guest.do(kind, **fields)
    await bench.start()
    assert (await bench.resume(first)).state["seq"] == 2


async def test_memory_and_storage_agree_whichever_commits_fail(bench, monkeypatch):
    rng = random.Random(5)
    guests = await bench.table("rps", rules={"rounds": 2})
    guests += [await bench.guest() for _ in range(3)]
    commit = bench.hall.store.commit

    async def unreliable(writes):
        if rng.random() < 0.3:
            raise StoreError("cannot write to the database: a test says so")
        await commit(writes)

    monkeypatch.setattr(bench.hall.store, "commit", unreliable)
    for _ in range(1500):
        guest = rng.choice(guests)
        code = rng.choice([*bench.hall.rooms, "NONE"])
        prompt = guest.prompt["id"] if guest.prompt else 0
        move = ("move", {"prompt": prompt, "move": {"type": "throw", "choice": "rock"}})
        others = [("join", {"room": code}), ("start", {}), ("entropy", {"text": "x"})]
        rare = [("leave", {}), ("abort", {}), ("create", {"game": "rps", "seats": 2})]
        kind, fields = rng.choice([move] * 8 + others * 3 + rare)
        await guest.send(kind, **fields)
        if rng.random() < 0.4:
            await bench.wait(0.1)
    await bench.hall.journal.settled()

    def contents():
        logs = {code: (room.first, room.log) for code, room in bench.hall.rooms.items()}
        return logs, {link: room.code for link, room in bench.hall.room_of.items()}

    in_memory = contents()
    await bench.start()
    assert contents() == in_memory
    assert sql(bench.path, "SELECT count(*) FROM games")[0][0] > 5


async def test_a_damaged_room_is_reported_and_kept_while_the_others_go_on(bench, caplog):
    damaged, sound = (await bench.table())[0], (await bench.table())[0]
    code = damaged.room["code"]
    sql(bench.path, f"UPDATE entries SET body = '{{' WHERE room = '{code}' AND position = 1")
    rows = await bench.hall.store.logs()
    await bench.start()
    assert list(bench.hall.rooms) == [sound.room["code"]]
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
