"""Easy, medium and hard, in Whot! and the guessing games."""

import pytest

from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.catalogue import BUILT_INS
from playhall_bots.games.whot.casual import NoviceBot, RegularBot
from playhall_engine.installed import find_game
from playhall_games.whot.models import Play
from tests.bots.games.test_baselines import choices
from tests.support.tables import whot

LEVELS = {
    "whot": ("novice", "regular", "dqn"),
    "rps": ("hunch", "tally", "ngram"),
    "oracle": ("hunch", "tally", "ngram"),
}


def least_win_rate(game, bots, games, options):
    match = Match(game, find_game(game).parse_rules(2, options), bots, games, seed=7)
    standings, classes = Standings(match), match.load()
    for number in range(games):
        standings.add(match.play(number, classes))
    return standings.report().bots[0].ci95[0]


@pytest.mark.slow
@pytest.mark.parametrize("game", LEVELS)
def test_each_level_beats_the_one_below(game):
    easy, medium, hard = LEVELS[game]
    options = find_game(game).presets[0].rules if game == "whot" else {"rounds": 100}
    for pair in ((medium, easy), (hard, medium)):
        assert least_win_rate(game, pair, 200 if game == "whot" else 24, options) > 0.5


@pytest.mark.parametrize("game", LEVELS)
def test_every_table_has_an_opponent_at_each_level(game):
    offers = [BUILT_INS[kind].offer for kind in LEVELS[game]]
    assert [offer.level for offer in offers] == ["easy", "medium", "hard"]
    assert not any(offer.objection(game, find_game(game).max_seats, {}) for offer in offers)


def test_a_yardstick_has_no_level():
    assert not any(
        BUILT_INS[kind].offer.level for kind in ("random", "streak", "aaronson", "mirror")
    )


def test_ngram_does_not_hoard_cards_where_the_market_never_ends():
    match = Match(
        "whot", find_game("whot").parse_rules(2, {"reshuffles": None}), ("ngram",) * 2, 4, 1
    )
    assert {match.play(number, match.load()).reason for number in range(4)} == {"check_up"}


def test_the_novice_never_overlooks_a_win_or_a_call():
    assert choices(NoviceBot(), whot("star-7", "star-3")) == {Play(card="star-7")}
    game = whot("star-7 cross-2", "star-3", calls="required")
    assert choices(NoviceBot(), game) == {Play(card="star-7", announce=True)}


@pytest.mark.parametrize(
    ("rival", "card"), [("star-3", "circle-2"), ("star-3 star-4 star-5", "circle-1")]
)
def test_the_regular_stops_a_player_who_is_nearly_out(rival, card):
    game = whot("circle-1 circle-2 star-1 star-8 cross-13", rival)
    assert choices(RegularBot(), game) == {Play(card=card)}


def test_a_level_holds_only_in_the_games_where_it_was_measured():
    ngram = BUILT_INS["ngram"].offer
    assert (ngram.level_in("rps"), ngram.level_in("whot")) == ("hard", None)
