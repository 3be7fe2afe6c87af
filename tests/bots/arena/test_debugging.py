"""Finding out why a bot failed in the arena."""

import os
import re
import shlex

import pytest

from playhall import turns
from tests.support.command import playhall

BOTS = """
from playhall import Bot

class Rare(Bot):
    def choose(self, turn):
        luck = turn.rng.randrange(150)
        return turn.moves[0 // luck]

class Stops(Bot):
    def choose(self, turn):
        answer = 6 * 7
        if not turn.history:
            breakpoint()
        return turn.moves[0]
"""

pytestmark = pytest.mark.slow


@pytest.fixture
def here(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    env = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONBREAKPOINT": ""}
    return {"cwd": tmp_path, "env": env}


@pytest.mark.parametrize("flags", [[], ["streak", "--round-robin"]])
def test_a_failed_game_is_saved_and_one_command_reruns_it_under_the_debugger(here, flags):
    bots, rules = ["random", "mine.py:Rare"], ["--rules", '{"hand_size": 4}']
    failed = playhall("arena", "whot", *bots, *flags, *rules, "--jobs", 1, **here)
    game, move = re.search(r"game (\d+) with --seed 0, seat \d, move (\d+)", failed.stderr).groups()
    assert (failed.returncode, int(game) > 1) == (1, True)
    saved = re.search(r"saved in (.*)", failed.stderr)[1]
    assert len(list(turns(saved))) == int(move) - 1
    command = shlex.split(failed.stderr.splitlines()[-1])
    again = playhall(*command[1:], input="p 'luck is', luck\nq\n", **here)
    assert "('luck is', 0)" in again.stderr
    assert f"move {move}:" in again.stderr


def test_a_breakpoint_in_choose_stops_there(here):
    arguments = ["arena", "rps", "mine.py:Stops", "random", "--games", 1]
    done = playhall(*arguments, input="p answer\nc\n", **here)
    assert (done.returncode, "(Pdb) 42" in done.stderr) == (0, True)
