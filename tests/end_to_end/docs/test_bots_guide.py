"""The bots that the docs show are the ones in examples/, and they run."""

import json
import random
import re
import shutil
import subprocess
import sys

import pytest

from playhall import Bot
from playhall_bots.arena.game import play_game
from playhall_engine.installed import find_game
from tests.support.bot_program import play_against
from tests.support.paths import EXAMPLES, ROOT
from tests.support.server import PLAYHALL, run_playhall


def test_the_docs_show_the_first_bot_whole():
    assert (EXAMPLES / "mybot.py").read_text() in (ROOT / "docs" / "bots.md").read_text()


def test_the_docs_talking_bot_says_what_it_saw():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "bots.md").read_text(), re.DOTALL)
    names = {"Bot": Bot}
    exec(next(block for block in blocks if "class Accuser" in block), names)
    bots, rngs = [names["Accuser"]() for _ in range(9)], list(map(random.Random, range(9)))
    played = play_game("werewolf", find_game("werewolf").parse_rules(9), bots, bytes(32), rngs)
    assert played.talk
    wolves = played.sides["wolves"]
    assert all(line.claim.seat in wolves for line in played.talk if line.claim.evil)


@pytest.mark.slow
async def test_the_python_bot_is_short_and_runs_in_a_room_and_in_the_arena(server, tmp_path):
    assert len((EXAMPLES / "mybot.py").read_text().splitlines()) <= 15
    spec = f"{EXAMPLES / 'mybot.py'}:MyBot"
    flags = ["--url", server.url, "--games", "1"]
    await play_against(
        server, "whot", lambda code: [*PLAYHALL, "bot", spec, "--room", code, *flags]
    )
    arena = run_playhall(tmp_path, "arena", "whot", spec, "random", "--games", 20, "--json")
    assert json.loads(arena.stdout)["games"] == 20


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
async def test_the_javascript_bot_runs(server):
    probe = subprocess.run(["node", "-p", "typeof WebSocket"], capture_output=True, text=True)
    node = ["node"] if "function" in probe.stdout else ["node", "--experimental-websocket"]
    script = EXAMPLES / "bot.mjs"
    result, output = await play_against(
        server, "whot", lambda code: [*node, script, server.ws, code]
    )
    assert json.loads(output) == result


@pytest.mark.slow
def test_the_hosting_script_runs(server):
    command = [sys.executable, EXAMPLES / "host.py", server.url]
    assert "winners=" in subprocess.check_output(command, text=True, timeout=60)
