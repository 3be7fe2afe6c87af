"""`playhall bot` and `connect`, against the real server."""

import asyncio
import re
import subprocess

import pytest

from playhall import Disconnected, Refused, connect
from tests.support.server import PLAYHALL, environment, free_port, run_playhall
from tests.support.wire import Wire

FIRST_MOVE = "return turn.moves[0]"


@pytest.fixture
def launch(tmp_path):
    """Run `playhall bot` on a bot whose `choose` is the given line."""
    processes = []

    def launch(server, body, *flags):
        source = f"import time\nfrom playhall import Bot\nclass Mine(Bot):\n  def choose(self, turn):\n    {body}\n"  # noqa: E501
        (tmp_path / "mine.py").write_text(source)
        command = [*PLAYHALL, "bot", "mine.py:Mine", "--url", server.url, *map(str, flags)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        processes.append(
            subprocess.Popen(command, cwd=tmp_path, env=environment(tmp_path), **options)
        )
        return processes[-1]

    yield launch
    for process in processes:
        process.kill()
        process.communicate()


async def hosted_game(server, launch, body, *flags, rounds=3):
    host = await Wire.greeted(server.ws)
    code = await host.host("rps", 2, rules={"rounds": rounds})
    bot = launch(server, body, "--room", code, *flags)
    await host.until(lambda: host.room["seats"][1])
    await host.do("start")
    return host, bot


async def ended(process):
    output, _ = await asyncio.to_thread(process.communicate, timeout=30)
    assert "Traceback" not in output
    return process.returncode, output


@pytest.mark.slow
async def test_a_bot_plays_its_games_and_keeps_its_identity(server, launch):
    players = set()
    for _ in range(2):
        host, bot = await hosted_game(server, launch, FIRST_MOVE, "--games", 2, "--token-file", "t")
        players.add(host.room["seats"][1]["player"])
        await host.play_out()
        await host.do("start")
        await host.play_out()
        status, output = await ended(bot)
        assert (status, len(re.findall(r"Game \d: (won|lost|drew)", output))) == (0, 2)
    assert len(players) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", r"Mine.choose raised ZeroDivisionError.*\n.*mine.py:5"),
        ("return {'type': 'throw', 'choice': 'left'}", r"illegal move.*\nThe legal .*rock"),
        ("return {'type': 'draw'}", r"unknown type 'draw'.*\nThe legal moves were .*rock"),
        ("pass", "returned None, which is not a move"),
    ],
)
async def test_a_faulty_bot_tells_its_author_and_leaves_a_stand_in(server, launch, body, told):
    host, bot = await hosted_game(server, launch, body)
    status, output = await ended(bot)
    assert status == 1
    assert re.search(told, output)
    assert await host.play_out()


@pytest.mark.slow
async def test_a_bot_reconnects_after_a_restart(start_server, launch):
    server = start_server("--no-bots")
    host, bot = await hosted_game(server, launch, FIRST_MOVE, "--games", 1, rounds=6)
    await host.move()
    server.restart()
    host = await Wire.greeted(server.ws, token=host.token)
    assert await host.play_out()
    assert (await ended(bot))[0] == 0


@pytest.mark.slow
async def test_thinking_blocks_neither_the_link_nor_ctrl_c(start_server, launch):
    server = start_server("--no-bots", env={"PLAYHALL_LIMITS__SILENCE_SECONDS": "2"})
    host, bot = await hosted_game(server, launch, "time.sleep(600)")
    await asyncio.sleep(3)
    await host.do("ping")
    assert all(room["seats"][1]["connected"] for room in host.all("room")[1:])
    bot.terminate()
    assert (await ended(bot))[0] == 0


@pytest.mark.slow
async def test_anyones_bot_can_be_a_worker(start_server, launch):
    server = start_server("--no-bots")
    host = await Wire.greeted(server.ws)
    launch(server, FIRST_MOVE, "--offer", "--key-file", server.key_file)
    await host.until(lambda: host.last("bots"))
    await host.host("avalon", 5, ["Mine"] * 4)
    await host.do("start")
    assert await host.play_out()


@pytest.mark.slow
async def test_built_in_bots_pause_for_people_only(start_server):
    # So long that a bot which pauses cannot have moved, and one which does not has finished.
    server = start_server(env={"PLAYHALL_BOT_PAUSE": "1000"})
    for game, is_bot, pauses in [
        ("whot", True, False),
        ("rps", False, False),
        ("whot", False, True),
    ]:
        host = await Wire.greeted(server.ws, bot=is_bot)
        await host.host(game, 2, ["random"] * 2, watch=True, clock=None)
        await host.do("start")
        if pauses:
            await asyncio.sleep(0.5)
            await host.do("ping")
            assert host.state["seq"] == 0
        else:
            assert await host.play_out()


@pytest.mark.slow
def test_what_cannot_work_is_named(server, tmp_path):
    (tmp_path / "key").write_text("wrong")
    nowhere = f"127.0.0.1:{free_port()}"
    for arguments, cause in [
        (["random", "--url", nowhere, "--room", "ABCDE"], "cannot reach"),
        (["random", "--url", server.ws, "--room", "ABCDE"], "there is no room 'ABCDE'"),
        (["genius", "--url", server.ws, "--room", "ABCDE"], "unknown bot 'genius'"),
        (["random", "--url", server.ws, "--offer", "--key-file", tmp_path / "key"], "bot key"),
    ]:
        outcome = run_playhall(tmp_path, "bot", *arguments)
        assert (outcome.returncode, outcome.stderr.count("\n")) == (1, 1)
        assert cause in outcome.stderr


async def test_a_displaced_client_does_not_fight_back(bare_server):
    server = bare_server
    async with connect(server.url, name="Ada") as old:
        with pytest.raises(Refused, match="no room"):
            await old.join("ABCDE")
        new = await Wire.greeted(server.ws, token=old.welcome.token)
        with pytest.raises(Disconnected, match="somewhere else"):
            async for _ in old:
                pass
        await asyncio.sleep(0.3)
        await new.do("ping")
