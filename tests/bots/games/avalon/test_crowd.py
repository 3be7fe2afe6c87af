"""The `crowd` yardstick."""

import random
from dataclasses import replace

import pytest
from safetensors import safe_open

from playhall_bots.games.avalon.crowd import move_probabilities
from playhall_bots.games.avalon.people.networks import SHIPPED
from playhall_bots.games.avalon.people.policy import crowd_policy
from playhall_games.avalon.models import Inspect, Propose
from tests.bots.games.test_baselines import turn_at
from tests.support.tables import FIVE, TEN, avalon, put_to_vote, random_move, run_quest

RECORDED_GAMES = 11_184


def approving(game, seat):
    return move_probabilities(crowd_policy(), turn_at(game, seat))[1][0]


@pytest.mark.parametrize("cast", [FIVE, TEN, "servant servant servant servant minion minion"])
def test_every_decision_has_chances_over_legal_moves(cast):
    game, rng = avalon(cast, lady=True), random.Random(3)
    while game.result is None:
        seat, move = random_move(game, rng)
        if len(game.moves(seat)) > 1:
            moves, chances = move_probabilities(crowd_policy(), turn_at(game, seat))
            assert set(moves) <= set(game.moves(seat))
            assert len(chances) == len(moves)
            assert sum(chances) == pytest.approx(1, abs=1e-4)
        game.play(seat, move)


def test_a_servant_is_told_nothing_of_the_deal_and_merlin_is():
    games = avalon(), avalon("merlin servant assassin minion servant")
    for game in games:
        game.play(0, Propose(team=(1, 4)))
    assert approving(games[0], 1) == approving(games[1], 1)
    assert approving(games[0], 0) < approving(games[1], 0)


def test_it_backs_a_team_with_itself_and_the_last_chance():
    game = avalon()
    game.play(0, Propose(team=(0, 1)))
    assert approving(game, 1) > approving(game, 2) + 0.1
    game = avalon()
    for _ in range(4):
        put_to_vote(game, [0, 1], 0)
    game.play(4, Propose(team=(3, 4)))
    assert approving(game, 2) > 0.85


def test_it_minds_what_the_lady_showed_it():
    game = avalon("merlin servant assassin minion servant", lady=True)
    run_quest(game)
    run_quest(game)
    game.play(4, Inspect(target=2))
    game.play(2, Propose(team=(2, 4)))
    turn = turn_at(game, 4)
    unshown = replace(turn, private=turn.private.model_copy(update={"inspected": []}))
    assert approving(game, 4) < move_probabilities(crowd_policy(), unshown)[1][0]


def test_the_judge_and_the_planner_were_fitted_to_different_shares_of_the_games():
    def games(bot):
        with safe_open(SHIPPED / f"{bot}.safetensors", "numpy") as file:
            return int(file.metadata()["games"])

    assert (games("crowd"), games("sleuth")) == (RECORDED_GAMES / 4, RECORDED_GAMES * 3 / 4)
