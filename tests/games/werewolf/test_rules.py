"""Werewolf's rules."""

import random

import pytest

from playhall import Refused
from playhall.testing import check_game
from playhall_engine.records.files import BadRecord
from playhall_engine.records.replay import replay
from playhall_engine.turn import turn_at
from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.models import DayVote, Night
from playhall_protocol.codec import plain
from playhall_protocol.records import Record
from tests.support.paths import SHARED_DATA
from tests.support.villages import FIVE, NINE, finish_phase, second_night, village, vote_out

CONTESTS = SHARED_DATA / "werewolf_contests.jsonl"


def seen(game, seat):
    return [(one.seat, one.evil) for one in game.private(seat).inspected]


@pytest.mark.slow
def test_it_conforms():
    check_game(WEREWOLF)


def test_it_conforms_with_repeated_roles_and_a_first_kill():
    roles = ["werewolf", "traitor", "seer", "guard", "medium"] * 2
    check_game(
        WEREWOLF, seats=10, rules={"roles": roles, "first_kill": True, "reveal": False}, games=2
    )


@pytest.mark.skipif(not CONTESTS.exists(), reason="the contests' games are not here")
def test_the_contests_games_replay_and_use_every_lot():
    records = [Record.model_validate_json(line) for line in CONTESTS.read_text().splitlines()]
    assert [replay(record).lots for record in records] == [[]] * 48


def test_the_shapes_on_the_wire():
    game = village(FIVE)
    game.play(2, Night(target=0))
    assert plain(game.table()) == {
        "phase": "night",
        "day": 1,
        "alive": [0, 1, 2, 3, 4],
        "waiting": [],
        "shown": [],
    }
    assert plain(game.private(2))["pending"] == {"type": "night", "target": 0}
    assert plain(finish_phase(game)) == {"type": "dawn", "died": None}
    assert plain(game.private(2)) == {
        "role": "seer",
        "sees": [],
        "inspected": [{"seat": 0, "evil": True}],
        "pending": None,
    }
    assert plain(vote_out(game, 0)) == {"type": "voted", "votes": [None, 0, 0, 0, 0], "out": 0}
    assert plain(game.table()) == {
        "phase": "over",
        "day": 1,
        "alive": [1, 2, 3, 4],
        "waiting": [],
        "shown": [{"seat": 0, "role": "werewolf"}],
        "roles": FIVE.split(),
    }
    assert plain(game.result) == {"winners": [2, 3, 4], "reason": "village"}


def test_the_deal_from_the_zero_seed():
    assert WEREWOLF.start(5).roles == ["villager", "werewolf", "villager", "seer", "traitor"]


@pytest.mark.parametrize(
    ("seats", "roles", "reason"),
    [
        (5, [], "at least one werewolf"),
        (6, ["werewolf"] * 3, "6 seats take at most 2"),
        (5, ["werewolf", *["seer"] * 5], "6 roles for only 5 seats"),
        (5, ["werewolf", "villager"], "'traitor', 'seer', 'guard' or 'medium'"),
    ],
)
def test_an_unplayable_list_of_roles_says_why(seats, roles, reason):
    with pytest.raises(Refused, match=reason):
        WEREWOLF.parse_rules(seats, {"roles": roles})


@pytest.mark.parametrize("seats", range(5, 16))
def test_the_first_preset_of_each_size_is_the_default(seats):
    first = next(one for one in WEREWOLF.offer.presets if one.min_seats <= seats <= one.max_seats)
    cast = WEREWOLF.parse_rules(seats, first.rules).cast(seats)
    assert cast == WEREWOLF.parse_rules(seats).cast(seats)


@pytest.mark.parametrize("seats", range(5, 16))
def test_no_preset_doubles_a_seer_or_a_traitor(seats):
    cast = WEREWOLF.parse_rules(seats).cast(seats)
    assert cast.count("seer") == 1 and cast.count("traitor") <= 1


def test_a_game_of_revision_1_keeps_the_roles_that_it_was_dealt():
    game = WEREWOLF.start(13, WEREWOLF.parse_rules(13), bytes(32), revision=1)
    assert (game.roles.count("seer"), game.roles.count("traitor")) == (2, 2)
    assert game.rules.cast(13) == sorted(game.roles)


def test_a_vote_for_nobody_is_called_an_abstention_and_the_help_tells_of_it_and_of_the_lot():
    game = village()
    finish_phase(game)
    narrator = WEREWOLF.narrator(game.rules, "ABCDEFGHI")
    assert narrator.move(game.moves(0)[-1]) == "Abstain"
    assert finish_phase(game, {0: 6}).out == 6
    help = " ".join(narrator.help())
    assert "If you abstain, the others decide" in help and "a lot settles an even split" in help


@pytest.mark.parametrize(("first_kill", "died"), [(False, None), (True, 6)])
def test_the_first_night_kills_only_if_asked(first_kill, died):
    assert finish_phase(village(first_kill=first_kill), {0: 6}).died == died


def test_only_werewolves_kill_and_only_a_guard_saves():
    assert finish_phase(second_night(), {2: 6, 7: 6}).died is None
    assert finish_phase(second_night(), {0: 6, 1: 6, 4: 6}).died is None
    assert finish_phase(second_night(), {0: 6, 4: 7, 8: 6}).died == 6


def test_werewolves_who_differ_draw_lots_before_the_guard_counts():
    assert finish_phase(second_night(lots=[7]), {0: 6, 1: 7, 4: 6}).died == 7
    assert finish_phase(second_night(lots=[6]), {0: 6, 1: 7, 4: 6}).died is None


def test_a_werewolf_cannot_kill_its_own_kind_but_may_vote_for_it():
    game = village()
    assert [game.private(seat).sees for seat in range(3)] == [[1], [0], []]
    with pytest.raises(Refused, match="cannot kill a werewolf"):
        game.play(0, Night(target=1))
    finish_phase(game)
    assert DayVote(target=1) in game.moves(0)


@pytest.mark.parametrize(("tie", "out"), [("nobody", None), ("lot", 7)])
def test_a_tied_vote(tie, out):
    game = village(tie=tie, lots=[7])
    finish_phase(game)
    assert finish_phase(game, {0: 6, 1: 7}).out == out


def test_a_recorded_lot_must_fall_on_a_tied_seat():
    targets = [1, 0, None, None, None]
    moves = [[seat, {"type": "night", "target": None}] for seat in range(5)]
    moves += [[seat, {"type": "vote", "target": target}] for seat, target in enumerate(targets)]
    rules = {"roles": FIVE.split()[:3], "tie": "lot"}
    deal = {"roles": FIVE.split(), "lots": [4]}
    record = {"game": "werewolf", "seats": 5, "rules": rules, "deal": deal, "moves": moves}
    with pytest.raises(BadRecord, match="the lot falls on seat 4"):
        replay(Record.model_validate(record))


def test_a_traitor_looks_good_to_the_seer_and_the_medium():
    game = village(reveal=False)
    finish_phase(game, {3: 2})
    vote_out(game, 2)
    finish_phase(game, {3: 0})
    vote_out(game, 0)
    assert seen(game, 3) == seen(game, 5) == [(2, False), (0, True)]
    assert game.table().shown == []


def test_the_dead_learn_nothing_and_cannot_move():
    game = second_night()
    finish_phase(game, {0: 3, 3: 0})
    vote_out(game, 5)
    finish_phase(game)
    vote_out(game, 0)
    assert seen(game, 3) == seen(game, 5) == []
    with pytest.raises(Refused, match="no move"):
        game.play(3, Night(target=1))
    with pytest.raises(Refused, match="dead"):
        game.play(1, Night(target=3))


def test_the_traitor_wins_with_the_wolves_but_does_not_count_as_one():
    game = second_night(FIVE)
    finish_phase(game, {0: 2})
    vote_out(game, 3)
    assert game.result is None
    finish_phase(game, {0: 1})
    assert plain(game.result) == {"winners": [0, 1], "reason": "wolves"}
    assert game.sides() == {"village": [2, 3, 4], "wolves": [0, 1]}


def test_five_days_running_with_no_death_is_a_stalemate():
    game = second_night()
    finish_phase(game)
    vote_out(game, 8)
    while game.result is None:
        finish_phase(game)
    assert (game.table().day, plain(game.result)) == (7, {"winners": [], "reason": "stalemate"})


def test_a_day_is_longer_than_a_night():
    game = village()
    assert game.seconds(60) == 60
    finish_phase(game)
    assert (game.seconds(60), game.seconds(None)) == (300, None)


def test_a_sample_agrees_with_the_deaths_and_the_seers_results():
    game = second_night(reveal=False)
    finish_phase(game, {0: 6, 3: 1})
    vote_out(game, 7)
    samples = [WEREWOLF.sample(turn_at(game, 3, random.Random(seed))) for seed in range(100)]
    packs = {tuple(s for s in range(9) if one.roles[s] == "werewolf") for one in samples}
    assert packs == {(0, 1), (1, 2), (1, 4), (1, 5), (1, 7), (1, 8)}
    assert all(sorted(one.roles) == sorted(NINE.split()) for one in samples)


def test_the_narrator_tells_a_vote_and_a_role_card():
    game = village(tie="lot", lots=[1])
    words = WEREWOLF.narrator(game.rules, list("ABCDEFGHI"))
    finish_phase(game, {3: 2})
    assert words.event(finish_phase(game, {0: 2, 3: 1, 4: 1, 5: 2})) == (
        "B and C tie, and the lot puts B out. Votes: 2 for C (A and F); 2 for B (D and E)."
    )
    assert words.table(game.table())[::2] == ["Night 2.", "Dead: B (werewolf)."]
    assert words.private(game.private(3))[::2] == ["Role: Seer.", "C is not a werewolf."]
