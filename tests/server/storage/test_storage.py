"""One suite for both stores."""

import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from playhall_engine.installed import find_game
from playhall_server.rooms.log.entries import ENTRIES, Moved, as_stored
from playhall_server.storage.store import StoreError
from tests.support.bench import on_both_stores, prompted


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("avalon", 5, {"lady": True}), ("whot", 2, {"reshuffles": 1}), ("rps", 2, {"rounds": 3})],
)
@on_both_stores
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


@on_both_stores
async def test_nobody_hears_of_a_change_before_it_is_stored(bench):
    guests = await bench.table("rps")
    watcher = await bench.guest()
    heard = [len(guest.messages) for guest in (*guests, watcher)]
    await guests[0].send("move", prompt=guests[0].prompt["id"], move=guests[0].prompt["moves"][0])
    await watcher.send("join", room=guests[0].room["code"], watch=True)
    assert [len(guest.messages) for guest in (*guests, watcher)] == heard
    await bench.hall.journal.settled()
    assert watcher.state["seq"] == guests[1].state["seq"] == 1


@asynccontextmanager
async def locked(bench):
    with closing(sqlite3.connect(bench.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def full(bench):
    """A limit on pages gives SQLite's own disk-full error, once a write needs a new page."""
    store = bench.hall.store
    await store._read("CREATE TABLE ballast (bytes)")
    await store._read(
        "CREATE TRIGGER fill AFTER INSERT ON entries"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
    )
    store._db.execute("PRAGMA max_page_count = 100")
    yield
    store._db.execute("PRAGMA max_page_count = 1000000")


@asynccontextmanager
async def refusing(bench):
    await bench.hall.store._read("ALTER TABLE games RENAME TO elsewhere")
    yield
    await bench.hall.store._read("ALTER TABLE elsewhere RENAME TO games")


@pytest.mark.parametrize(
    ("bench", "broken"),
    [("sqlite", locked), ("sqlite", full), ("sqlite", refusing), ("postgres", refusing)],
    indirect=["bench"],
)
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
    async with broken(bench):
        sent = await asyncio.gather(
            *(guest.send(kind, **fields) for guest, kind, fields in requests)
        )
        await bench.hall.journal.settled()
    for (guest, *_), request_id in zip(requests, sent, strict=True):
        assert guest.messages[-1] == guest.reply_to(request_id)
        assert guest.messages[-1]["code"] == "unavailable"
    assert len(first.messages) == heard
    assert (watcher.room, maker.room, len(bench.hall.directory.rooms)) == (None, None, 2)

    for guest, kind, fields in requests:
        await guest.do(kind, **fields)
    await bench.start()
    assert (await bench.resume(first)).state["seq"] == 2
    assert [row.games for row in await bench.hall.store.leaderboard("rps", 0, 10)] == [1, 1]


@on_both_stores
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
        code = rng.choice([*bench.hall.directory.rooms, "NONE"])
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
        logs = {code: (room.first, room.log) for code, room in bench.hall.directory.rooms.items()}
        return logs, {link: room.code for link, room in bench.hall.directory.room_of.items()}

    in_memory = contents()
    await bench.start()
    assert contents() == in_memory
    assert (await bench.hall.store._read("SELECT count(*) FROM games"))[0][0] > 5


@pytest.mark.parametrize("assisted", [False, True])
@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("whot", {"type": "draw"}),
        ("whot", {"type": "play", "card": "whot-20", "request": "star", "announce": True}),
        ("avalon", {"type": "propose", "team": [0, 2]}),
        ("avalon", {"type": "vote", "approve": False}),
    ],
)
def test_a_move_is_stored_as_its_model_would_be(game, move, assisted):
    entry = Moved(3, find_game(game).parse_move(move), 1250, assisted)
    assert as_stored(entry) == ENTRIES.dump_json(entry).decode()
    assert ENTRIES.validate_json(as_stored(entry)) == Moved(3, move, 1250, assisted)
