"""A seed gives the games and the rates that it gave in the first release."""

import hashlib
import json

import pytest

from playhall_bots.arena.match import Match
from playhall_bots.arena.round_robin import RoundRobin
from playhall_bots.arena.standings import Standings
from playhall_engine.installed import find_game


@pytest.mark.parametrize(
    ("game", "bots", "seats", "digest", "wins", "good"),
    [
        ("avalon", "logic logic random logic logic", 5, "b565863a0c1a", [5, 5, 1, 5, 7], 0.3),
        ("avalon", "logic random", 7, "a7ee62bd39a3", [8, 2], 0.3),
        ("whot", "random streak", 3, "a0179d59527e", [5, 5], None),
    ],
)
def test_a_seed_gives_the_same_games(game, bots, seats, digest, wins, good):
    match = Match(game, find_game(game).parse_rules(seats), tuple(bots.split()), 10, 3, True)
    if match.seats != seats:
        match = RoundRobin(match, seats).pairing(0, 1)
    classes, standings, moves = match.load(), Standings(match), []
    for number in range(10):
        outcome = match.play(number, classes)
        standings.add(outcome)
        moves.append(json.loads(outcome.record)["moves"])
    report = standings.report()
    assert hashlib.sha256(json.dumps(moves).encode()).hexdigest().startswith(digest)
    assert [bot.win_rate for bot in report.bots] == [won / 10 for won in wins]
    assert (report.good and report.good.win_rate) == good
    assert report.good == report.sides.get("good")
