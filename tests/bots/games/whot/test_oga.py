import random
from dataclasses import replace

import numpy as np
import pytest

from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.dqn.observer import WhotObserver, encode_views
from playhall_bots.games.whot.oga import rollouts
from playhall_bots.games.whot.oga.beliefs import infer_hands
from playhall_bots.games.whot.oga.bot import MAX_CANDIDATES, OgaBot
from playhall_bots.games.whot.oga.determinizations import WhotDeterminizations
from playhall_bots.games.whot.streak import StreakBot
from playhall_games.whot.models import SHAPE_OF
from tests.bots.games.test_baselines import turn_at
from tests.games.whot.test_rules import play
from tests.support.tables import Setup, whot


def determinizations_at(turn, count):
    samples = WhotDeterminizations(turn, infer_hands(turn), count)
    return [samples.game(sample) for sample in range(count)]


def started(seats, options, seed, moves):
    game = Setup("whot", seats, options, bytes([seed]) * 32).start()
    while game.moves_made < moves and not game.result:
        game.play(game.turn, StreakBot().choose(turn_at(game, game.turn)))
    return game


def test_a_seat_that_went_to_market_is_seldom_given_that_shape():
    game = whot("circle-3 star-3 star-4", "star-7 cross-2 cross-5 square-5")
    play(game, "circle-3", "draw")
    hands = [sample.hands[1] for sample in determinizations_at(turn_at(game), 300)]
    circles = np.mean([[SHAPE_OF.get(card) == "circle" for card in hand] for hand in hands], axis=0)
    assert circles[:4].max() < 0.05 and circles[4] > 0.15  # the last was drawn afterwards


def test_a_seat_that_held_a_card_back_is_found_out_and_streak_never_is():
    game = whot("circle-3 circle-4 circle-11 circle-12 star-4", "circle-10 circle-13 star-7")
    play(game, "circle-3", "draw", "circle-4", "circle-10", "circle-11", "circle-13")
    assert [hand.holds_back for hand in infer_hands(turn_at(game))] == [False, True]
    for seed in range(10):
        game = started(4, {"double_decking": True, "reshuffles": None}, seed, moves=40)
        assert not any(hand.holds_back for hand in infer_hands(turn_at(game)))


def test_determinizations_keep_to_a_reshuffle():
    game = started(6, {"reshuffles": 1}, seed=1, moves=0)
    while game.reshuffles_left:
        old_pile = set(game.pile)
        game.play(game.turn, StreakBot().choose(turn_at(game, game.turn)))
    old_pile |= set(game.market)
    for sample in determinizations_at(turn_at(game, game.turn), 40):
        assert sample.table() == game.table() and set(sample.market) <= old_pile


@pytest.mark.parametrize("options", [{}, {"double_decking": True, "whot_blocks": True}])
def test_rollouts_show_the_network_what_a_seat_would_see(options, monkeypatch):
    game, shown = started(3, options, seed=2, moves=5), []
    turn, bot = turn_at(game, game.turn), DqnBot()
    bot.action_chances(turn)

    def checked(*arguments):
        features = encode_views(*arguments)
        expected = WhotObserver(3, game.rules).features(turn_at(game, game.turn))
        np.testing.assert_allclose(features[0], expected, atol=1e-5)
        shown.append(game.turn)
        return features

    monkeypatch.setattr(rollouts, "encode_views", checked)
    network = bot.network(turn)
    rollouts.WhotRollouts(turn, bot.observer(turn), network, range(3)).values(
        [game], turn.moves[:1]
    )
    assert len(set(shown)) > 1


def test_search_finds_a_forced_win_against_the_networks_advice():
    game = whot("circle-1 circle-8 star-8 star-3", "triangle-10")
    turn, bot = turn_at(game), OgaBot()
    moves = [move for move in turn.moves if move.type == "play"]
    assert bot._search(turn, moves, np.array([0.9, 0.95])).card == "circle-1"


def test_it_repeats_with_its_seed_and_ignores_the_hidden_cards():
    for seed in range(3):
        game = started(2, {}, seed, moves=8)
        seat = game.turn
        first = OgaBot().choose(turn_at(game, seat))
        random.Random(0).shuffle(game.market)
        game.hands[1 - seat][0], game.market[0] = game.market[0], game.hands[1 - seat][0]
        assert OgaBot().choose(turn_at(game, seat)) == first


def test_it_does_not_search_when_the_clock_is_short(monkeypatch):
    monkeypatch.delattr(OgaBot, "_search")
    for seed in range(10):
        game = started(2, {}, seed, moves=0)
        turn = replace(turn_at(game, game.turn), seconds_left=0.5)
        assert OgaBot().choose(turn) == DqnBot().choose(turn)


def test_it_tries_only_legal_moves_when_all_are_nearly_hopeless(monkeypatch):
    chances = OgaBot.action_chances
    monkeypatch.setattr(OgaBot, "action_chances", lambda bot, turn: 0.03 * (chances(bot, turn) > 0))
    turn = turn_at(whot("circle-3 star-4 star-7", "triangle-10 cross-2"))
    assert len(turn.moves) < MAX_CANDIDATES
    assert OgaBot().choose(turn) in turn.moves
