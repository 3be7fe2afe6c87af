"""The chances that `elder` works out, in positions where they can be worked out by hand."""

import pytest

from playhall_bots.games.werewolf.elder.belief import belief_from
from playhall_bots.games.werewolf.elder.endgame import Endgame, Setting
from playhall_bots.games.werewolf.elder.evidence import evidence_from, facts_of
from tests.support.villages import first_day

NO_POWERS = "werewolf villager villager villager villager"


def chances(table, tie_by_lot):
    """The village's chance after each vote of seat 1, a villager, when nothing has been said."""
    turn = table.turn(1)
    facts = facts_of(turn.rules, turn.seats, turn.history, turn.table.shown)
    public = belief_from(evidence_from(facts, (), ()), reads_votes=False)
    endgame = Endgame(public, Setting(tuple(table.game.alive), (), True, tie_by_lot))
    found = endgame.after_votes(1, public.given_good(1), {})
    return [found[seat] for seat in table.game.alive if seat != 1]


@pytest.mark.parametrize(("tie_by_lot", "chance"), [(True, 1 / 3), (False, 1 / 4)])
def test_three_who_know_nothing_catch_the_werewolf_by_chance(tie_by_lot, chance):
    table = first_day(NO_POWERS)
    table.finish({1: 4})
    table.finish({0: 3})
    assert chances(table, tie_by_lot) == pytest.approx([chance] * 2, abs=1e-4)


def test_five_who_know_nothing_have_two_tries():
    assert chances(first_day(NO_POWERS), True) == pytest.approx([1 / 5 + 4 / 15] * 4, abs=1e-4)
