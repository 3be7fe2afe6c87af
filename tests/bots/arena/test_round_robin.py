import json
import sys

import pytest
from typer.testing import CliRunner

from playhall.cli import app
from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.cross_table import CrossTable
from playhall_bots.arena.reports.printing import show
from playhall_bots.arena.round_robin import RoundRobin
from playhall_bots.arena.summary import GameSummary
from playhall_engine.installed import find_game
from playhall_engine.records.files import read_records
from playhall_engine.records.replay import replay
from playhall_games.avalon.models import EVIL_ROLES
from tests.support.command import playhall


def round_robin(game, seats, *bots, games=2):
    return RoundRobin(Match(game, find_game(game).parse_rules(seats), bots, games, 0, True), seats)


def records_of(robin):
    classes = robin.load()
    lines = "\n".join(robin.play(number, classes).record for number in range(robin.games))
    return [entry.record for entry in read_records(lines.encode())]


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_pair_splits_the_table_and_swaps_seats_on_the_same_deal(seats):
    first, second = records_of(round_robin("whot", seats, "streak", "random"))

    assert first.seed == second.seed
    assert [player.name for player in first.players].count("random") == seats // 2
    assert all(a.name != b.name for a, b in zip(first.players, second.players, strict=True))


def test_in_avalon_each_bot_plays_a_whole_side():
    records = records_of(round_robin("avalon", 7, "logic", "random", games=4))

    for record, evil_bot in zip(records, ["random", "logic"] * 2, strict=True):
        evil = [role in EVIL_ROLES for role in replay(record).table().roles]
        assert [player.name == evil_bot for player in record.players] == evil


def test_the_cross_table_ranks_by_wins_and_splits_ties(capsys):
    robin = round_robin("rps", 2, "weak", "[bold]strong", "middling", games=2)
    table = CrossTable(robin)
    won = [[False, True]] * 2 + [[False, True], [True, True]] + [[True, False]] * 2
    for number, winners in enumerate(won):
        table.add(
            GameSummary(number, "score", winners, [1, 1], [0, 0], [0, 0], shared_by=sum(winners))
        )
    report = table.report()

    assert [(row.rank, row.win_rate) for row in report.bots] == [(3, 0.125), (1, 1), (2, 0.375)]
    assert [rate and rate.win_rate for rate in report.bots[2].against] == [0.75, 0, None]
    show(report)
    printed = capsys.readouterr().out
    assert printed.index("[bold]strong") < printed.index("middling") < printed.index("weak")
    assert "75.0%" in printed


@pytest.mark.slow
def test_the_command_reports_plots_and_saves_records_that_review_accepts(tmp_path):
    plot, records = tmp_path / "plot.svg", tmp_path / "games.jsonl.gz"
    flags = ["--round-robin", "--games", 6, "--json", "--plot", plot, "--records", records]
    report = json.loads(playhall("arena", "whot", "random", "streak", "random", *flags).stdout)

    assert (report["games"], report["games_per_pair"], report["seats"]) == (18, 6, 2)
    there, back = report["bots"][0]["against"][1], report["bots"][1]["against"][0]
    assert there["win_rate"] + back["win_rate"] == pytest.approx(1)
    assert "streak" in plot.read_text()
    review = CliRunner().invoke(app, ["review", str(records), "--json"])
    assert [json.loads(line)["valid"] for line in review.stdout.splitlines()] == [True] * 18


@pytest.mark.slow
def test_an_ordinary_match_saves_its_games_in_order(tmp_path):
    path = tmp_path / "games.jsonl"
    playhall("arena", "rps", "random", "random", "--games", 4, "--jobs", 2, "--records", path)

    match = Match("rps", find_game("rps").parse_rules(2), ("random", "random"), 4, 0, True)
    assert [entry.record for entry in read_records(path.read_bytes())] == records_of(match)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("random --round-robin", "at least two bots"),
        ("random random --seats 3", "--seats goes with --round-robin"),
        ("random random --round-robin --seats 9", "2 to 6 seats"),
        ("random random --plot plot.bmp", ".png, .svg or .pdf"),
        ("random random --records nowhere/games.jsonl", "no folder nowhere"),
    ],
)
def test_bad_flags_are_named(arguments, complaint):
    assert complaint in str(CliRunner().invoke(app, f"arena whot {arguments}").exception)


def test_a_missing_matplotlib_is_named_before_the_bots_are_loaded(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    done = CliRunner().invoke(app, "arena whot no such --plot plot.png")
    assert "needs matplotlib" in str(done.exception)
