"""A real server that loses its disk, its file descriptors or its bots, and gets them back."""

import asyncio
import contextlib
import signal
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.programs import wait_for
from tests.support.wire import Wire

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")


def health(server):
    return server.get("healthz")[0]


@linux_only
async def test_a_database_that_cannot_grow_is_unhealthy_until_it_can(start_server):
    server = start_server("--no-bots")
    person, process = await Wire.greeted(server.ws), psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1024, usual[1]))
    assert (await person.ask("create", game="rps", seats=2))["code"] == "unavailable"
    status, _, body = server.get("healthz")
    assert (status, b"cannot write to the database" in body) == (503, True)
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    wait_for(lambda: health(server) == 200, "it to notice by itself")
    await person.do("create", game="rps", seats=2)


@linux_only
async def test_near_its_limit_of_open_files_it_refuses_newcomers_and_says_why(start_server):
    server = start_server("--no-bots")
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (128, 128))
    people = []
    with pytest.raises(InvalidStatus, match="503"):
        for _ in range(130):
            people.append(await Wire.open(server.ws))
    await people[0].do("hello", protocol=1, name="Ada")
    assert health(server) == 503
    assert "limit of 128 open files" in server.log
    for person in people:
        person.drop()
    await asyncio.to_thread(wait_for, lambda: health(server) == 200, "it to recover")


@pytest.mark.slow
async def test_a_frozen_worker_is_replaced_and_its_game_goes_on(start_server):
    server = start_server()
    person = await Wire.greeted(server.ws)
    await person.host("rps", 2, ["random"], rules={"rounds": 3})
    (frozen,) = [worker for worker in server.workers() if "random" in worker.cmdline()]
    frozen.send_signal(signal.SIGSTOP)
    try:
        await person.do("start")
        await asyncio.to_thread(wait_for, lambda: '"status": "frozen"' in server.log, "the kill")
        await asyncio.to_thread(wait_for, lambda: health(server) == 200, "its replacement")
        assert await person.play_out()
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            frozen.kill()
