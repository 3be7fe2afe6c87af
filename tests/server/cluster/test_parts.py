import asyncio
import json

import pytest

from playhall_server.cluster.bus import Bus
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.schema import CLUB, USER_TABLES
from playhall_server.storage.store import StoreError
from playhall_server.storage.writes import AppendEntry, RoomRegistered
from tests.support.bench import Bench, play_out, prompted
from tests.support.club import tournament
from tests.support.server import free_port, run_playhall
from tests.support.wire import Wire


@pytest.fixture
async def stores(postgres_url):
    pair = [await PostgresStore.open(postgres_url) for _ in range(2)]
    for store in pair:
        await store.take_lease(alone=False)
    assert await pair[1].claim_rooms(9) == [CLUB]
    yield pair
    for store in pair:
        await store.close()


async def test_a_lapsed_lease_fences_writes_and_unlists_its_rooms(stores):
    old, new = stores
    await old.commit(
        [AppendEntry("ROOM", 0, "{}"), RoomRegistered("ROOM", old.epoch, "{}", False, ["a/"])]
    )
    assert (await new.claim_rooms(9), await new.listings(9)) == ([], ["{}"])
    await new._read("UPDATE leases SET expires = now() WHERE epoch = $1", old.epoch)
    assert await new.listings(9) == []
    with pytest.raises(StoreError, match="lease has lapsed"):
        await old.commit([AppendEntry("ROOM", 1, "{}")])
    assert not await old.renew_lease()
    assert await new.claim_rooms(9) == ["ROOM"]
    assert await old.owner_of_login("a/") == ("ROOM", new.epoch)
    await new.commit([AppendEntry("ROOM", 1, "{}")])


async def test_a_commit_whose_outcome_is_unknown_is_not_answered(tmp_path, postgres_url, postgres):
    bench = Bench(tmp_path, postgres_url)
    await bench.start()
    mover = prompted(await bench.table())
    postgres.query(
        postgres_url,
        """CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
           AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END';
           CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON entries
           INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()""",
    )
    assert await mover.ask("move", prompt=mover.prompt["id"], move={"type": "draw"}) is None
    assert mover.close_code == 1012
    assert not await bench.hall.store.renew_lease()
    await bench.stop()


async def test_a_lost_packet_is_noticed_at_both_ends(redis):
    class Heard:
        def __init__(self):
            self.items, self.breaks = asyncio.Queue(), asyncio.Queue()
            self.broken = self.breaks.put_nowait

        def received(self, node, item):
            if item != ["news"]:
                self.items.put_nowait(item)

    buses = [Bus(redis.url, "gaps", node, heartbeat_item=lambda: ["news"]) for node in (1, 2)]
    heard = [Heard(), Heard()]
    tasks = [asyncio.create_task(bus.run(ears)) for bus, ears in zip(buses, heard, strict=True)]
    while not (buses[0].hears(2) and buses[1].hears(1)):
        await asyncio.sleep(0.02)
    buses[0].send(2, "first")
    assert await heard[1].items.get() == ["first"]
    assert heard[1].breaks.empty()
    buses[0]._sent[2] += 1  # as if the last packet had gone astray, with none after it
    assert (await heard[0].breaks.get(), await heard[1].breaks.get()) == (2, 1)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


@pytest.mark.slow
async def test_a_sqlite_database_is_copied_whole(tmp_path, postgres, postgres_url, start_server):
    bench = Bench(tmp_path)
    await bench.start()
    guests = await bench.table("rps", rules={"rounds": 2})
    await play_out(guests)
    record = await bench.record(guests[0])
    await guests[0].do("start")
    await guests[0].move()
    await (await bench.guest()).do("seek", game="whot", seats=3)
    director, _ = await tournament(bench, 2, "swiss")
    assert "another server" in run_playhall(tmp_path, "copy-db", bench.path, postgres_url).stderr
    counts = [len(await bench.hall.store._read(f"SELECT * FROM {table}")) for table in USER_TABLES]
    pending = bench.hall.store._recent_moves.pending()
    assert pending
    counts[USER_TABLES.index("entries")] += len(pending)
    await bench.stop()

    assert run_playhall(tmp_path, "copy-db", bench.path, postgres_url).returncode == 0
    assert "already holds" in run_playhall(tmp_path, "copy-db", bench.path, postgres_url).stderr
    copied = [
        postgres.query(postgres_url, f"SELECT count(*) FROM {table}") for table in USER_TABLES
    ]
    assert copied == list(map(str, counts))
    server = start_server("--db", postgres_url, "--no-bots")
    assert json.loads(server.get(f"api/games/{record['id']}")[2]) == record
    assert (await Wire.greeted(server.ws, token=guests[1].token)).prompt == guests[1].prompt
    resumed = await Wire.greeted(server.ws, "Director", token=director.token)
    assert resumed.last("tournament") == director.last("tournament")


@pytest.mark.slow
def test_what_cannot_work_is_named_without_its_password(tmp_path, postgres, postgres_url):
    nowhere = f"me:hunter2@127.0.0.1:{free_port()}"

    def refusal(*flags):
        outcome = run_playhall(tmp_path, "serve", "--port", 0, *flags)
        assert outcome.returncode == 1
        assert "hunter2" not in outcome.stderr
        return outcome.stderr

    assert "cannot reach the database" in refusal("--db", f"postgresql://{nowhere}/x")
    assert "cannot reach the bus" in refusal("--db", postgres_url, "--bus", f"redis://{nowhere}")
    assert "--bus needs" in refusal("--bus", f"redis://{nowhere}")
    postgres.query(postgres_url, "UPDATE schema_version SET version = 99")
    assert "newer Playhall" in refusal("--db", postgres_url)


async def test_a_bus_stops_whenever_it_is_cancelled(redis):
    for turns in range(30):
        bus = Bus(redis.url, "cluster", 1, heartbeat_item=lambda: ["nothing"])
        running = asyncio.create_task(bus.run(listener=None))  # alone, it has nothing to tell one
        if turns % 2:  # in the middle of publishing, and otherwise of connecting
            await asyncio.sleep(0.02)
            bus.send_heartbeat()
        for _ in range(turns // 2):
            await asyncio.sleep(0)
        running.cancel()
        await asyncio.wait([running], timeout=10)
        assert running.cancelled()
