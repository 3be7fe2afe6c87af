"""A worker offers the built-in bots at once, and loads each when it is first invited."""

import asyncio
import contextlib
import subprocess
import sys
import threading

import pytest

from playhall import connect
from playhall_bots.catalogue import BUILT_INS, listed_offer, load_bot
from playhall_bots.games.avalon.deeprole.tables import SHIPPED, network_files
from playhall_bots.online import worker
from playhall_bots.online.login import BotLogin
from playhall_bots.online.worker import Worker
from playhall_protocol.errors import PlayhallError
from tests.support.wire import Wire

OFFERING = """
import sys
import playhall.cli
from playhall_bots.catalogue import BUILT_INS
from playhall_bots.online.worker import Worker
Worker(None, "key", list(BUILT_INS.values()), pause=0)
print(*sys.modules)
"""


def test_offering_every_bot_imports_none_of_them_and_no_numpy():
    imported = set(subprocess.check_output([sys.executable, "-c", OFFERING], text=True).split())
    bots = {listing.source.partition(":")[0] for listing in BUILT_INS.values()}
    assert "playhall_bots.catalogue" in imported
    assert not imported & {"numpy", *bots}


@pytest.mark.parametrize("kind", BUILT_INS)
def test_the_offer_is_the_same_before_and_after_loading(kind):
    assert listed_offer(BUILT_INS[kind]) == load_bot(kind).offer


@pytest.mark.parametrize("junk", [b"", b"\xff" * 99, b"\2\0\0\0\0\0\0\0[]"])
def test_a_users_damaged_or_repeated_network_changes_no_offer(junk, tmp_path, monkeypatch):
    shipped = listed_offer(BUILT_INS["deeprole"])
    monkeypatch.setenv("PLAYHALL_DATA_DIR", str(tmp_path))
    (folder := tmp_path / "deeprole").mkdir()
    (folder / "junk.safetensors").write_bytes(junk)
    (folder / "mine.safetensors").write_bytes(network_files(SHIPPED)[0].read_bytes())
    assert listed_offer(BUILT_INS["deeprole"]) == shipped


@contextlib.asynccontextmanager
async def on_call(server, *kinds):
    """Run a worker, and yield a host who has seen its offer."""
    key, listings = server.key_file.read_text().strip(), [BUILT_INS[kind] for kind in kinds]
    running = asyncio.create_task(Worker(BotLogin(server.url), key, listings, pause=0).run())
    try:
        async with connect(server.url, name="Ada") as host:
            while {offer.kind for offer in host.bots} != set(kinds):
                await anext(host)
            yield host
    finally:
        running.cancel()
        await asyncio.wait([running])


async def test_other_tables_play_while_a_bot_loads(bare_server, monkeypatch):
    started, released = threading.Event(), threading.Event()

    def slowly(kind):
        if kind == "tally":
            started.set()
            released.wait(60)
        return load_bot(kind)

    monkeypatch.setattr(worker, "load_bot", slowly)
    async with on_call(bare_server, "hunch", "tally") as host:
        await host.create("rps", 2)
        seating = asyncio.create_task(host.add_bot("tally"))
        await asyncio.to_thread(started.wait, 60)
        other = await Wire.greeted(bare_server.ws)
        await other.host("rps", 2, ["hunch"], rules={"rounds": 2})
        await other.do("start")
        assert await other.play_out()
        assert not seating.done()
        released.set()
        await seating


async def test_a_bot_that_cannot_load_is_named_and_taken_off_offer(
    bare_server, monkeypatch, caplog
):
    def damaged(kind):
        raise PlayhallError("its file is damaged")

    monkeypatch.setattr(worker, "load_bot", damaged)
    async with on_call(bare_server, "hunch", "ngram") as host:
        await host.create("rps", 2)
        seating = asyncio.create_task(host.add_bot("ngram"))
        while [offer.kind for offer in host.bots] != ["hunch"]:
            await anext(host)
        seating.cancel()
    assert "ngram could not be loaded" in caplog.text and "its file is damaged" in caplog.text
