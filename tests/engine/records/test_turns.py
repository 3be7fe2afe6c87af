"""`playhall.turns`: records as training data."""

import gzip
from dataclasses import replace

import pytest

from playhall import PlayhallError, turns
from playhall_bots.arena.match import Match
from playhall_bots.random_bot import RandomBot
from playhall_engine.installed import installed_games
from tests.support.sample_records import ROCK, RPS, WHOT, lines


def known(turn):
    return replace(turn, rng=None)


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.name)
def test_each_turn_is_the_one_that_the_player_had(game, tmp_path):
    seen = []

    class Witness(RandomBot):
        def choose(self, turn):
            seen.append((known(turn), super().choose(turn)))
            return seen[-1][1]

        def talk(self, turn):
            if game.claims and not turn.result and turn.rng.random() < 0.1:
                channel = "wolves" if getattr(turn.private, "role", "") == "werewolf" else None
                return [{"claim": {"type": "side", "seat": 0, "evil": True}, "to": channel}]
            return None

    seats = game.usual_seats or game.min_seats
    match = Match(game.name, game.parse_rules(seats), ("a",) * seats, 2, seed=0, recorded=True)
    records = "\n".join(match.play(number, [Witness] * seats).record for number in range(2))
    (tmp_path / "games.gz").write_bytes(gzip.compress(records.encode()))
    assert [(known(turn), move) for turn, move in turns(tmp_path / "games.gz")] == seen


def test_a_turn_has_the_players_names_and_can_be_sampled(tmp_path):
    (tmp_path / "games").write_text(lines(RPS, WHOT), encoding="utf-16")
    (first, _), (second, _), (whot, move) = turns(str(tmp_path / "games"))
    assert (first.names, second.private.pending) == (["Adé", "Bo"], None)
    assert first.sample().turn(0).table == first.table
    assert (whot.private.hand, move.card) == (["circle-3"], "circle-3")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("{oops\n", "line 2: "),
        (lines({**RPS, "moves": [[0, ROCK]] * 2}), "line 2, move 2: seat 0 has no move"),
        (lines({**RPS, "moves": [[5, ROCK]]}), "line 2, move 1: "),
        (lines({**RPS, "result": {"winners": [0], "reason": "score"}}), "the recorded result"),
    ],
)
def test_a_bad_record_says_where_it_is(tmp_path, damage, cause):
    (tmp_path / "games").write_text(lines(WHOT) + damage, encoding="utf-8")
    moves = turns(tmp_path / "games")
    assert next(moves)[0].game == "whot"
    with pytest.raises(PlayhallError, match=cause):
        list(moves)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PlayhallError, match=r"cannot read .*absent"):
        next(turns(tmp_path / "absent"))
