"""What the Avalon bots say, and what they make of what others say."""

import random
import re
from dataclasses import replace

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.games.avalon.people.model import shipped_model
from playhall_bots.games.avalon.sleuth.player import SleuthBot
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_games.avalon.models import AvalonRules, Inspect, Propose, Vote
from playhall_protocol.talk import AskClaim, Chat, RoleClaim, SawClaim, SideClaim
from tests.bots.games.test_baselines import turn_at
from tests.support.tables import avalon, put_to_vote, run_quest

NAMES = ["Ada", "Bo", "Cy", "Di", "Efe"]


def said(seat, claim, text="?"):
    return Chat(name="Someone", seat=seat, text=text, claim=claim)


def hearing(game, seat, talk, seed=0):
    return replace(turn_at(game, seat, seed), talk=talk, names=NAMES)


def answer(game, seat, talk=(), seed=0):
    (line,) = SleuthBot().talk(hearing(game, seat, [*talk, said(None, AskClaim(seat=seat))], seed))
    return line


def suspicion(game, seat, talk):
    beliefs = SeatBeliefs(hearing(game, seat, talk), shipped_model())
    return beliefs.suspicion(beliefs.posterior)


def inspected(cast, target):
    """Seat 4 has just held the Lady, after two clean quests."""
    game = avalon(cast, lady=True)
    run_quest(game)
    run_quest(game)
    game.play(4, Inspect(target=target))
    return game


def test_asked_about_a_vote_it_names_a_seat_and_a_public_reason():
    game = avalon()
    run_quest(game, 3, 4)
    put_to_vote(game, [0, 1, 3], 2)
    line = answer(game, 2)
    assert line["text"].startswith("I rejected Bo's team")
    assert re.search("Di.*: they were on quest 1, and every card was a fail", line["text"])
    assert line["claim"] == SideClaim(seat=3, evil=True)


def test_it_owns_up_to_approving_a_seat_that_it_suspects():
    game = avalon()
    run_quest(game, 3, 4)
    game.play(1, Propose(team=(0, 2, 3)))
    game.play(2, Vote(approve=True))
    assert re.match("I'm approving Bo's team, (though|but) .* Di:", answer(game, 2)["text"])


def test_it_answers_before_anything_has_happened():
    assert "claim" not in answer(avalon(), 1)


@pytest.mark.parametrize("seed", range(4))
def test_every_role_says_what_a_servant_in_its_seat_would(seed):
    def lines(cast):
        game = avalon(cast)
        run_quest(game, 3, including=(1,))
        unasked = SleuthBot().talk(hearing(game, 0, [], seed))
        put_to_vote(game, [0, 1, 4], 2)
        return unasked, answer(game, 0, seed=seed)

    as_servant = lines("servant servant merlin assassin minion")
    assert lines("merlin servant servant assassin minion") == as_servant
    assert lines("minion servant merlin assassin servant") == as_servant


@pytest.mark.parametrize(("target", "evil"), [(1, False), (2, True)])
def test_a_good_holder_reports_the_lady_truly_and_once(target, evil):
    game, bot = inspected("merlin servant assassin minion servant", target), SleuthBot()
    (line,) = bot.talk(hearing(game, 4, []))
    assert line["claim"] == SawClaim(seat=target, evil=evil)
    assert bot.talk(hearing(game, 4, [said(4, line["claim"])])) is None


def test_an_evil_holder_clears_its_partner():
    game = inspected("merlin servant assassin servant minion", 2)
    claims = {SleuthBot().talk(hearing(game, 4, [], seed))[0]["claim"] for seed in range(6)}
    assert claims == {SawClaim(seat=2, evil=False)}


def test_a_report_of_the_lady_is_evidence_and_no_proof():
    game = inspected("merlin servant assassin minion servant", 2)
    told = suspicion(game, 1, [said(4, SawClaim(seat=2, evil=True))])
    assert suspicion(game, 1, [])[2] + 0.05 < told[2] < 0.95


def test_a_report_that_it_knows_is_false_counts_against_its_maker():
    game = inspected("merlin servant assassin servant minion", 1)
    lie = [said(4, SawClaim(seat=1, evil=True))]
    assert suspicion(game, 1, lie)[4] > 0.95
    assert SleuthBot().talk(hearing(game, 1, lie))[0]["claim"] == SideClaim(seat=4, evil=True)


@pytest.mark.parametrize("kind", [SideClaim, SawClaim])
def test_a_flood_weighs_as_one_accusation_and_that_is_little(kind):
    game, accusation = avalon(), said(3, kind(seat=2, evil=True))
    once = suspicion(game, 1, [accusation])
    assert suspicion(game, 1, [accusation] * 50) == pytest.approx(once)
    assert 0 < once[2] - suspicion(game, 1, [])[2] < 0.06


def test_percival_answers_a_false_percival():
    game, claim = avalon("merlin percival servant assassin morgana"), RoleClaim(role="percival")
    assert SleuthBot().talk(hearing(game, 1, [said(4, claim)]))[0]["claim"] == claim


@pytest.mark.parametrize("seats", [5, pytest.param(8, marks=pytest.mark.slow)])
def test_a_table_of_bots_says_little_and_never_the_same_thing_twice(seats):
    rules = AvalonRules(roles=("merlin", "percival", "assassin", "morgana"), lady=True)
    for number in range(2):
        bots, rngs = [SleuthBot() for _ in range(seats)], [random.Random(number)] * seats
        talk = play_game("avalon", rules, bots, number.to_bytes(32), rngs).talk
        assert 1 <= len(talk) <= 25
        assert len({(line.seat, line.text) for line in talk}) == len(talk)
        assert max(len(line.text) for line in talk) < 120
