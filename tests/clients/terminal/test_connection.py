"""Starting, losing the link, and being sent away."""

import asyncio
import re
from dataclasses import replace

import psutil
import pytest
from textual.events import Key

from playhall_clients.terminal.home import Home
from playhall_clients.terminal.net.connection import Connection
from playhall_clients.terminal.net.identity import Identities
from playhall_protocol.errors import PlayhallError
from tests.clients.terminal.driver import terminal
from tests.support.server import free_port, run_playhall


@pytest.mark.slow
def test_an_unreachable_server_is_one_sentence(tmp_path):
    done = run_playhall(tmp_path, "play", f"127.0.0.1:{free_port()}")

    assert done.returncode == 1
    assert re.fullmatch(r"playhall: cannot reach .*connection refused.*\n", done.stderr)


@pytest.mark.slow
def test_an_unknown_room_is_one_sentence(server, tmp_path):
    done = run_playhall(tmp_path, "play", server.url, "--room", "NOPE", "--name", "Ada")

    assert (done.returncode, done.stderr) == (1, "playhall: there is no room 'NOPE'\n")


async def test_a_named_proxy_is_used_for_the_socket_and_for_fetches(server, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    dead_proxy = f"http://127.0.0.1:{free_port()}"
    connection = Connection(server.url, "Ada", Identities(tmp_path), proxy=dead_proxy)

    with pytest.raises(PlayhallError, match="Is the proxy running"):
        await connection.open()
    with pytest.raises(PlayhallError, match="refused"):
        await replace(connection.api, token=None).queues()  # there is no player yet


@pytest.mark.slow
async def test_a_silent_server_is_noticed_and_the_game_goes_on_when_it_wakes(
    start_server, tmp_path, monkeypatch
):
    monkeypatch.setattr("playhall_clients.handshake.PROGRAM_PINGS", (None, None))
    own = await asyncio.to_thread(start_server)
    process = psutil.Process(own.process.pid)
    async with terminal(own.url, "Ada", tmp_path) as ada:
        await ada.app.client.create("rps", 2, clock=300)
        await ada.app.client.add_bot("random")
        await ada.app.client.start()
        await ada.sees("YOUR TURN")

        process.suspend()
        try:
            screen = await ada.sees("The connection is lost")
        finally:
            process.resume()

        assert "reconnecting" in screen
        assert not re.search(r"\d:\d\d", screen.splitlines()[1])
        await ada.sees("YOUR TURN")


@pytest.mark.slow
async def test_a_game_survives_a_restart_and_a_new_database_is_explained(start_server, tmp_path):
    own = start_server("--no-bots")
    async with (
        terminal(own.url, "Ada", tmp_path) as ada,
        Connection(own.url, "Bola", Identities(tmp_path)) as bola,
    ):
        await bola.join((await ada.app.client.create("rps", 2, clock=300)).code)
        await ada.press("s")
        await ada.sees("YOUR TURN")
        own.kill()
        assert "reconnecting" in await ada.sees("The connection is lost")

        await asyncio.to_thread(own.start)
        assert re.search(r"YOUR TURN.* [45]:\d\d", await ada.sees("YOUR TURN"))
        await ada.press("r")
        await ada.sees("Waiting for Bola")

        own.kill()
        for file in own.folder.glob(f"{own.db.name}*"):
            file.unlink()
        await asyncio.to_thread(own.start)
        assert "Play now" in await ada.sees("you start as a new player")


async def test_a_displaced_terminal_waits_to_be_asked_and_then_resumes(server, tmp_path, guest):
    bola = await guest("Bola")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await bola.join((await ada.app.client.create("whot", 2, clock=None)).code)
        await ada.press("s")
        before = await ada.sees("Your hand")
        await ada.press("?")

        async with Connection(server.url, "Ada", Identities(tmp_path)) as elsewhere:
            await ada.sees("You have connected from somewhere else")
            await asyncio.sleep(0.3)
            assert elsewhere.client.connected

        await ada.press("enter")
        assert await ada.sees("Your hand") == before


async def test_a_kicked_player_is_told_why(server, tmp_path, guest):
    host = await guest("Bola")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.join((await host.create("rps", 2)).code)
        await host.request("kick", seat=1)
        assert "offline" in await ada.sees("The host removed you from the room")

        await ada.press("enter")
        await ada.sees("Play now")


async def test_a_bug_prints_no_traceback(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Home, "_point", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with terminal(server.url, "Ada", tmp_path) as ada:
            ada.app.post_message(Key("down", None))  # a press would wait for a dead screen
            await ada.until(lambda _: False)

    assert "Traceback" not in "".join(capsys.readouterr())
