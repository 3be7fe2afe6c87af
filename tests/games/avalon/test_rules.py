import pytest

from playhall_engine.installed import find_game
from playhall_games.avalon.models import (
    EVIL_ROLES,
    ROLE_HELP,
    Assassinate,
    Inspect,
    Inspection,
    Propose,
    Quest,
    Vote,
)
from playhall_games.avalon.narrator import AvalonNarrator
from playhall_protocol.base import Result
from playhall_protocol.errors import Refused
from tests.support.tables import TEN, Setup, avalon, put_to_vote, run_quest

SEVEN = "merlin servant servant servant assassin minion minion"
SHOT = "The shot at Merlin is yours."


def three_successes(game):
    for _ in range(3):
        run_quest(game)
    return game


@pytest.mark.parametrize(
    ("seats", "evil", "sizes", "fourth_needs"),
    [
        (5, 2, [2, 3, 2, 3, 3], 1),
        (6, 2, [2, 3, 4, 3, 4], 1),
        (7, 3, [2, 3, 3, 4, 4], 2),
        (8, 3, [3, 4, 4, 5, 5], 2),
        (9, 3, [3, 4, 4, 5, 5], 2),
        (10, 4, [3, 4, 4, 5, 5], 2),
    ],
)
def test_table_sizes(seats, evil, sizes, fourth_needs):
    game = Setup("avalon", seats, {}, bytes(32)).start()
    assert sum(role in EVIL_ROLES for role in game.roles) == evil
    assert game.table().team_sizes == sizes
    assert game.table().fails_needed == [1, 1, 1, fourth_needs, 1]


def test_what_each_role_sees():
    game = avalon(TEN)
    assert {game.roles[seat]: game.private(seat).sees for seat in range(10)} == {
        "merlin": [6, 7, 9],
        "percival": [0, 7],
        "servant": [],
        "assassin": [7, 8],
        "morgana": [6, 8],
        "mordred": [6, 7],
        "oberon": [],
    }
    assert avalon().private(4).sees == [3]


def test_a_team_comes_in_any_order_and_the_lead_moves_as_the_vote_is_shown():
    game = avalon()
    game.play(0, Propose(team=[4, 2]))
    for seat in (4, 1, 0, 3):
        assert game.play(seat, Vote(approve=seat != 1)) == []
    assert (game.table().team, game.table().waiting, game.leader) == ([2, 4], [2], 0)
    assert game.private(1).pending == Vote(approve=False)
    (voted,) = game.play(2, Vote(approve=False))
    assert (voted.approvals, game.leader) == ([True, False, False, True, True], 1)


def test_a_tie_rejects():
    game = avalon("merlin servant servant servant assassin minion")
    put_to_vote(game, [0, 1], ayes=3)
    assert (game.step, game.rejections, game.team) == ("propose", 1, [])


def test_five_rejections_in_a_row_win_for_evil():
    game = avalon()
    for _ in range(4):
        put_to_vote(game, [0, 1], ayes=2)
    run_quest(game)
    for _ in range(5):
        put_to_vote(game, [0, 1, 2], ayes=2)
    assert game.result == Result(winners=(3, 4), reason="rejections")


def test_good_is_prompted_on_a_quest_but_can_only_succeed():
    game = avalon()
    put_to_vote(game, [0, 3], ayes=3)
    assert game.table().waiting == [0, 3]
    assert (len(game.moves(0)), len(game.moves(3)), len(game.moves(1))) == (1, 2, 0)
    with pytest.raises(Refused, match="only play a success"):
        game.play(0, Quest(success=False))


def test_three_failed_quests_win_for_evil_and_show_the_roles():
    game = avalon()
    for _ in range(3):
        assert game.table().roles is None
        run_quest(game, 3)
    assert game.result == Result(winners=(3, 4), reason="quests_failed")
    assert game.table().roles == list(game.roles)
    assert game.private(3).quest_cards == [False] * 3


@pytest.mark.parametrize(("failing", "success"), [((4,), True), ((4, 5), False)])
def test_the_fourth_quest_of_a_large_table_needs_two_fails(failing, success):
    game = avalon(SEVEN)
    for fails in ((), (4,), (), failing):
        run_quest(game, *fails)
    assert (game.quests[3].fails, game.quests[3].success) == (len(failing), success)


@pytest.mark.parametrize(
    ("target", "winners", "reason"),
    [(0, (3, 4), "assassination"), (1, (0, 1, 2), "quests_won"), (4, (0, 1, 2), "quests_won")],
)
def test_the_shot(target, winners, reason):
    game = three_successes(avalon())
    game.play(3, Assassinate(target=target))
    assert game.result == Result(winners=winners, reason=reason)


@pytest.mark.parametrize(("options", "shooter"), [({}, 6), ({"shooter": "oberon"}, 9)])
def test_the_shot_gives_away_neither_the_shooter_nor_oberon(options, shooter):
    game = three_successes(avalon(TEN, **options))
    assert (game.table().waiting, game.to_move()) == ([], [shooter])
    assert {move.target for move in game.moves(shooter)} == set(range(10)) - {shooter}


def test_the_default_shooter_is_the_first_in_play():
    rules = find_game("avalon").parse_rules(
        7, {"roles": ["merlin", "oberon", "morgana", "mordred"]}
    )
    assert rules.shooter == "mordred"


def test_without_merlin_there_is_no_shot():
    game = three_successes(avalon("servant servant servant assassin minion"))
    assert game.result == Result(winners=(0, 1, 2), reason="quests_won")


def test_the_lady():
    game = avalon(TEN, lady=True)
    run_quest(game)
    assert (game.step, game.table().lady) == ("propose", 9)
    holders = [9]
    for failing, target in (((6,), 8), ((), 0), ((6, 7), 3)):
        run_quest(game, *failing)
        assert {move.target for move in game.moves(holders[-1])} == set(range(10)) - set(holders)
        game.play(holders[-1], Inspect(target=target))
        assert game.private(holders[-1]).inspected == [Inspection(seat=target, evil=target == 8)]
        assert game.table().lady == target
        holders.append(target)
    run_quest(game)
    assert game.step == "assassinate"


def test_the_lady_rests_once_a_side_has_three():
    game = avalon(lady=True)
    run_quest(game)
    run_quest(game)
    game.play(4, Inspect(target=0))
    run_quest(game)
    assert game.step == "assassinate"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"roles": ["merlin"]}, "needs a shooter"),
        ({"roles": ["merlin", "assassin", "merlin"]}, "twice"),
        ({"roles": ["assassin", "morgana", "oberon"]}, "3 evil roles"),
        ({"shooter": "oberon"}, "not among the roles"),
        ({"roles": ["assassin"], "shooter": "assassin"}, "without merlin"),
    ],
)
def test_impossible_rules_are_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        find_game("avalon").parse_rules(5, options)


@pytest.mark.parametrize(
    ("cast", "seat", "told"),
    [
        ("merlin percival servant assassin minion", 0, ["Evil: D and E."]),
        ("merlin percival servant assassin minion", 1, ["Merlin: A."]),
        ("merlin percival servant assassin morgana", 1, ["Merlin or Morgana: A and E."]),
        ("servant percival servant minion morgana", 1, ["Morgana: E."]),
        ("merlin servant servant mordred minion", 3, ["With you: E.", SHOT]),
        ("merlin servant servant mordred minion", 4, ["With you: D."]),
    ],
)
def test_a_role_card_says_what_the_seats_shown_are(cast, seat, told):
    game, role = avalon(cast), cast.split()[seat]
    lines = AvalonNarrator(game.rules, "ABCDE").private(game.private(seat))
    assert lines == [f"Role: {role.title()}.", ROLE_HELP[role], *told]
