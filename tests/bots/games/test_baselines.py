import random
from collections import Counter
from itertools import permutations
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import BUILT_INS, listed_offer, load_bot
from playhall_bots.games.avalon.logic import LogicBot, possible_evil
from playhall_bots.games.whot.streak import StreakBot
from playhall_bots.kit.bot import ask
from playhall_bots.random_bot import RandomBot
from playhall_engine import turn as turns
from playhall_games.avalon.models import EVIL_ROLES, SHOOTERS, Inspect, Propose, can_see
from playhall_games.whot.models import NUMBER_OF, PACK, Draw, Play
from tests.support.tables import FIVE, TEN, avalon, put_to_vote, run_quest, seeded, setups, whot

YARDSTICKS = ("random", "streak", "logic", "sheep", "mirror")


def turn_at(engine, seat=0, seed=0):
    return turns.turn_at(engine, seat, random.Random(seed))


def games_of(kind):
    return listed_offer(BUILT_INS[kind]).games


def choices(bot, engine, seat=0) -> set:
    return {ask(bot, turn_at(engine, seat, seed)) for seed in range(80)}


def slow_if_it_thinks(kind):
    return [] if kind in YARDSTICKS else [pytest.mark.slow]


@pytest.mark.parametrize(
    ("kind", "game"),
    [
        pytest.param(kind, game, marks=slow_if_it_thinks(kind))
        for kind in BUILT_INS
        for game in games_of(kind)
    ],
)
# A table of `oga`s or `search`es, each searching in full, would take many minutes.
@mock.patch("playhall_bots.games.whot.oga.bot.MAX_SAMPLES", 2)
@mock.patch("playhall_bots.search.bot.SearchBot.calls", 0)
@settings(seeded, max_examples=10)
@given(data=st.data())
def test_a_built_in_finishes_any_game_that_it_offers(kind, game, data):
    setup, entrant = data.draw(setups(game)), load_bot(kind)
    if entrant.offer.objection(game, setup.seats, setup.rules.model_dump()):
        return
    others = load_bot("streak") if kind == "oga" else entrant
    bots = [entrant.bot_class(), *(others.bot_class() for _ in range(setup.seats - 1))]
    rngs = [random.Random(seat) for seat in range(setup.seats)]
    state = random.getstate()
    result = play_game(game, setup.rules, bots, setup.seed, rngs).result
    assert result.winners or result.reason == "stalemate"
    assert random.getstate() == state


def sits_at(kind, cast) -> bool:
    if "avalon" not in games_of(kind):
        return False
    game = avalon(cast, lady=True)
    return not load_bot(kind).offer.objection("avalon", game.seats, game.rules.model_dump())


@pytest.mark.parametrize(
    ("kind", "cast"),
    [
        pytest.param(kind, cast, marks=slow_if_it_thinks(kind))
        for kind in BUILT_INS
        for cast in (FIVE, TEN)
        if sits_at(kind, cast)
    ],
)
def test_a_built_in_moves_in_every_role_and_phase(kind, cast):
    entrant, roles, asked = load_bot(kind), cast.split(), set()
    shooters = [role for role in SHOOTERS if role in roles]
    for shift in range(len(roles)):
        rotated = " ".join(roles[shift:] + roles[:shift])
        game = avalon(rotated, lady=True, shooter=shooters[shift % len(shooters)])
        while game.result is None:
            seat = game.to_move()[0]
            if (game.roles[seat], game.step) not in asked:
                assert ask(entrant.bot_class(), turn_at(game, seat)) in game.moves(seat)
                asked.add((game.roles[seat], game.step))
            game.play(seat, game.moves(seat)[0])  # approve and succeed, so as to reach the shot
    phases = ("propose", "vote", "quest", "inspect")
    expected = {(role, phase) for role in roles for phase in phases}
    assert asked == expected | {(role, "assassinate") for role in shooters}


def test_random_draws_only_when_it_must():
    assert choices(RandomBot(), whot("star-3", "star-4")) == {Draw()}
    played = choices(RandomBot(), whot("circle-3 star-7 star-3", "star-4"))
    assert played == {Play(card="circle-3"), Play(card="star-7")}


@pytest.mark.parametrize(
    ("hand", "rivals", "options", "card"),
    [
        ("circle-13 circle-1 star-1 star-3 triangle-4", 1, {}, "circle-1"),
        ("circle-13 circle-14 triangle-14 circle-1 triangle-4", 1, {}, "circle-1"),
        ("circle-13 circle-8 star-3", 1, {}, "circle-8"),
        ("circle-13 circle-8 star-3", 2, {}, "circle-13"),
        ("circle-14 circle-2 star-3", 1, {}, "circle-14"),
        ("circle-14 circle-2 star-3", 1, {"market_continues": False}, "circle-2"),
        ("circle-13 circle-1 star-3", 1, {"specials": []}, "circle-13"),
        ("circle-13 circle-2 circle-5", 1, {}, "circle-5"),
        ("circle-13 star-7 whot-20", 1, {}, "star-7"),
        ("whot-20 circle-3 star-4", 1, {}, "circle-3"),
    ],
)
def test_the_card_that_streak_takes(hand, rivals, options, card):
    game = whot(hand, *["triangle-10", "triangle-11"][:rivals], **options)
    assert ask(StreakBot(), turn_at(game)).card == card


def test_streak_defends_requests_its_longest_shape_and_announces():
    game = whot("circle-2 star-3 star-4", "triangle-2 cross-13", calls="required")
    game.play(0, Play(card="circle-2"))
    assert ask(StreakBot(), turn_at(game, 1)) == Play(card="triangle-2", announce=True)
    game = whot("whot-20 triangle-13 star-3 star-4", "triangle-2")
    assert ask(StreakBot(), turn_at(game)) == Play(card="whot-20", request="star")


def test_streak_finds_the_longest_run_in_a_huge_hand():
    links = [card for card in PACK if NUMBER_OF[card] in (1, 8, 14)]
    others = [card for card in PACK if NUMBER_OF[card] in (3, 4, 10)]
    game = whot(" ".join(links + others), "star-7", market="cross-7", reshuffles=None)
    run = 0
    while game.turn == 0:
        game.play(0, ask(StreakBot(), turn_at(game)))
        run += 1
    assert run == len(links) + 1


@pytest.mark.parametrize(
    "cast",
    [
        "merlin percival servant servant morgana mordred",
        "merlin percival servant servant assassin oberon",
        "percival servant servant servant morgana minion",
    ],
)
def test_logic_draws_uniformly_from_the_consistent_assignments(cast):
    game = avalon(cast, lady=True)
    run_quest(game, 4)
    run_quest(game, 4, including=(5, 1))
    game.play(5, Inspect(target=2))
    for seat in range(game.seats):
        own, sets = game.private(seat), Counter()
        for roles in set(permutations(game.roles)):
            evil = frozenset(s for s, role in enumerate(roles) if role in EVIL_ROLES)
            sees = [s for s, role in enumerate(roles) if s != seat and can_see(own.role, role)]
            could_fail = evil - {5} if seat == 5 else evil  # it knows that it played a success
            if (
                (roles[seat], sees) == (own.role, own.sees)
                and all((seen.seat in evil) == seen.evil for seen in own.inspected)
                and all(len(could_fail & set(quest.team)) >= quest.fails for quest in game.quests)
            ):
                sets[evil] += 1
        assert Counter(possible_evil(turn_at(game, seat))) == Counter(set(sets))
        assert len(set(sets.values())) == 1


@pytest.mark.parametrize(("team", "clean"), [([1, 2], True), ([1, 3], False)])
def test_logic_votes_by_its_draw(team, clean):
    game = avalon()
    game.play(0, Propose(team=team))
    assert {vote.approve for vote in choices(LogicBot(), game, 0)} == {clean}
    assert {vote.approve for vote in choices(LogicBot(), game, 3)} == {not clean}


def test_logic_counts_the_leader_and_approves_a_fifth_proposal():
    game = avalon()
    for approves in (True, True, True, False, True):  # seats 3 and 4 are evil
        game.play(game.leader, Propose(team=[1, 2]))
        assert {vote.approve for vote in choices(LogicBot(), game, 0)} == {approves}
        for seat in range(5):
            game.play(seat, game.moves(seat)[1])


def test_logic_proposes_good_seats_and_fails_as_evil():
    game = avalon()
    assert {move.team for move in choices(LogicBot(), game)} == {(0, 1), (0, 2), (1, 2)}
    put_to_vote(game, [3, 4], ayes=5)
    assert {card.success for card in choices(LogicBot(), game, 4)} == {False}
