"""PostgreSQL, PgBouncer and Redis as hosts really set them up."""

import asyncio
import os
import subprocess

import pytest

from playhall_protocol.errors import PlayhallError
from playhall_server.storage import postgres as postgres_store
from playhall_server.storage.postgres import PostgresStore
from tests.support.bench import Bench, play_out
from tests.support.command import PLAYHALL
from tests.support.databases import Redis
from tests.support.programs import require, wait_for
from tests.support.ratings import rated_game
from tests.support.server import environment, fetch, free_port


async def test_libpqs_usual_parameters_are_taken_or_named(postgres_url):
    usual = "connect_timeout=5&keepalives_idle=30&application_name=my%20hall&gssencmode=disable"
    store = await PostgresStore.open(f"{postgres_url}?{usual}&sslmode=prefer")
    assert (await store._read("SHOW application_name"))[0][0] == "my hall"
    await store.close()
    with pytest.raises(PlayhallError, match="channel_binding=require"):
        await PostgresStore.open(f"{postgres_url}?channel_binding=require")


async def test_a_latin1_database_is_refused_at_the_start(postgres, postgres_url):
    postgres.query(postgres_url, "CREATE DATABASE l1 ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    with pytest.raises(PlayhallError, match="is in LATIN1"):
        await PostgresStore.open(postgres_url.rpartition("/")[0] + "/l1")


def pgbouncer(mode, postgres, url, start_program):
    """Start a PgBouncer in that pool mode, and return the database's URL through it."""
    port = free_port()
    config = postgres.folder / f"pgbouncer-{port}.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=playhall\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\nserver_round_robin = 1\n"
        f"default_pool_size = {20 if mode == 'session' else 3}\n"
    )
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    start_program([require("pgbouncer"), config], port=port, **user)
    return url.replace(str(postgres.port), str(port))


async def test_pgbouncers_statement_mode_is_named_at_the_start(
    postgres, postgres_url, start_program
):
    with pytest.raises(PlayhallError, match="not allowed in statement pooling mode"):
        await PostgresStore.open(pgbouncer("statement", postgres, postgres_url, start_program))


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_games_are_played_through_pgbouncer(
    mode, postgres, postgres_url, start_program, tmp_path
):
    bench = Bench(tmp_path, pgbouncer(mode, postgres, postgres_url, start_program))
    await bench.start()
    await play_out(await bench.table("rps", rules={"rounds": 2}))
    boards = await asyncio.gather(*(bench.hall.store.leaderboard("rps", 0, 9) for _ in range(30)))
    assert set(map(len, boards)) == {2}
    await bench.stop()


async def test_a_restored_copy_has_a_bus_of_its_own(postgres, postgres_url):
    async def bus_name(url):
        store = await PostgresStore.open(url)
        await store.take_lease(alone=False)
        await store._read("UPDATE leases SET expires = 'infinity'")
        await store.close()
        return store.cluster

    original = await bus_name(postgres_url)
    server, _, name = postgres_url.rpartition("/")
    postgres.query(f"{server}/postgres", f"CREATE DATABASE {name}_copy TEMPLATE {name}")
    assert await bus_name(postgres_url) == original != await bus_name(f"{postgres_url}_copy")


async def test_only_results_that_share_a_player_wait_for_each_other(postgres_url):
    def result(*players):
        return rated_game("rps", players, winner=0)

    store, holder = (
        await PostgresStore.open(postgres_url),
        await postgres_store.connect(postgres_url),
    )
    await store.take_lease(alone=False)
    await store._read("UPDATE leases SET expires = 'infinity'")
    async with holder.transaction():
        await postgres_store._lock_ratings(holder, [result("a", "c")])
        await store.commit([result("b", "d")])
        sharing = asyncio.create_task(store.commit([result("a", "d")]))
        while not await holder.fetchval("SELECT true FROM pg_locks WHERE NOT granted"):
            assert not sharing.done()
    await sharing
    await holder.close()
    await store.close()


@pytest.mark.slow
def test_a_node_waits_for_its_bus_and_reports_a_refusal(postgres_url, start_program, tmp_path):
    redis, port = Redis(tmp_path), free_port()
    command = [*PLAYHALL, "serve", "--no-bots", "--port", port, "--db", postgres_url]
    env = environment(tmp_path, PLAYHALL_WAIT_FOR_DB="60", PLAYHALL_BUS=redis.url)
    log_file = start_program(command, env=env).log_file
    wait_for(lambda: "waiting to start" in log_file.read_text(), "the node to wait")
    redis.start()
    try:
        wait_for(lambda: "server started" in log_file.read_text(), "the node to start")
        acl = [require("redis-cli"), "-p", str(redis.port), "ACL", "SETUSER", "default"]
        subprocess.run([*acl, "resetchannels"], check=True)
        wait_for(lambda: "the bus refuses this node" in log_file.read_text(), "the refusal")
        health = f"http://127.0.0.1:{port}/healthz"
        wait_for(lambda: fetch(health)[0] == 503, "the node to be unhealthy")
        subprocess.run([*acl, "allchannels"], check=True)
        wait_for(lambda: fetch(health)[0] == 200, "the node to recover")
    finally:
        redis.stop()
