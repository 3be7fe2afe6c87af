"""A plug-in that never returns harms nothing but its own room."""

import asyncio
import json
import signal

import pytest

from tests.support.command import playhall
from tests.support.plugins import plugin_env
from tests.support.server import environment
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

# Its hooks loop while a file of their name lies in the server's folder.
STUCK = """
import pathlib, re, time
from dataclasses import replace
from liars_dice import LIARS_DICE

def spin():
    while True:
        pass

def swallow():
    while True:
        try:
            spin()
        except Exception:
            continue

WAYS = {"spin": spin, "swallow": swallow, "sleep": lambda: time.sleep(9999)}
WAYS["regex"] = lambda: re.match("(a+)+b", "a" * 99)

def sticky(base, *hooks):
    def wrap(name):
        def hook(self, *arguments):
            if (switch := pathlib.Path(FOLDER, name)).exists():
                way = switch.read_text()
                pathlib.Path(FOLDER, "entered").touch()
                WAYS[way]()
            return getattr(base, name)(self, *arguments)
        return hook
    return type("Sticky", (base,), {name: wrap(name) for name in hooks})

GAME = replace(
    LIARS_DICE,
    name="stuck",
    engine=sticky(LIARS_DICE.engine, "apply", "private", "channels"),
    narrator=sticky(LIARS_DICE.narrator, "event"),
)
"""


@pytest.fixture
def env(tmp_path):
    return plugin_env(tmp_path, {"stuck": f"FOLDER = {str(tmp_path)!r}\n{STUCK}"})


@pytest.fixture
def server(start_server, env):
    return start_server("--no-bots", env=env)


async def table(server, game="stuck"):
    """Two players, the one who is to move first."""
    ada, bo = [await Wire.greeted(server.ws, name) for name in ("Ada", "Bo")]
    await bo.do("join", room=await ada.host(game, 2))
    await ada.do("start")
    await bo.until(lambda: bo.state)
    return (ada, bo) if ada.prompt else (bo, ada)


def reports(server):
    lines = [json.loads(line) for line in server.log.splitlines() if '"game stuck"' in line]
    return [(line.get("game"), line.get("room") or line.get("game_id")) for line in lines]


async def send_move(player):
    await player.send("move", prompt=player.prompt["id"], move=player.prompt["moves"][0])


@pytest.mark.parametrize(
    ("hook", "way"),
    [("apply", "swallow"), ("apply", "regex"), ("private", "sleep"), ("channels", "spin")],
)
async def test_its_room_is_named_and_halted_and_the_others_play_on(server, tmp_path, hook, way):
    (mover, _), (neighbour, _) = await table(server), await table(server, "liars_dice")
    (tmp_path / hook).write_text(way)
    await (mover.send("chat", text="hello") if hook == "channels" else send_move(mover))
    await mover.until(lambda: mover.room["status"] == "waiting")
    assert reports(server) == [("stuck", mover.room["code"])]
    await neighbour.move()
    server.restart()
    assert len(reports(server)) == 1


async def test_sigterm_works_meanwhile(server, tmp_path):
    mover, _ = await table(server)
    (tmp_path / "apply").write_text("spin")
    await send_move(mover)
    while not (tmp_path / "entered").exists():
        await asyncio.sleep(0.05)
    server.process.send_signal(signal.SIGTERM)
    assert await asyncio.to_thread(server.process.wait, 30) == 0


async def test_a_room_that_sticks_at_a_restart_is_kept_for_a_mended_game(server, tmp_path):
    mover, _ = await table(server)
    await mover.move()
    (tmp_path / "apply").write_text("spin")
    server.restart()
    assert reports(server) == [("stuck", mover.room["code"])]
    (tmp_path / "apply").unlink()
    back = await Wire.greeted(server.restart().ws, token=mover.token)
    assert back.state["seq"] == 1


async def test_a_replay_and_a_review_that_stick_are_errors(server, env, tmp_path):
    players = await table(server)
    await players[0].move()
    await next(one for one in players if one.player_id == one.room["host"]).do("abort")
    game_id = players[0].room["game_id"]
    (tmp_path / "game.json").write_bytes(server.get(f"api/games/{game_id}")[2])
    (tmp_path / "apply").write_text("spin")
    assert server.get(f"api/games/{game_id}/replay")[0] == 503
    assert reports(server) == [("stuck", game_id)]
    review = playhall("review", tmp_path / "game.json", env=environment(tmp_path, **env))
    assert review.returncode == 1
    assert "did not return" in review.stdout
