"""Where `search` and its levels are offered, and where they are the default."""

import pytest

from playhall_bots.catalogue import BUILT_INS, listed_offer, load_bot
from playhall_clients.terminal.setup.bots import default_bot
from playhall_engine.installed import find_game, installed
from tests.support import bluff

KINDS = ("glance", "ponder", "search")


@pytest.fixture(autouse=True)
def plug_ins(monkeypatch):
    for game in (bluff.GAME, bluff.OPEN_GAME):
        monkeypatch.setitem(installed().games, game.name, game)


def default_and_stand_in(name):
    game = find_game(name)
    seats = game.offer.usual_seats
    rules = game.parse_rules(seats).model_dump()
    offers = list(map(listed_offer, BUILT_INS.values()))
    suited = [offer for offer in offers if not offer.objection(name, seats, rules)]
    return default_bot(offers, game.offer, seats, rules).kind, suited[-1].kind


def test_a_plug_in_gets_three_levels():
    levels = [load_bot(kind).offer.level_in("bluff") for kind in KINDS]
    assert levels == ["easy", "medium", "hard"]
    assert default_and_stand_in("bluff") == ("glance", "search")


def test_without_fill_in_it_refuses_and_random_plays():
    assert "does not define fill_in" in load_bot("search").offer.objection("open_bluff", 3, {})
    assert default_and_stand_in("open_bluff") == ("random", "random")


@pytest.mark.parametrize("game", ["whot", "avalon", "werewolf", "rps", "oracle"])
def test_a_built_in_game_keeps_its_own_bots(game):
    offer = load_bot("search").offer
    assert game in offer.games
    assert offer.level_in(game) is None
    assert not set(KINDS) & set(default_and_stand_in(game))
