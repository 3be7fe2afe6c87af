"""A server and its workers are stopped for longer than every timeout, and then go on."""

import asyncio

import psutil
import pytest

from tests.support.wire import Wire

pytestmark = pytest.mark.slow


async def test_nobody_is_charged_for_it(start_server, tmp_path):
    (tmp_path / "limits.toml").write_text("[limits]\nsilence_seconds = 4\nhello_seconds = 4\n")
    server = start_server("--config", str(tmp_path / "limits.toml"))
    ada = await Wire.greeted(server.ws)
    await ada.host("rps", 2, bots=["random"], clock=6)
    await ada.do("start")
    await ada.until(lambda: ada.state and ada.state["seq"] == 1)  # the bot has thrown
    newcomer, workers = await Wire.open(server.ws), server.workers()
    processes = [psutil.Process(server.process.pid), *workers]
    for process in processes:
        process.suspend()
    await asyncio.sleep(8)
    before = ada.state
    for process in processes:
        process.resume()
        await asyncio.sleep(0.3)  # so that the server wakes while its workers are still silent

    await newcomer.do("hello", protocol=1, name="Bo")
    await ada.until(lambda: ada.state is not before)
    assert ada.state["seq"] == 1
    assert ada.prompt["ms_left"] > 5000
    await ada.move()
    assert server.workers() == workers
    assert "bot worker ended" not in server.log
