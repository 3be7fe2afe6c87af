"""A failed game counts for nobody, and does not end the run unless all fail."""

import json
import re

import pytest

from playhall_bots.arena.failures import MOST_IN_A_ROW, FailureLog
from playhall_bots.arena.summary import NoResult
from playhall_protocol.errors import PlayhallError
from tests.bots.arena.runs import SHORT, arena, results


def failure(number):
    made = NoResult(f"game {number}: no reply")
    made.number = number
    return made


def test_only_failures_of_consecutive_games_stop_a_run():
    log = FailureLog(None, str)
    for number in range(0, 100, 2):
        log.add(failure(number))
    for number in range(1, MOST_IN_A_ROW - 1, 2):
        log.add(failure(number))
    with pytest.raises(PlayhallError, match="10 games in a row failed"):
        log.add(failure(MOST_IN_A_ROW - 1))


@pytest.mark.slow
def test_a_run_goes_on_after_timeouts_and_resuming_plays_those_games(here):
    line = f"rps bots.py:Flaky random {SHORT} --games 30 --json"
    unbroken = arena(here, f"{line} --records whole.jsonl")
    (here / "outage").touch()
    done = arena(here, f"{line} --records games.jsonl")
    report = results(done)
    failed = [one["game"] for one in report["failed"]]
    assert (done.returncode, report["games"] + len(failed), bool(failed)) == (1, 30, True)
    assert {one["bot"] for one in report["failed"]} == {"bots.py:Flaky"}
    assert all(re.search(rf"--rerun {game}\b", done.stderr) for game in failed)
    for bot in report["bots"]:
        assert sum([*bot["wins"].values(), *bot["losses"].values()]) == report["games"]
    printed = " ".join(arena(here, line.replace("--json", "")).stdout.split())
    assert f"only {report['games']} of 30 games have a result" in printed
    assert f"Not counted: {len(failed)} games that failed in bots.py:Flaky" in printed
    (here / "outage").unlink()
    assert results(arena(here, f"{line} --records games.jsonl --resume")) == results(unbroken)
    assert (here / "games.jsonl").read_bytes() == (here / "whole.jsonl").read_bytes()


@pytest.mark.slow
def test_a_crash_costs_only_its_game(here):
    done = arena(here, f"rps bots.py:Crashes random {SHORT} --games 12 --jobs 1 --json")
    report = results(done)
    assert (done.returncode, report["games"] + len(report["failed"])) == (1, 12)
    assert report["games"] > 6
    assert "crashed (exit status 3)" in report["failed"][0]["cause"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "cause"), [("Down", "10 games in a row failed"), ("Refused", "the key was refused")]
)
def test_a_dead_service_stops_the_run_with_no_result_and_costs_no_file(here, bot, cause):
    (here / "games.jsonl").write_text("older games")
    done = arena(here, f"rps bots.py:{bot} random --jobs 1 --records games.jsonl")
    assert (done.returncode, done.stdout, cause in done.stderr) == (1, "", True)
    assert "--rerun" not in done.stderr  # there is no bug to look for
    assert (here / "games.jsonl").read_text() == "older games"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "cause"),
    [("Cheats", "it made an illegal move: Cheats.choose"), ("Down", "the endpoint answered 500")],
)
def test_a_python_entrant_forfeits_with_the_true_cause_and_cannot_void_a_game(here, bot, cause):
    done = arena(here, f"rps bots.py:{bot} random --isolate --clock 60 --games 1 --json")
    assert (done.returncode, json.loads(done.stdout)["bots"][0]["forfeits"]) == (0, 1)
    assert f"forfeits game 1: {cause}" in done.stderr
