"""The longer bots in examples/."""

import random
import runpy
import sys
from pathlib import Path

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.arena.match import Match
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import ask, make_bot
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at
from tests.support.paths import EXAMPLES

WHOT = find_game("whot")


def outcomes(*bots, games, seed=0):
    match = Match("whot", WHOT.parse_rules(2), tuple(map(str, bots)), games, seed, recorded=True)
    classes = match.load()
    return [match.play(number, classes) for number in range(games)]


def example(name):
    return make_bot(load_bot(str(EXAMPLES / name)).bot_class)


@pytest.mark.parametrize("name", ["monte_carlo.py", "learner.py"])
def test_an_example_is_under_eighty_lines(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 80


def test_monte_carlo_finds_the_run_that_checks_up():
    """Its rule of thumb alone would play the 14, and be left with cards that do not follow."""
    hands = [["circle-14", "circle-1", "cross-14", "cross-7"], ["square-3"]]
    market = ["triangle-3", "triangle-4", "triangle-10", "triangle-11"]
    deal = {"hands": hands, "top": "circle-7", "market": market, "turn": 0}
    turn = turn_at(WHOT.start(2, deal=deal), 0, random.Random(0))
    assert ask(example("monte_carlo.py"), turn).card == "circle-1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{"knockout": True}, {"calls": "required", "double_decking": True}]
)
def test_monte_carlo_plays_a_whole_game_under_other_rules(rules):
    bots = [example("monte_carlo.py"), *(load_bot("streak").bot_class() for _ in range(2))]
    rngs = [random.Random(seat) for seat in range(3)]
    assert play_game("whot", WHOT.parse_rules(3, rules), bots, bytes(32), rngs).result.winners


@pytest.mark.slow
def test_the_learner_learns_from_records_to_beat_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taught = outcomes("streak", "streak", games=30)
    Path("games.jsonl").write_text("\n".join(outcome.record for outcome in taught))
    monkeypatch.setattr(sys, "argv", ["learner.py", "games.jsonl"])
    runpy.run_path(str(EXAMPLES / "learner.py"), run_name="__main__")
    played = outcomes(EXAMPLES / "learner.py", "random", games=150, seed=1)
    assert sum(outcome.won[0] for outcome in played) > 0.57 * 150
