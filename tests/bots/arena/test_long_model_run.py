"""A language model among `elder`s, against a mock that is slow and sometimes fails."""

import os
from importlib.metadata import version

import pytest

from tests.bots.arena.runs import arena, games_saved, results, started
from tests.support.mock_model import KEY, MockModel, dead_url, error
from tests.support.programs import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

GAMES = int(os.environ.get("PLAYHALL_TEST_GAMES", 28))
VILLAGE = "werewolf llm:mock" + " elder" * 6


def test_a_run_that_is_killed_halfway_resumes_to_the_unbroken_report(here):
    def line(name):
        files = f"--records {name}.jsonl --transcripts {name}.told --resume"
        return f"{VILLAGE} --games {GAMES} --seed 1 --json {files}"

    with MockModel(delay=0.05, fail_every=7) as mock:
        env = os.environ | mock.environment
        unbroken = arena(here, line("whole"), env=env)
        whole_run = len(mock.asked)
        with started(here, line("games"), **mock.environment) as process:
            wait_for(lambda: games_saved(here / "games.jsonl") >= GAMES // 2, "half", seconds=300)
            process.kill()
            process.communicate()
        before = len(mock.asked)
        resumed = arena(here, line("games"), env=env)
    assert 0 < len(mock.asked) - before < 0.8 * whole_run
    assert (resumed.returncode, results(resumed)) == (0, results(unbroken))
    assert (results(resumed)["games"], results(resumed)["failed"]) == (GAMES, [])
    for suffix in ("jsonl", "told"):
        assert (here / f"games.{suffix}").read_bytes() == (here / f"whole.{suffix}").read_bytes()
    assert not any(KEY in file.read_text() for file in here.glob("games.*"))


@pytest.mark.parametrize("flags", ["--jobs 4", "--jobs 2"])
def test_the_limit_holds_over_all_processes(here, flags):
    with MockModel(delay=0.3) as mock:
        line = f'rps llm:a llm:b --rules {{"rounds":1}} --games 8 --concurrency 5 {flags}'
        assert arena(here, line, env=os.environ | mock.environment).returncode == 0
    assert 2 <= mock.most_at_once <= 5


@pytest.mark.parametrize("flags", ["", "--isolate"])
@pytest.mark.parametrize("status", [500, 401, None])
def test_a_dead_or_refusing_endpoint_gives_no_result(here, status, flags):
    with MockModel(lambda asked: error(status)) as mock:
        env = os.environ | mock.environment | ({} if status else {"OPENAI_BASE_URL": dead_url()})
        done = arena(here, f"rps llm:mock random --jobs 1 {flags}", env=env)
    assert (done.returncode, done.stdout) == (1, "")
    assert str(status or "127.0.0.1") in done.stderr


OWN_MODEL = """
from playhall import LanguageModelBot

class Mine(LanguageModelBot):
    model = "mock"
    options = {"temperature": %s}
"""


def test_a_models_run_says_what_was_run_and_is_neither_mixed_nor_overwritten(here):
    def run(flags):
        line = 'rps mine.py random --rules {"rounds":1} --jobs 1 --json'
        return arena(here, f"{line} {flags}", env=os.environ | mock.environment)

    with MockModel() as mock:
        (here / "mine.py").write_text(OWN_MODEL % 0.2)
        report = results(run("--games 2 --records games --transcripts told"))
        settings = report["bots"][0]["settings"]
        assert (settings["model"], settings["options"]) == ("mock", {"temperature": 0.2})
        assert (report["version"], report["rules"]["rounds"]) == (version("playhall"), 1)
        (here / "mine.py").write_text(OWN_MODEL % 1)
        before = {file: file.read_bytes() for file in here.glob("[gt]*")}
        for flags, cause in [
            ("--games 4 --records games --resume", "mine.py has changed its options"),
            ("--records games", "games holds a language model's games"),
            ("--transcripts told", "told holds a language model's games"),
        ]:
            done = run(flags)
            assert (done.returncode, done.stdout, cause in done.stderr) == (1, "", True)
        assert {file: file.read_bytes() for file in here.glob("[gt]*")} == before
        assert results(run("--records games --resume")) == report
        assert run("--games 1 --records games --overwrite").returncode == 0
