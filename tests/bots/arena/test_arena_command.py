import json
import os
import signal
import subprocess

import psutil
import pytest

from tests.support.command import PLAYHALL, playhall

BOTS = """
import os, random, time
from playhall import Bot

print("loading")

class Noisy(Bot):
    def choose(self, turn):
        print("thinking")
        os.write(1, b"loudly")
        assert os.environ["OPENBLAS_NUM_THREADS"] == "1"
        return random.choice(turn.moves)

class Raises(Bot):
    def choose(self, turn):
        return 1 / 0

class Cheats(Bot):
    def choose(self, turn):
        return {"type": "throw", "choice": "left"}

class Dies(Bot):
    def choose(self, turn):
        os._exit(3)

class Stalls(Bot):
    def choose(self, turn):
        print("stalled")
        time.sleep(600)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path


def arena(line: str, **options) -> dict:
    done = playhall("arena", *line.split(), "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_streak_beats_random_about_two_games_in_three():
    streak, other = arena("whot streak random --games 1000")["bots"]
    assert (streak["bot"], other["bot"]) == ("streak", "random")
    assert 0.61 < streak["win_rate"] < 0.70
    assert streak["win_rate"] + other["win_rate"] == pytest.approx(1)
    assert streak["ci95"][0] < streak["win_rate"] < streak["ci95"][1]
    assert streak["cpu_ms_per_move"] > 0


@pytest.mark.slow
def test_five_logic_bots_give_good_about_a_quarter():
    assert 0.19 < arena("avalon" + " logic" * 5 + " --games 500")["good"]["win_rate"] < 0.29


@pytest.mark.slow
def test_results_depend_on_the_seed_and_not_on_jobs_or_prints(folder):
    def results(flags: str) -> list[dict]:
        report = arena(f"whot mine.py:Noisy streak random --games 31 {flags}", cwd=folder)
        assert report["games"] == 31
        for bot in report["bots"]:
            assert sum([*bot["wins"].values(), *bot["losses"].values()]) == 31
            del bot["cpu_ms_per_move"], bot["real_ms_per_move"]
        return report["bots"]

    assert results("--jobs 1") == results("--jobs 3") != results("--jobs 1 --seed 1")


def test_the_table_for_people():
    done = playhall("arena", "avalon", *["logic"] * 5, "--games", 1, "--rules", '{"lady": true}')
    assert done.stdout.count("logic") == 5 + 5  # overall, and by role
    assert "Good won" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("rps random mine.py:Raises", ["game 1 with --seed 7", "ZeroDivisionError", "mine.py:"]),
        ("rps random mine.py:Cheats", ["game 1 with --seed 7", "illegal move"]),
        ("rps random mine.py:Dies", ["game 1 with --seed 7", "crashed (exit status 3)"]),
        ("rps random streak", ["streak plays whot, not rps"]),
        ("whot random", ["2 to 6 seats, not 1"]),
        ("whot random random --rules {oops}", ["--rules is not JSON"]),
    ],
)
def test_a_fault_names_its_cause(folder, line, causes):
    done = playhall("arena", *line.split(), "--seed", 7, "--jobs", 1, "--json", cwd=folder)
    assert (done.returncode, done.stdout) == (1, "")
    assert all(cause in done.stderr for cause in causes), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ctrl-c", "killed"])
def test_no_worker_outlives_the_command(folder, how):
    with subprocess.Popen(
        [*PLAYHALL, "arena", "rps", "random", "mine.py:Stalls", "--jobs", "1"],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "stalled\n" in process.stderr
        assert psutil.Process(process.pid).children()
        if how == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The workers share this pipe, so it ends only when the last of them has.
        assert process.stderr.read().strip() == ""
    assert process.returncode == (130 if how == "ctrl-c" else -signal.SIGKILL)
