"""What the narrators call out, and how they explain the end of a knockout's deal."""

import pytest

from playhall_engine.installed import find_game
from playhall_games.whot.engine import MAX_MOVES
from playhall_games.whot.models import DealEnded, Draw, Passed, Play, WhotRules
from playhall_games.whot.narrator import WhotNarrator

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


def told(narrator, events):
    """Each event's sentence and call."""
    return [(text := narrator.event(e), narrator.call_out(e, text)) for e in events]


def after(move, hand, market=("star-1", "star-3", "star-4"), **rules):
    """What is told of Ada's first move in a game of Whot!."""
    game = find_game("whot")
    deal = {"hands": [hand, ["star-2"], ["cross-13"]], "top": "circle-7", "market": market}
    engine = game.start(3, game.parse_rules(3, rules), deal={**deal, "turn": 0})
    engine.play(0, move)
    return told(WhotNarrator(engine.rules, NAMES), engine.events)[1:]


@pytest.mark.parametrize(
    ("move", "call"),
    [
        (Play(card="circle-1"), "Ada plays circle 1: hold on!"),
        (Play(card="circle-2"), "Pick two, Bo!"),
        (Play(card="circle-14"), "General market! Everyone but Ada draws one."),
        (Play(card="whot-20", request="circle"), "Ada: I need circle!"),
        (Play(card="circle-3"), ""),
    ],
)
def test_whot_calls_out_only_the_special_cards(move, call):
    assert after(move, [move.card, "cross-3", "cross-7"])[0][1] == call


def test_a_knockouts_deal_says_that_the_market_ran_out():
    assert after(Draw(), ["cross-3"], market=["star-1"], knockout=True)[1] == (
        "Tender! The market ran out. The hands count: Ada 5, Bo 4, Cy 13. Cy is out.",
        "Tender! The market ran out. Cy is out.",
    )


def test_a_knockouts_deal_that_is_checked_up_is_no_tender():
    _, ended, _ = after(Play(card="circle-3"), ["circle-3"], knockout=True)
    assert ended == ("The hands count: Bo 4, Cy 13. Cy is out.", "Cy is out.")


def test_a_knockouts_deal_says_that_it_went_on_too_long():
    ended = DealEnded(hands=[["cross-3"], ["cross-7"]], totals=[3, 7], out=1)
    events = [*[Passed(seat=0)] * MAX_MOVES, ended]
    calls = told(WhotNarrator(WhotRules(knockout=True), NAMES), events)
    assert calls[-1][1] == "Tender! The deal went on too long. Bo is out."


def test_avalon_says_who_must_do_what():
    game = find_game("avalon")
    roles = ["merlin", "assassin", "minion", "servant", "servant"]
    engine = game.start(5, game.parse_rules(5, {}), deal={"roles": roles, "leader": 1})
    narrator = game.narrator(engine.rules, NAMES)
    assert narrator.phase_call(engine.table()) == "Bo picks 2 for quest 1."
    engine.play(1, engine.moves(1)[0])
    assert narrator.phase_call(engine.table()) == "Everyone, vote."
    assert told(narrator, engine.events)[0][1] == "Bo proposes Ada and Bo."
