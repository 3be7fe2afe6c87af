import random
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from playhall_bots.catalogue import load_bot
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.avalon.deeprole import planner
from playhall_bots.games.avalon.deeprole.player import DeepRoleBot
from playhall_bots.games.avalon.deeprole.setup import setup_for
from playhall_bots.games.avalon.people.examples import read_games
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.kit.bot import ask
from playhall_games.avalon.models import AvalonRules, Inspect, Propose, Vote
from playhall_protocol.talk import AskClaim, Chat, SideClaim
from tests.bots.games.test_baselines import turn_at
from tests.support.paths import SHARED_DATA
from tests.support.tables import FIVE, avalon, put_to_vote, random_move, run_quest

HUMAN_GAMES = SHARED_DATA / "avalon_humans.jsonl.gz"
PERCIVAL = "merlin percival servant assassin morgana"


def followed(game):
    deduction = DeepRoleBot.new_deduction(game.seats, game.rules)
    deduction.follow(game.events)
    return deduction


def draws(game, seat):
    bot = DeepRoleBot()
    return Counter(ask(bot, turn_at(game, seat, seed)) for seed in range(40))


def choices(game, seat):
    return set(draws(game, seat))


def usual(game, seat):
    """The move that it makes nine times in ten, if there is one."""
    ((move, count),) = draws(game, seat).most_common(1)
    return move if count >= 36 else None


def played_at_random(cast, seed):
    game, rng = avalon(cast), random.Random(seed)
    while game.result is None:
        game.play(*random_move(game, rng))
    return game


@pytest.fixture
def solves(monkeypatch):
    """The stage of each solve made from here on. They are cut short, to keep the tests quick."""
    made, solve = [], planner.solve

    def counted(tree, belief, leaf, iterations):
        made.append(tree.stage)
        return solve(tree, belief, leaf, iterations)

    monkeypatch.setattr(planner, "solve", counted)
    monkeypatch.setattr(planner, "iterations_for", lambda setup: 8)
    planner._recent.cache_clear()
    yield made
    planner._recent.cache_clear()


@pytest.mark.slow
def test_it_trusts_its_own_kind_and_a_latecomer_agrees():
    game, bots = avalon(), [DeepRoleBot() for _ in range(5)]
    while len(game.quests) < 2:
        seat = game.to_move()[0]
        game.play(seat, ask(bots[seat], turn_at(game, seat, seed=5 * len(game.events) + seat)))
    latecomer = followed(game)
    assert latecomer.log_odds > latecomer.prior_log_odds
    seat = game.to_move()[0]
    assert ask(DeepRoleBot(), turn_at(game, seat)) == ask(bots[seat], turn_at(game, seat))
    assert np.array_equal(latecomer.belief, bots[seat]._deduction.belief)


@pytest.mark.slow
def test_among_strangers_it_leans_on_the_human_model_and_stops_solving_the_past(
    solves, monkeypatch
):
    monkeypatch.setattr(planner, "iterations_for", lambda setup: 100)
    game, rng = avalon(), random.Random(0)
    while game.result is None:
        seat = game.to_move()[0]
        game.play(seat, rng.choice(game.moves(seat)))
    deduction = DeepRoleBot.new_deduction(5, game.rules)
    deduction.min_log_odds = -3  # so that it gives up well before the end
    deduction.follow(game.events)
    people = public_belief(5, game.rules, game.events)
    expected = dict(zip(people.deals.assignments, people.probabilities, strict=True))
    ordered = [expected[roles] for roles in deduction.setup.assignments]
    assert deduction.belief == pytest.approx(ordered, abs=1e-9)
    assert deduction.log_odds < deduction.min_log_odds
    assert len(solves) < sum(event.type == "voted" for event in game.events)


@pytest.mark.parametrize("cast", [FIVE, PERCIVAL])
@pytest.mark.parametrize("prior_log_odds", [0.0, 5000.0], ids=["weighed", "trusting"])
def test_just_the_impossible_is_ruled_out(cast, prior_log_odds, solves):
    for seed in range(3):
        game = played_at_random(cast, seed)
        deduction = DeepRoleBot.new_deduction(5, game.rules)
        deduction.prior_log_odds = prior_log_odds
        deduction.follow(game.events)
        evil = deduction.setup.is_evil
        possible = np.ones(evil.shape[1], bool)
        for quest in game.quests:
            possible &= evil[quest.team].sum(0) >= quest.fails
        assert np.array_equal(deduction.belief > 0, possible)
        assert deduction.belief.sum() == pytest.approx(1)


@pytest.mark.skipif(not HUMAN_GAMES.exists(), reason="the recorded human games are not here")
@pytest.mark.slow
def test_no_belief_rules_out_the_truth_in_human_games(solves):
    checked = 0
    for game in read_games(HUMAN_GAMES):
        seats = len(game.roles)
        if seats <= 6 and setup_for(seats, game.rules).name in DeepRoleBot.networks():
            deduction = DeepRoleBot.new_deduction(seats, game.rules)
            for length in range(len(game.history)):
                deduction.follow(game.history[: length + 1])
                assert deduction.belief[deduction.setup.number_of[tuple(game.roles)]] > 0
            if (checked := checked + 1) == 8:
                break
    assert checked == 8


def test_forecasts_do_not_look_ahead(solves):
    game = played_at_random(FIVE, seed=4)
    whole = DeepRoleBot.forecasts(SpectatorView("avalon", 5, game.rules, game.events))
    assert len(whole) == sum(event.type == "voted" for event in game.events)
    assert all(sum(team["p"] for team in teams) == pytest.approx(1) for teams in whole)
    third = [at for at, event in enumerate(game.events) if event.type == "proposed"][2]
    assert (
        DeepRoleBot.forecasts(SpectatorView("avalon", 5, game.rules, game.events[:third]))
        == whole[:2]
    )


def test_asked_it_says_whom_it_suspects_and_merlin_says_no_more_than_a_servant(solves):
    def answer(cast):
        game = avalon(cast)
        run_quest(game, 3, 4)
        question = Chat(name="Bo", seat=2, text="Well?", claim=AskClaim(seat=1))
        return DeepRoleBot().talk(replace(turn_at(game, 1), talk=[question]))

    assert answer(FIVE)[0]["claim"] in [SideClaim(seat=seat, evil=True) for seat in (3, 4)]
    assert answer("servant merlin servant assassin minion") == answer(FIVE)


def test_seats_in_threads_share_one_solve(solves):
    game = avalon()
    game.play(0, Propose(team=[0, 1]))
    with ThreadPoolExecutor(5) as threads:
        votes = list(threads.map(lambda seat: ask(DeepRoleBot(), turn_at(game, seat)), range(5)))
    assert len(votes) == 5
    assert solves == [(0, 0, 0)]


def test_a_long_solve_holds_up_no_other_room(solves, monkeypatch):
    begun, released, solve = threading.Event(), threading.Event(), planner.solve

    def first_one_hangs(*arguments):
        if not begun.is_set():
            begun.set()
            released.wait()
        return solve(*arguments)

    monkeypatch.setattr(planner, "solve", first_one_hangs)
    with ThreadPoolExecutor(2) as threads:
        try:
            slow = threads.submit(ask, DeepRoleBot(), turn_at(avalon()))
            assert begun.wait(60)
            quick = threads.submit(ask, DeepRoleBot(), turn_at(avalon(PERCIVAL)))
            assert quick.result(60).type == "propose"
            assert not slow.done()
        finally:
            released.set()


def test_one_fail_from_losing_good_keeps_known_evil_off_the_team():
    game = avalon()
    run_quest(game, 3, 4)
    run_quest(game, 3)
    put_to_vote(game, [0, 1], ayes=0)
    game.play(3, Propose(team=[0, 3]))
    assert usual(game, 1) == Vote(approve=False)
    for seat in range(5):
        game.play(seat, Vote(approve=False))
    for _ in range(2):
        put_to_vote(game, [0, 4], ayes=0)
    assert sum(max(proposal.team) < 3 for proposal in draws(game, 1).elements()) >= 36


def test_good_approves_a_fifth_proposal(solves):
    game = avalon()
    for _ in range(4):
        put_to_vote(game, [0, 1], ayes=0)
    game.play(4, Propose(team=[3, 4]))
    assert choices(game, 0) == choices(game, 1) == {Vote(approve=True)}


@pytest.mark.parametrize(("shooter", "seat"), [("assassin", 3), ("morgana", 4)])
def test_either_shooter_spares_its_ally(shooter, seat, solves):
    game = avalon(PERCIVAL, shooter=shooter)
    for _ in range(3):
        run_quest(game)
    assert {shot.target for shot in choices(game, seat)} <= {0, 1, 2}


def test_good_shuns_a_seat_that_the_lady_showed_to_be_evil(solves):
    game = avalon("assassin merlin servant minion servant", lady=True)
    run_quest(game)
    run_quest(game)
    game.play(4, Inspect(target=0))
    game.play(2, Propose(team=[0, 4]))
    assert choices(game, 4) == {Vote(approve=False)}
    for seat in range(5):
        game.play(seat, Vote(approve=False))
    put_to_vote(game, [0, 1], ayes=0)
    assert all(0 not in proposal.team for proposal in choices(game, 4))


def test_it_offers_only_the_tables_that_it_has_networks_for():
    offer = load_bot("deeprole").offer
    for roles in [("merlin", "assassin"), ("percival", "morgana", "assassin", "merlin")]:
        assert offer.objection("avalon", 5, vars(AvalonRules(roles=roles, lady=True))) is None
    assert "playhall train avalon" in offer.objection("avalon", 7, vars(AvalonRules()))
    assert offer.objection("avalon", 5, vars(AvalonRules(roles=("merlin", "oberon"))))


def test_playing_does_not_import_torch():
    script = "import sys; from playhall_bots.catalogue import load_bot; load_bot('deeprole')\n"
    done = subprocess.run([sys.executable, "-c", script + "sys.exit('torch' in sys.modules)"])
    assert done.returncode == 0
