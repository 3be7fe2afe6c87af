"""Scores, roles, counters and forfeits in the report."""

import json
import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from playhall import Forfeit
from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.cross_table import CrossTable
from playhall_bots.arena.reports.intervals import mean_score
from playhall_bots.arena.reports.plot import draw
from playhall_bots.arena.reports.printing import show
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.arena.round_robin import RoundRobin
from playhall_bots.arena.summary import GameSummary
from playhall_bots.random_bot import RandomBot
from playhall_engine.installed import find_game
from playhall_engine.records.files import read_records
from playhall_engine.records.replay import replay
from playhall_protocol.errors import PlayhallError
from tests.bots.arena.runs import SHORT, arena
from tests.support.plugins import plugin_env


def match_of(game, seats, games, **more):
    bots = tuple("abcdefg"[:seats])
    return Match(game, find_game(game).parse_rules(seats), bots, games, 1, True, **more)


def report_of(match, classes):
    standings = Standings(match)
    for number in range(match.games):
        standings.add(match.play(number, classes))
    return standings.report()


def scored(number, *scores):
    won = [score == max(scores) for score in scores]
    return GameSummary(number, "chips", won, [1, 1], [0, 0], [0, 0], scores=list(scores))


def test_a_scores_interval_is_students_over_the_deals():
    mean, (low, high) = mean_score([2, 4, 6, 8, 10], [2] * 5)
    assert (mean, high - mean) == (3, pytest.approx(2.776 * math.sqrt(2.5 / 5), rel=0.003))
    assert (low + high) / 2 == pytest.approx(3)
    assert mean_score([5], [2]) == (2.5, None)


def test_scores_intervals_cover_the_truth():
    rng = random.Random(0)
    runs = ([2 * rng.gauss(1, 3) for _ in range(6)] for _ in range(1000))
    intervals = [mean_score(totals, [2] * 6)[1] for totals in runs]
    assert 930 <= sum(low <= 1 <= high for low, high in intervals) <= 970


def test_a_forfeit_costs_the_lowest_score_of_the_run():
    standings = Standings(match_of("rps", 2, 3))
    standings.add(scored(0, 10, -10))
    standings.add(scored(1, 4, -4))
    standings.add(replace(scored(2, 0, 1), scores=[], forfeits={0: "it left"}))
    assert [bot.score for bot in standings.report().bots] == [pytest.approx(4 / 3), -7]


def test_a_round_robin_is_ranked_by_score_and_shown_while_unfinished(tmp_path, capsys):
    table = CrossTable(RoundRobin(replace(match_of("rps", 2, 4), bots=("a", "b", "c")), 2))
    for number, chips in enumerate([1, 1, 1, -43]):  # a wins most games, and b the chips
        table.add(scored(number, chips, -chips))
    report = table.report()
    assert [(row.rank, row.score) for row in report.bots] == [(2, -10), (1, 10), (3, None)]
    assert (report.bots[0].against[1].score, report.bots[0].against[2]) == (-10, None)
    assert json.loads(report.model_dump_json())["bots"][2]["win_rate"] is None
    show(report)
    printed = capsys.readouterr().out
    assert "-10.00 ±" in printed and "only 4 of 12 games" in printed
    pytest.importorskip("matplotlib")
    draw(report, tmp_path / "plot.svg")
    assert "Mean score" in (tmp_path / "plot.svg").read_text()


def test_results_by_role_add_up_and_a_game_without_roles_has_none():
    report = report_of(match_of("avalon", 5, 10), [RandomBot] * 5)
    for bot in report.bots:
        games = {role: rate.games for role, rate in bot.roles.items()}
        assert games == {"assassin": 2, "merlin": 2, "minion": 2, "servant": 4}
        wins = sum(rate.games * rate.win_rate for rate in bot.roles.values())
        assert wins == pytest.approx(10 * bot.win_rate)
    plain = report_of(match_of("rps", 2, 2), [RandomBot] * 2).model_dump()["bots"][0]
    assert not plain.keys() & {"roles", "score", "score_ci95"}


def test_fixed_roles_and_sides_are_dealt_fairly_and_replay():
    match = match_of("werewolf", 7, 140, fixed_roles={0: "village", 1: "Seer", 2: "wolves"})
    seats = Counter(match.seating(number).index(1) for number in range(match.games))
    assert len(seats) == 7 and max(seats.values()) < 35
    lines = "\n".join(match.play(number, [RandomBot] * 7).record for number in range(10))
    records = [entry.record for entry in read_records(lines.encode())]
    assert len({record.seed for record in records}) == 10
    for record in records:
        roles = dict(zip((one.name for one in record.players), replay(record).roles, strict=True))
        assert [roles[bot] for bot in "abc"] == ["villager", "seer", "werewolf"]


@pytest.mark.parametrize(
    ("game", "roles", "cause"),
    [
        ("werewolf", {0: "merlin"}, "are seer, traitor, village, villager, werewolf, wolves"),
        ("werewolf", {0: "seer", 1: "seer"}, "no deal has 'seer' and 'seer'"),
        ("whot", {0: "seer"}, "whot has no roles or sides"),
    ],
)
def test_a_role_that_is_not_in_play_is_named(game, roles, cause):
    with pytest.raises(PlayhallError, match=cause):
        match_of(game, 6, 1, fixed_roles=roles).seating(0)


def test_a_forfeit_loses_for_the_offenders_side_and_keeps_its_counters():
    class GivesUp(RandomBot):
        def choose(self, turn):
            self.counters["retries"] += 3
            raise Forfeit("no legal move")

    match = match_of("werewolf", 5, 4, fixed_roles={0: "seer"})
    report = report_of(match, [GivesUp, *[RandomBot] * 4])
    first = report.bots[0]
    assert (first.forfeits, first.losses, first.counters) == (4, {"forfeit": 4}, {"retries": 12})
    assert (report.sides["village"].win_rate, report.sides["wolves"].win_rate) == (0, 1)


def test_the_printed_report_marks_forfeits_and_pools_copies(capsys):
    match = replace(match_of("rps", 2, 3), bots=("model", "elder", "elder"))
    standings, times = Standings(match), [0, 0, 0]
    for number, won in enumerate([[True, False, False], [False, True, False], [False, True, True]]):
        forfeits, counters = {0: "no move"} if number == 2 else {}, [{}, {"calls": 1}, {"calls": 2}]
        summary = GameSummary(number, "end", won, [0, 1, 1], times, times, forfeits=forfeits)
        standings.add(replace(summary, counters=counters))
    report = standings.report()
    played_out = report.bots[0].played_out
    assert (report.games_forfeited, played_out.games, played_out.win_rate) == (1, 2, 0.5)
    show(report)
    printed = " ".join(capsys.readouterr().out.split())
    assert "A forfeit ended 1 of 3 games" in printed
    assert "model forfeited 1 game. It won 50.0%" in printed
    assert "elder in 2 seats won 50.0%" in printed
    assert "elder in 2 seats counted calls=9." in printed
    assert "· ·" in printed  # the model made no move


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["", "--round-robin", "--isolate --clock 60"])
def test_pokers_chips_are_the_mean_of_its_records(here, flags):
    line = f"poker random random --games 6 --json --records games.jsonl {flags}"
    done = arena(here, line, env=plugin_env(here, examples=["poker"]))
    records = map(json.loads, (here / "games.jsonl").read_text().splitlines())
    chips = [record["result"]["scores"] for record in records]
    first, second = json.loads(done.stdout)["bots"]
    assert first["score"] == pytest.approx(-second["score"])
    assert first["score_ci95"][0] <= first["score"] <= first["score_ci95"][1]
    if flags != "--round-robin":
        assert first["score"] == pytest.approx(sum(chips[n][n % 2] for n in range(6)) / 6)


@pytest.mark.slow
def test_a_bot_that_waits_100_ms_shows_it(here):
    done = arena(here, f"rps bots.py:Slow random {SHORT} --games 2 --json")
    slow = json.loads(done.stdout)["bots"][0]
    assert slow["cpu_ms_per_move"] < 50 < 100 <= slow["real_ms_per_move"]
