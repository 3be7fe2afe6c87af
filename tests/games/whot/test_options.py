"""Double decking, semi last card, the presets, and what the table is told."""

import random
from statistics import fmean, median

import pytest

from playhall.testing import check_game
from playhall_bots.arena.game import play_game
from playhall_bots.games.whot.streak import StreakBot
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.engine import MAX_MOVES
from playhall_games.whot.models import DealEnded, Draw, Drew, Pass, Play, Played, WhotRules
from playhall_games.whot.narrator import WhotNarrator
from playhall_protocol.errors import Refused
from tests.games.whot.test_rules import SPARE, play, playable
from tests.support.tables import whot

NAMES = ["Ada", "Bo"]


def told(game) -> list[str]:
    narrator = WhotNarrator(game.rules, NAMES)
    return [narrator.event(event) for event in game.events]


def test_a_plain_card_may_be_followed_by_its_number_until_a_pass():
    game = whot(
        "circle-3 star-3 cross-3 circle-4 whot-20",
        "triangle-3",
        market="cross-7",
        double_decking=True,
    )
    assert "decking" not in game.plain_table() and Pass() not in game.moves(0)
    play(game, "circle-3")
    assert game.moves(0) == [Play(card="star-3"), Play(card="cross-3"), Pass()]
    assert (game.table().decking, game.mild_move(0)) == (3, Pass())
    play(game, "star-3")
    assert [event.type for event in game.play(0, Pass())] == ["passed"]
    assert (game.turn, game.shape, game.mild_move(1)) == (1, "star", Draw())
    assert "decking" not in game.table().model_dump()
    assert told(game)[1:] == ["Ada plays circle 3.", "Ada adds star 3.", "Ada ends the turn."]


def test_the_table_does_not_show_whether_another_card_could_follow():
    games = [
        whot(f"circle-3 {card} star-4", "star-7", double_decking=True)
        for card in ("star-3", "star-5")
    ]
    for game in games:
        play(game, "circle-3")
    assert games[0].table() == games[1].table() and games[0].events == games[1].events
    assert games[1].moves(0) == [Pass()]


@pytest.mark.parametrize(("specials", "turn"), [([2], 1), ([], 0)])
def test_only_a_plain_card_starts_double_decking(specials, turn):
    game = whot(f"circle-2 star-2 {SPARE}", "star-7", double_decking=True, specials=specials)
    play(game, "circle-2")
    assert game.turn == turn


def test_a_hand_may_be_emptied_by_double_decking_with_its_calls():
    game = whot(
        "circle-3 star-3 cross-3",
        "star-7",
        market="cross-7",
        double_decking=True,
        semi_last_card=True,
    )
    assert play(game, "circle-3") == ["played", "semi_last_card"]
    assert play(game, "star-3") == ["played", "last_card"]
    play(game, "cross-3")
    assert (game.result.reason, game.table().decking) == ("check_up", None)


def test_a_pass_counts_towards_the_move_limit():
    game = whot(f"circle-3 {SPARE}", "star-7", double_decking=True)
    game.moves_made = MAX_MOVES - 2
    play(game, "circle-3")
    game.play(0, Pass())
    assert game.result.reason == "count"


def test_semi_last_card_is_called_as_calls_says():
    hands, rules = (
        ("circle-4 star-4 star-5", "star-3"),
        {"semi_last_card": True, "calls": "required"},
    )
    assert play(whot(*hands), "circle-4") == ["played"]
    called, missed = whot(*hands, **rules), whot(*hands, **rules)
    called.play(0, Play(card="circle-4", announce=True))
    assert told(called)[-1] == "Ada: semi last card!"
    play(missed, "circle-4")
    assert missed.events[-1] == Drew(seat=0, count=2, cause="missed_call")


def test_the_new_options_conform():
    rules = {"double_decking": True, "semi_last_card": True, "calls": "required", "hand_size": 3}
    check_game(WHOT_GAME, seats=3, rules=rules | {"reshuffles": 1}, games=2)


@pytest.mark.parametrize(
    ("before", "options", "move", "reason"),
    [
        ([], {}, Pass(), "pass only to stop double decking: play a card, or go to market"),
        (
            [],
            {},
            Play(card="star-4"),
            "star 4 is neither a circle nor a 7",
        ),
        ([], {}, Play(card="circle-3", announce=True), "last card is called for you"),
        (["circle-3"], {"double_decking": True}, Draw(), "add another 3, or pass"),
        (["circle-3"], {"double_decking": True}, Play(card="circle-2"), "add another 3, or pass"),
        (["circle-2"], {}, Play(card="circle-4"), "you owe 2 cards, and only a 2 can defend"),
        (["circle-2"], {"defence": "none"}, Play(card="circle-4"), "no card can defend"),
    ],
)
def test_a_refusal_says_what_to_do(before, options, move, reason):
    game = whot("circle-2 circle-3 star-4", "circle-4 star-5", **options)
    for card in before:
        play(game, card)
    with pytest.raises(Refused, match=reason):
        game.play(game.turn, move)


@pytest.mark.parametrize(("finish", "words"), [("wins", "check up!"), ("draws", "pick two!")])
def test_a_card_that_checks_up_announces_no_pick(finish, words):
    game = whot("circle-1 circle-2", "star-3", finish_on_special=finish)
    play(game, "circle-1", "circle-2")
    assert f"Ada plays circle 2: {words}" in told(game)


def test_a_defence_that_cancels_announces_no_pick():
    game = whot(f"circle-2 {SPARE}", "star-2 star-5 star-7", defence="cancel")
    play(game, "circle-2", "star-2")
    assert told(game)[-1] == "Bo plays star 2 and cancels the pick."
    assert playable(game) == {"star-3", "star-4"}


def test_events_that_need_reading_stay_longer():
    pace = WhotNarrator(WhotRules(), NAMES).pace
    events = [
        Drew(seat=0, count=1, cause="general_market"),
        Played(seat=0, card="star-3"),
        Played(seat=0, card="star-2"),
        DealEnded(hands=[[], ["star-3"]], totals=[0, 6], out=1),
    ]
    assert list(map(pace, events)) == [0.4, 1, 1.6, 6]


def test_a_nearly_empty_market_is_warned_of_but_no_preset_is():
    (warning,) = WhotNarrator(WhotRules(hand_size=8), NAMES * 3).warnings()
    assert "only 5 cards" in warning
    for preset in WHOT_GAME.offer.presets:
        rules = WhotRules.model_validate(preset.rules)
        assert not WhotNarrator(rules, ["Ada"] * preset.max_seats).warnings()


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_first_preset_soon_ends_in_a_check_up(seats):
    preset = next(one for one in WHOT_GAME.offer.presets if one.min_seats <= seats <= one.max_seats)
    rules, rng = WHOT_GAME.parse_rules(seats, preset.rules), random.Random(seats)
    bots = [StreakBot()] * seats
    games = [play_game("whot", rules, bots, rng.randbytes(32), [rng] * seats) for _ in range(60)]
    assert fmean(game.result.reason == "check_up" for game in games) >= 0.8
    assert median(len(game.moves) for game in games) <= 90
    assert fmean(len(game.moves) > 250 for game in games) <= 0.05
