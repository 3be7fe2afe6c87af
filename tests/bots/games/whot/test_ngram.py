import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from playhall_bots.arena.match import Match
from playhall_bots.games.duel.ngram.bot import NgramBot
from playhall_bots.games.whot.ngram.afterstates import WhotLookahead
from playhall_bots.games.whot.ngram.opponent_model import OpponentTracker, UnseenCards
from playhall_games.whot.models import (
    NUMBER_OF,
    SHAPES,
    Dealt,
    Draw,
    Drew,
    Play,
    Played,
    WhotRules,
)
from tests.bots.games.test_baselines import turn_at
from tests.support.tables import random_move, seeded, setups, whot

TO_MARKET = Drew(seat=1, count=1, cause="market")


def tracker_after(*events):
    tracker = OpponentTracker(2, WhotRules(), NgramBot.weights().biases.tolist())
    tracker.catch_up([Dealt(top="circle-7"), *events])
    return tracker


def draw_chances(*events):
    return {shape: tracker_after(*events).opponents[1].draw_chance(shape, 0.3) for shape in SHAPES}


@seeded
@given(setup=setups("whot"))
def test_the_tracker_counts_the_cards_under_any_rules(setup):
    game, rng = setup.start(), random.Random(0)
    tracker = OpponentTracker(setup.seats, setup.rules, NgramBot.weights().biases.tolist())
    for _ in range(150):
        tracker.catch_up(game.events)
        hidden = [*game.market, *(card for hand in game.hands for card in hand)]
        state = tracker.state
        assert UnseenCards(state.pile).by_number == Counter(NUMBER_OF[card] for card in hidden)
        assert all(state.sizes[seat] == len(game.hands[seat]) for seat in game.live)
        assert (state.shape, state.owed) == (game.shape, game.owed)
        assert state.decking == bool(game.decking)
        game.play(*random_move(game, rng))
        if game.result:
            break


def test_a_trip_to_market_shows_a_lack_and_a_request_the_opposite():
    chances = draw_chances(TO_MARKET, Played(seat=1, card="whot-20", request="star"))
    assert min(chances, key=chances.get) == "star"
    chances = draw_chances(TO_MARKET)
    assert max(chances, key=chances.get) == "circle"


def test_fresh_cards_wear_a_lack_away():
    picked = draw_chances(TO_MARKET, Drew(seat=1, count=4, cause="debt"))
    assert picked["circle"] < draw_chances(TO_MARKET)["circle"]


def test_it_learns_that_a_players_trips_to_market_are_bluffs():
    bluffs = [Dealt(top="circle-7"), TO_MARKET, Played(seat=1, card="circle-3")] * 10
    assert draw_chances(*bluffs, Dealt(top="circle-7"), TO_MARKET)["circle"] < (
        draw_chances(TO_MARKET)["circle"] - 0.05
    )


@pytest.mark.parametrize("lacked", ["circle", "triangle"])
def test_it_steers_to_the_shape_that_sent_a_rival_to_market(lacked):
    hand = f"{lacked}-10 circle-3 triangle-3 star-4"
    game = whot(hand, "cross-13 star-7", top=f"{lacked}-7", reshuffles=None)
    game.play(0, Play(card=f"{lacked}-10"))
    game.play(1, Draw())
    either = [Play(card="circle-3"), Play(card="triangle-3")]
    assert NgramBot().choose(replace(turn_at(game), moves=either)) == Play(card=f"{lacked}-3")


def test_it_takes_a_winning_run_and_calls_last_card():
    game = whot("circle-1 circle-13", "star-4 star-3", calls="required")
    assert NgramBot().choose(turn_at(game)) == Play(card="circle-1", announce=True)


def endings(turn, move):
    tracker = OpponentTracker(turn.seats, turn.rules, NgramBot.weights().biases.tolist())
    tracker.catch_up(turn.history)
    return list(WhotLookahead(turn, tracker).endings(move))


@pytest.mark.parametrize(("defence", "owed"), [("stack", 4), ("pass", 2), ("cancel", 0)])
def test_it_knows_what_a_defence_leaves_owing(defence, owed):
    hands = "circle-2 star-4 star-3", "star-2 star-7 cross-13"
    game = whot(*hands, market="cross-7 cross-10", defence=defence)
    game.play(0, Play(card="circle-2"))
    (ending,) = endings(turn_at(game, 1), Play(card="star-2"))
    assert ending["owed"] == owed / 3


def test_a_cancelled_pick_is_valued_as_if_nothing_had_been_owed():
    hands = "circle-2 star-4 star-3", "star-2 cross-2 cross-13"
    answered = []
    for options in ({"defence": "cancel"}, {"specials": ()}):
        game = whot(*hands, market="cross-7 cross-10", **options)
        game.play(0, Play(card="circle-2"))
        answered += endings(turn_at(game, 1), Play(card="star-2"))
    cancelled, plain = answered
    assert not cancelled["defends"]
    assert cancelled["rival_cards"] == plain["rival_cards"]
    assert cancelled["draw_chance"] == pytest.approx(plain["draw_chance"], abs=0.1)


@seeded
@given(setup=setups("whot"))
def test_the_lookahead_does_not_depend_on_the_sampled_cards(setup):
    game, rng = setup.start(), random.Random(0)
    for _ in range(20):
        if game.result:
            break
        seat, move = random_move(game, rng)
        one, other = (replace(turn_at(game, seat), rng=random.Random(seed)) for seed in (1, 2))
        assert endings(one, move) == endings(other, move)
        game.play(seat, move)


@pytest.mark.slow
def test_it_beats_streak():
    match = Match("whot", WhotRules(), ("ngram", "streak"), 200, seed=0)
    classes = match.load()
    assert sum(match.play(number, classes).won[0] for number in range(200)) > 120
