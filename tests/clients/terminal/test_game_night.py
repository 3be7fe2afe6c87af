"""The ready check, latecomers, absent players and kept notices, in the terminal."""

import asyncio
from unittest.mock import patch

import pytest

from playhall_clients.client import connect
from tests.clients.terminal.driver import READY_CHECK, terminal
from tests.clients.terminal.tables import seat_guests

pytestmark = pytest.mark.slow


async def test_the_table_waits_for_each_person_until_the_host_goes_on(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await seat_guests(ada, lambda name: guest(name, ready_check=name == "Bo"), "werewolf", 5)
        await ada.app.client.start()
        await ada.sees(f"Press r to see your role. {READY_CHECK}")
        await ada.press("o")
        await ada.sees("Waiting for Bo to be ready")
        await ada.press("x")
        await ada.sees("YOUR TURN")
        await ada.press("k")
        await ada.sees("goes on without waiting for Bo")


async def test_bots_neither_move_nor_talk_until_everyone_is_ready(server):
    async with connect(server.url, name="Ada", ready_check=True) as ada:
        await ada.create("avalon", 5, bot_chat=True)
        for _ in range(4):
            await ada.add_bot("sleuth")
        await ada.start()
        await asyncio.sleep(3)
        assert (ada.room.unready, ada.state.seq, ada.talk) == ([0], 0, [])
        await ada.request("ready")
        async with asyncio.timeout(60):
            while not ada.state.prompt:
                await anext(ada)


async def test_a_latecomer_reads_past_notices_and_asks_for_a_seat(server, tmp_path, guest):
    host, *others = [await guest(name) for name in ("Bo", "Cy", "Dee", "Eze", "Fola")]
    code = (await host.create("werewolf", 5)).code
    await host.request("configure", clock=None)
    for other in others:
        await other.join(code)
    await host.start()
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.join(code, watch=True)
        await ada.sees("a ask for a seat")
        await ada.press("a")
        await ada.sees("Ada asks for a seat.")
        await ada.press("k")
        await ada.sees("The host changed the table")


async def test_a_move_is_sent_before_it_is_in_and_an_offline_seat_is_named(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client = ada.app.client
        await seat_guests(ada, guest, "werewolf", 5)
        await client.request("kick", seat=4)
        async with connect(server.url, name="Femi") as femi:
            await femi.join(client.room.code)
        await client.start()
        await client.request("ready")
        await ada.sees("YOUR TURN")
        reaches_server, move = asyncio.Event(), client.move

        async def slow_move(*arguments):
            await reaches_server.wait()
            await move(*arguments)

        with patch.object(client, "move", slow_move):
            await ada.press("n", "enter")
            await ada.sees("Sending your move")
            reaches_server.set()
            await ada.sees("Offline: Femi. Press h to let a bot stand in.")
