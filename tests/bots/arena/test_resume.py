"""Stopping a run, and `--resume`."""

import gzip
import shutil
import signal
from dataclasses import replace

import pytest

from playhall import turns
from playhall_bots.arena.match import Match
from playhall_bots.arena.saving.journal import settings_of
from playhall_bots.arena.saving.run_files import RunFiles
from playhall_engine.installed import find_game
from playhall_protocol.errors import PlayhallError
from tests.bots.arena.runs import SHORT, arena, games_saved, results, started
from tests.support.programs import wait_for

RULES = find_game("rps").parse_rules(2, {"rounds": 2})
MATCH = Match("rps", RULES, ("random", "random"), 6, 0, recorded=True, transcribed=True)
SETTINGS = settings_of(MATCH, None)
GAMES = [MATCH.play(number, MATCH.load()) for number in range(MATCH.games)]


def files_in(folder, suffix=""):
    folder.mkdir(parents=True, exist_ok=True)
    return RunFiles(folder / f"games{suffix}", folder / f"told{suffix}")


def save(folder, numbers, suffix=""):
    """Save these games, and leave the files as a kill would."""
    with files_in(folder / "running", suffix) as files:
        files.start(SETTINGS, overwrite=False)
        for number in numbers:
            files.add(GAMES[number])
        shutil.copytree(folder / "running", folder, dirs_exist_ok=True)
        files.close(finished=False)
    shutil.rmtree(folder / "running")


def finish(folder, suffix="", settings=SETTINGS):
    """Resume, and return the numbers of the games that were kept."""
    with files_in(folder, suffix) as files:
        kept = {summary.number for summary in files.resume(files.earlier_run(), settings)}
        for game in GAMES:
            if game.number not in kept:
                files.add(game)
        files.close(finished=True)
    return kept


def lines(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode().splitlines()


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize("cut", ["games", "told"])
def test_a_file_cut_anywhere_resumes_to_every_game_once_and_in_order(tmp_path, cut, suffix):
    save(tmp_path / "killed", [3, 0, 4, 1], suffix)
    whole, kept = (tmp_path / "killed" / f"{cut}{suffix}").read_bytes(), []
    for size in [*range(0, len(whole), len(whole) // 12), len(whole) - 1, len(whole)]:
        folder = shutil.copytree(tmp_path / "killed", tmp_path / str(size), dirs_exist_ok=True)
        (folder / f"{cut}{suffix}").write_bytes(whole[:size])
        kept.append(finish(folder, suffix))
        assert lines(folder / f"games{suffix}") == [game.record for game in GAMES]
        assert lines(folder / f"told{suffix}") == [game.transcript for game in GAMES]
        assert len(list(folder.iterdir())) == 3  # with the journal
    assert (kept[0], kept[-1]) == (set(), {0, 1, 3, 4})


def test_a_torn_journal_loses_only_the_game_that_was_being_saved(tmp_path):
    save(tmp_path, [0, 2])
    with (tmp_path / "games.run").open("a") as journal:
        journal.write('{"summary": {"numb')
    assert finish(tmp_path) == {0, 2}
    assert finish(tmp_path) == set(range(6))


def test_records_saved_again_on_windows_still_resume(tmp_path):
    save(tmp_path, [0, 1])
    records = tmp_path / "games"
    records.write_text(records.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert finish(tmp_path) == {0, 1}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seed": 5}, "its --seed: 0; this command's: 5"),
        ({"bots": ("random", "ngram")}, "its bots"),
        ({"rules": find_game("rps").parse_rules(2, {"rounds": 3})}, 'its --rules: {"rounds": 2};'),
        ({"game": "oracle"}, 'its game: "rps"'),
        ({"games": 2}, "its --games: 6"),
    ],
)
def test_another_run_is_refused_with_the_cause(tmp_path, changes, cause):
    save(tmp_path, [0, 1])
    with pytest.raises(PlayhallError) as refusal:
        finish(tmp_path, settings=settings_of(replace(MATCH, **changes), None))
    assert cause in str(refusal.value)
    assert finish(tmp_path) == {0, 1}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("games", '{"game": "whot"}', "line 1 of .* is not as that run wrote it"),
        ("told", "my notes", "line 1 of .* is not as that run wrote it"),
        ("told", None, "told is missing"),
        ("games.run", None, "its journal, .*, is missing"),
        ("games.run", "?", "is damaged"),
    ],
)
def test_files_that_are_not_the_runs_are_refused_and_kept(tmp_path, name, text, cause):
    save(tmp_path, [0, 1])
    (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
    before = {file: file.read_bytes() for file in tmp_path.iterdir() if file.suffix != ".lock"}
    with pytest.raises(PlayhallError, match=cause):
        finish(tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("names", [("games", None), ("other", "told"), (None, "told")])
def test_only_a_finished_run_is_replaced_unasked(tmp_path, names):
    save(tmp_path, [0])
    files = RunFiles(*(name and tmp_path / name for name in names))
    with pytest.raises(PlayhallError, match="holds an unfinished run"):
        files.start(SETTINGS, overwrite=False)
    files.start(SETTINGS, overwrite=True)
    finish(tmp_path)
    files.start(SETTINGS, overwrite=False)


def test_two_runs_on_one_file_are_refused(tmp_path):
    refused = pytest.raises(PlayhallError, match="another run is writing")
    with files_in(tmp_path), refused, RunFiles(None, tmp_path / "told"):
        pass


@pytest.mark.slow
def test_records_can_go_to_a_pipe(here):
    done = arena(here, f"rps random random {SHORT} --games 6 --records /dev/stderr")
    assert done.stderr.splitlines() == [game.record for game in GAMES]


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("run", "stop"),
    [
        ("werewolf" + " bots.py:Waits" * 3 + " sheep sheep --role seer", signal.SIGKILL),
        (f"rps bots.py:Waits random bots.py:Waits {SHORT} --round-robin", signal.SIGINT),
        (f"rps bots.py:Waits random {SHORT} --isolate --clock 60 --logs logs", signal.SIGTERM),
    ],
)
def test_a_stopped_run_resumes_to_the_report_and_files_of_an_unbroken_one(here, run, stop):
    line, own = f"{run} --json --resume", "--seed 4 --games 30"
    unbroken = arena(here, f"{line} {own} --records whole.gz --transcripts whole.told")
    assert results(unbroken)["bots"][0]["counters"]["calls"] > 30
    flags = f"{own} --records games.gz --transcripts games.told"
    with started(here, f"{line} {flags}", DELAY="0.6") as process:
        wait_for(lambda: games_saved(here / "games.gz") >= 3, "three games")
        process.send_signal(stop)
        printed, told = process.communicate()
    if stop != signal.SIGKILL:
        assert (process.returncode, "--resume" in told) == (128 + stop, True)
        assert results(printed)["games"] == len(lines(here / "games.gz")) < 30
    assert "holds an unfinished run" in arena(here, f"{run} {flags}").stderr
    for _ in ("resumed", "finished"):  # with the run's own seed, length and transcripts
        assert results(arena(here, f"{line} --records games.gz")) == results(unbroken)
    assert sum(1 for _ in turns(here / "games.gz")) > 30
    if "--isolate" not in run:  # where the quickest seat moves first
        assert (here / "games.gz").read_bytes() == (here / "whole.gz").read_bytes()
        assert (here / "games.told").read_bytes() == (here / "whole.told").read_bytes()
