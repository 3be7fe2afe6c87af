"""Each release's own code, and the programs in its docs, run with today's."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.bot_program import SEATS, play_against
from tests.support.command import PLAYHALL, playhall
from tests.support.paths import ROOT
from tests.support.plugins import plugin_env
from tests.support.server import Server, environment
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

RELEASES = ["c2e81f0", "cf665f5"]


@pytest.fixture(scope="module", params=RELEASES)
def release(tmp_path_factory, request):
    """A released source tree."""
    commit = request.param
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit]
    if not shutil.which("git") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"this is not a git checkout that holds {commit}")
    with tarfile.open(folder / "source.tar") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def old_code(release):
    """The environment variables with which Python imports the release, and not today's code."""
    folders = (release / part for part in ("", "protocol", "server", "clients", "bots"))
    env = {"PYTHONPATH": os.pathsep.join(map(str, folders))}
    script = (
        "import playhall, playhall_server as s; print(playhall.__file__, s.__file__, sep='\\n')"
    )
    found = subprocess.check_output(
        [sys.executable, "-Pc", script], env=environment(release, **env)
    )
    assert all(Path(path).is_relative_to(release) for path in found.decode().splitlines())
    return env


@pytest.fixture(params=["released", "today's"])
def either_code(request, old_code, tmp_path):
    return environment(tmp_path, **(old_code if request.param == "released" else {}))


def bot_command(server, bot):
    return lambda code: [*PLAYHALL, "bot", bot, "--room", code, "--url", server.url, "--games", "1"]


@pytest.mark.parametrize("game", SEATS)
async def test_its_bot_command_plays_on_todays_server(server, old_code, tmp_path, game):
    await play_against(
        server, game, bot_command(server, "random"), environment(tmp_path, **old_code)
    )


@pytest.mark.parametrize("game", ["whot", "avalon"])
def test_its_terminal_client_plays_on_todays_server(server, release, old_code, tmp_path, game):
    driver = [sys.executable, release / "tests" / "terminal" / "driver.py", server.url, game]
    screen = subprocess.check_output(driver, env=environment(tmp_path, **old_code), timeout=170)
    assert b"GAME OVER" in screen


async def test_its_example_bot_runs(server, release, either_code):
    bot = f"{release / 'examples' / 'mybot.py'}:MyBot"
    await play_against(server, "whot", bot_command(server, bot), either_code)
    arena = playhall("arena", "whot", bot, "random", "--games", 20, "--json", env=either_code)
    assert json.loads(arena.stdout)["games"] == 20


def test_its_hosting_script_runs(server, release, either_code):
    command = [sys.executable, release / "examples" / "host.py", server.url]
    assert b"winners=" in subprocess.check_output(command, env=either_code, timeout=60)


since_plug_ins = pytest.mark.parametrize("release", RELEASES[1:], indirect=True)


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@since_plug_ins
def test_the_game_in_its_guide_and_its_example_game_pass_the_checks_and_play(release, tmp_path):
    sources = {
        "total": python_blocks(release / "docs" / "games.md")[0] + "GAME = TOTAL",
        "dice": (release / "examples" / "liars-dice" / "liars_dice.py").read_text()
        + "import dataclasses; GAME = dataclasses.replace(LIARS_DICE, name='dice')",
    }
    env = environment(tmp_path, **plugin_env(tmp_path, sources))
    for name in sources:
        script = f"import {name}, playhall.testing as t; t.check_game({name}.GAME, seats=2)"
        subprocess.run([sys.executable, "-c", script], env=env, check=True)
        arena = playhall("arena", name, "random", "random", "--games", 4, "--json", env=env)
        assert json.loads(arena.stdout)["games"] == 4


@since_plug_ins
def test_its_examples_that_search_and_learn_run(release, tmp_path):
    def arena(bot, *flags):
        done = playhall("arena", "whot", bot, "streak", "--json", *flags, cwd=tmp_path)
        return json.loads(done.stdout)["games"]

    examples = release / "examples"
    assert arena(examples / "monte_carlo.py", "--games", 1, "--records", "games.jsonl") == 1
    learn = [sys.executable, examples / "learner.py", "games.jsonl"]
    subprocess.run(learn, cwd=tmp_path, check=True)
    assert arena(examples / "learner.py", "--games", 2) == 2


@since_plug_ins
def test_its_training_loop_runs(release):
    names = {}
    exec(python_blocks(release / "docs" / "environments.md")[0], names)
    assert names["env"].agents == []  # the game was played to its end


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
async def test_its_javascript_bot_runs(server, release):
    built_in = b"function" in subprocess.check_output(["node", "-p", "typeof WebSocket"])
    node = ["node"] if built_in else ["node", "--experimental-websocket"]
    script = release / "examples" / "bot.mjs"
    result, output = await play_against(
        server, "whot", lambda code: [*node, script, server.ws, code]
    )
    assert json.loads(output) == result


async def test_the_games_that_its_server_was_killed_in_carry_on(old_code, tmp_path, request):
    old = Server(tmp_path, "--no-limits", env=old_code).start()
    request.addfinalizer(old.stop)
    players = []
    for game, seats in SEATS.items():
        ada = await Wire.greeted(old.ws)
        await ada.host(game, seats, ["random"] * (seats - 1), clock=None)
        await ada.do("start")
        await ada.move()
        await ada.until(lambda ada=ada: ada.prompt)
        players.append(ada)
    old.kill()

    old.log_file.unlink()  # it names the old port
    new = Server(tmp_path, "--no-limits").start()
    request.addfinalizer(new.stop)
    for before in players:
        ada = await Wire.greeted(new.ws, token=before.token)
        await ada.until(lambda ada=ada: ada.prompt)
        assert (ada.prompt, ada.state["private"]) == (before.prompt, before.state["private"])
        result = await ada.play_out()
        assert json.loads(new.get(f"api/games/{ada.room['game_id']}")[2])["result"] == result
    assert '"level": "error"' not in new.log
