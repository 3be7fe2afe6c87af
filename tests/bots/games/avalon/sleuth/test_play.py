"""What each role does."""

import random

import numpy as np
import pytest

from playhall_bots.arena.match import Match
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.avalon.people.model import shipped_model
from playhall_bots.games.avalon.sleuth.player import KnightBot, SleuthBot, SquireBot
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_games.avalon.models import Assassinate, Inspect, Propose, Quest, Vote
from tests.bots.games.test_baselines import turn_at
from tests.support.tables import avalon, put_to_vote, random_move, run_quest

SEVEN = "merlin servant servant servant assassin minion minion"


LEVELS = pytest.mark.parametrize("level", [SquireBot, KnightBot, SleuthBot])


def choices(game, seat, level=SleuthBot):
    return {level().choose(turn_at(game, seat, seed)) for seed in range(12)}


def share(game, seat, condition):
    """How often its move meets the condition. It mixes its play, so as not to be read."""
    return np.mean([condition(SleuthBot().choose(turn_at(game, seat, seed))) for seed in range(40)])


def beliefs_of(game, seat):
    return SeatBeliefs(turn_at(game, seat), shipped_model())


def vote(game, team, ayes):
    game.play(game.leader, Propose(team=team))
    for seat in range(game.seats):
        game.play(seat, Vote(approve=seat in ayes))


@LEVELS
def test_good_leaves_out_and_votes_down_those_who_have_been_caught(level):
    game = avalon()
    run_quest(game, 3, 4)
    assert choices(game, 1, level) == {Propose(team=(0, 1, 2))}
    game.play(1, Propose(team=(1, 2, 3)))
    assert choices(game, 2, level) == {Vote(approve=False)}


@LEVELS
def test_a_leader_backs_its_own_team(level):
    game = avalon()
    for leader in range(5):
        game.play(leader, Propose(team=(2, 3)))
        assert choices(game, leader, level) == {Vote(approve=True)}
        for seat in range(5):
            game.play(seat, Vote(approve=False))


@LEVELS
def test_the_shooter_spares_its_partner_and_an_oberon_that_the_cards_have_shown(level):
    game = avalon("merlin servant servant servant assassin minion oberon")
    run_quest(game, 6, including=(4,))
    for _ in range(3):
        run_quest(game)
    assert {shot.target for shot in choices(game, 4, level)} <= {0, 1, 2, 3}


def test_good_never_rejects_the_last_proposal():
    game = avalon()
    for _ in range(4):
        put_to_vote(game, [0, 1], 0)
    game.play(4, Propose(team=(3, 4)))
    assert choices(game, 0) | choices(game, 1) == {Vote(approve=True)}


def test_merlin_steers_towards_clean_teams():
    assert share(avalon(), 0, lambda move: {3, 4}.isdisjoint(move.team)) >= 0.7  # a servant: half


def test_percival_trusts_one_of_the_two_that_he_sees_and_learns_which():
    game = avalon("merlin percival servant assassin morgana")
    beliefs = beliefs_of(game, 1)
    assert beliefs.suspicion(beliefs.posterior)[[0, 4]] == pytest.approx([0.5, 0.5])
    run_quest(game, 4, including=(1,))
    assert all(0 in move.team and 4 not in move.team for move in choices(game, 1))


def test_evil_picks_a_team_with_just_one_of_its_own():
    game = avalon("assassin minion merlin servant servant")
    assert all(len({0, 1} & set(move.team)) == 1 for move in choices(game, 0))


def test_only_one_of_two_partners_fails():
    game = avalon()
    run_quest(game)
    put_to_vote(game, [1, 3, 4], 5)
    assert (choices(game, 3), choices(game, 4)) == ({Quest(success=False)}, {Quest(success=True)})


@pytest.mark.parametrize(("team", "fails"), [([0, 1, 2, 4], 0), ([0, 1, 4, 5], 2)])
def test_a_quest_that_needs_two_fails_gets_two_or_none(team, fails):
    game = avalon(SEVEN)
    for failing in ([], [], [6]):
        run_quest(game, *failing)
    put_to_vote(game, team, 7)
    cards = [card for seat in team for card in choices(game, seat)]
    assert cards.count(Quest(success=False)) == fails


def test_evil_drops_its_cover_when_the_game_is_at_stake():
    game = avalon()
    run_quest(game)
    run_quest(game)
    game.play(2, Propose(team=(0, 2)))
    assert choices(game, 3) == {Vote(approve=False)}


@pytest.mark.parametrize("merlin", [0, 1, 2])
def test_the_shooter_names_the_seat_whose_votes_knew_too_much(merlin):
    game, others = avalon(), {0, 1, 2} - {merlin}
    while game.step != "assassinate":
        if game.leader == merlin or game.rejections == 2:
            run_quest(game)
        else:
            size = game.table().team_sizes[len(game.quests)]
            vote(game, [3 + game.rejections, *others][:size], ayes=others)
    assert choices(game, 3) == {Assassinate(target=merlin)}


def test_the_lady_is_used_on_a_seat_in_doubt_and_believed():
    game = avalon("merlin assassin minion servant servant", lady=True)
    run_quest(game, 1, including=(4,))
    run_quest(game, 2, including=(3, 4))
    assert choices(game, 4) <= {Inspect(target=2), Inspect(target=3)}
    game.play(4, Inspect(target=2))
    beliefs = beliefs_of(game, 4)
    assert beliefs.suspicion(beliefs.posterior) == pytest.approx([0, 1, 1, 0, 0])


@pytest.mark.slow
def test_a_lone_logic_does_worse_than_the_sleuths_around_it():
    match = Match("avalon", avalon().rules, ("logic", *["sleuth"] * 4), games=100, seed=0)
    classes = match.load()
    won = np.array([match.play(number, classes).won for number in range(match.games)])
    assert won[:, 1:].mean() - won[:, 0].mean() > 0.08


def test_forecasts_come_after_each_vote_and_never_look_ahead():
    game, rng, told = avalon(), random.Random(1), []
    while game.result is None:
        events = game.play(*random_move(game, rng))
        if events and events[-1].type in ("voted", "quested") and game.step != "quest":
            told.append(
                SleuthBot.forecasts(SpectatorView("avalon", 5, game.rules, game.events))[-1]
            )
    assert SleuthBot.forecasts(SpectatorView("avalon", 5, game.rules, game.events)) == told
    assert len(told) == sum(event.type == "voted" for event in game.events)
    assert [sum(team["p"] for team in teams) for teams in told] == pytest.approx([1] * len(told))
