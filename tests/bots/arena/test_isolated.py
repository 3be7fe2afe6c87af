"""`playhall arena --isolate`: entrants in processes of their own, and what a bad one costs."""

import json
import os
import shlex
import signal
import subprocess
import sys
import uuid

import psutil
import pytest

from playhall import turns
from tests.support.command import PLAYHALL, playhall
from tests.support.paths import EXAMPLES
from tests.support.programs import require, wait_for

# It uses none of Playhall's code, and so starts quickly. Its first argument is how it behaves.
SCRIPT = """
import json, os, signal, subprocess, sys, time
from websockets.sync.client import connect

how, url, room = sys.argv[1:]
with connect(url, proxy=None) as socket:
    send = lambda **fields: socket.send(json.dumps(fields))
    send(type="hello", protocol=1, name=how, bot=True)
    send(type="join", room=room)
    answered = None
    for frame in socket:
        message = json.loads(frame)
        if message.get("result"):
            break
        if not (prompt := message.get("prompt")) or prompt["id"] == answered:
            continue
        answered, move = prompt["id"], prompt["moves"][0]
        if how == "hangs":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            subprocess.Popen("sleep 600 &", shell=True, start_new_session=True).wait()
            open("hanging", "w").close()
            time.sleep(600)
        while how == "floods":
            os.write(1, b"x" * 4096)
        while how == "chatters":
            send(type="ping")
        if how == "exits":
            print("goodbye")
            os._exit(0)
        wrong = {"cheats": {"type": "throw", "choice": "left"}, "garbles": 7}
        send(type="move", prompt=prompt["id"], move=wrong.get(how, move))
"""

PEEKER = """
import gc
from playhall import Bot, Engine

class Peeker(Bot):
    async def choose(self, turn):
        engines = sum(Engine in type(one).__mro__ for one in gc.get_objects())
        print(f"engines: {engines}\\n", end="")  # one write, since processes share the log
        return turn.moves[0]
"""


def script(how):
    return f"cmd:{shlex.quote(sys.executable)} script.py {how} {{url}} {{room}}"


class Arena:
    """Its processes are known by a mark in their environment, however they were detached."""

    def __init__(self, folder):
        self.folder, self._mark = folder, uuid.uuid4().hex
        self.options = {"cwd": folder, "env": {**os.environ, "ARENA_UNDER_TEST": self._mark}}

    def run(self, *arguments):
        flags = ["--isolate", "--json", "--logs", "logs"]
        done = playhall("arena", *arguments, *flags, **self.options)
        assert done.returncode == 0, done.stderr
        assert self.survivors() == []
        return json.loads(done.stdout), done.stderr

    def log(self, number):
        (file,) = self.folder.glob(f"logs/{number}-*.log")
        return file.read_text()

    def survivors(self):
        marks = ((one, one.info["environ"] or {}) for one in psutil.process_iter(["environ"]))
        return [one for one, names in marks if names.get("ARENA_UNDER_TEST") == self._mark]


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "peeker.py").write_text(PEEKER)
    made = Arena(tmp_path)
    yield made
    for survivor in made.survivors():
        survivor.kill()


@pytest.mark.parametrize(
    ("how", "why"),
    [
        ("exits", "it exited with status 0"),
        pytest.param("hangs", "it made no move in 4 s", marks=pytest.mark.slow),
        pytest.param("floods", "it printed more than 1 MiB", marks=pytest.mark.slow),
        pytest.param("chatters", "it sent more than", marks=pytest.mark.slow),
        pytest.param("cheats", "it made an illegal move", marks=pytest.mark.slow),
        pytest.param("garbles", "it sent a malformed move", marks=pytest.mark.slow),
    ],
)
def test_a_bad_entrant_forfeits_each_game_and_leaves_no_process(arena, how, why):
    clock = 4 if how == "hangs" else 120
    flags = ["--games", 2, "--clock", clock, "--records", "games.jsonl"]
    report, told = arena.run("rps", script(how), script("plays"), *flags)
    assert [(bot["forfeits"], bot["win_rate"]) for bot in report["bots"]] == [(2, 0), (0, 1)]
    assert told.count(why) == arena.log(1).count(why) == 2
    assert ("goodbye" in arena.log(1)) == (how == "exits")
    records = map(json.loads, (arena.folder / "games.jsonl").read_text().splitlines())
    assert [record["abandoned_by"] for record in records] == [0, 1]


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_round_robin_of_eight_with_one_in_javascript_and_one_broken(arena):
    node = shlex.join([require("node"), "--experimental-websocket", str(EXAMPLES / "bot.mjs")])
    (arena.folder / "broken.py").write_text("this is not Python")
    field = [f"cmd:{node} {{url}} {{room}}", "broken.py", "peeker.py", EXAMPLES / "mybot.py"]
    field += ["streak", "random", "dqn", script("plays")]
    flags = ["--round-robin", "--games", 2, "--clock", 60, "--jobs", 1, "--records", "games.jsonl"]
    report, told = arena.run("whot", *field, *flags)
    assert report["games"] == 56
    assert [bot["forfeits"] for bot in report["bots"]] == [0, 14, 0, 0, 0, 0, 0, 0]
    assert (report["bots"][1]["rank"], told.count("broken.py forfeits")) == (8, 3)
    assert all(len(bot["against"]) == 8 for bot in report["bots"])
    assert "broken.py could not be loaded: NameError" in arena.log(2)
    assert {line for line in arena.log(3).splitlines() if "==" not in line} == {"engines: 0"}
    lines = (arena.folder / "games.jsonl").read_text().splitlines()
    assert len({json.loads(line)["seed"] for line in lines}) == 56  # none can be remembered
    assert sum(1 for _ in turns(arena.folder / "games.jsonl")) > 42


@pytest.mark.slow
def test_a_forfeit_loses_the_game_for_the_offenders_side(arena):
    flags = ["--games", 1, "--clock", 60, "--seed", 3]
    report, _ = arena.run("avalon", script("exits"), *[script("plays")] * 4, *flags)
    assert [bot["forfeits"] for bot in report["bots"]] == [1, 0, 0, 0, 0]
    assert sorted(side["win_rate"] for side in report["sides"].values()) == [0, 1]
    assert sum(bot["win_rate"] for bot in report["bots"]) == 3 - (report["good"]["win_rate"] == 0)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_arena_ends_every_entrant(arena, stop):
    field = ["rps", script("hangs"), script("plays")]
    with subprocess.Popen(
        [
            *PLAYHALL,
            "arena",
            *field,
            "--isolate",
            "--clock",
            "600",
            "--jobs",
            "1",
            "--logs",
            "logs",
        ],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stderr=subprocess.PIPE,
        **arena.options,
    ) as process:
        wait_for((arena.folder / "hanging").exists, "the entrant to hang")
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, arena.survivors()) == (128 + stop, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cmd:true"], "plays only in `playhall arena --isolate`"),
        (["cmd:", "--isolate"], "cmd: needs a command"),
        (["absent.py", "--isolate"], "there is no file absent.py"),
        (["random", "--clock", "1"], "go with --isolate"),
    ],
)
def test_a_mistake_in_the_command_is_named_before_any_game(tmp_path, arguments, cause):
    done = playhall("arena", "rps", "random", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
