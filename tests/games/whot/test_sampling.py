"""A sample of Whot! keeps to what a seat knows from reshuffles."""

import random
from collections import Counter

import pytest

from playhall_engine.turn import turn_at
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import PACK, WHOT
from tests.games.whot.test_rules import play
from tests.support.tables import Setup, random_move, whot


def sample(game, seat, rng):
    drawn = WHOT_GAME.sample(turn_at(game, seat, rng))
    cards = [*drawn.pile, *drawn.market, *(card for hand in drawn.hands for card in hand)]
    assert Counter(cards) == Counter(PACK)
    assert (drawn.table(), drawn.hands[seat]) == (game.table(), game.hands[seat])
    assert drawn.moves_made == game.moves_made
    return drawn


@pytest.mark.parametrize("seed", range(12))
def test_reshuffled_cards_stay_apart_from_those_held_before(seed):
    rng, seats = random.Random(seed), 4 + seed % 3
    options = {"reshuffles": None, "hand_size": 5, "double_decking": seed % 2 == 0}
    game = Setup("whot", seats, options, rng.randbytes(32)).start()
    old_pile, spent_a_whot = set(PACK), set()
    while not game.result and game.moves_made < 200:
        drawn = sample(game, rng.randrange(seats), rng)
        assert set(drawn.market) <= old_pile
        for seat, (real, guessed) in enumerate(zip(game.hands, drawn.hands, strict=True)):
            # Nobody can tell an old Whot from a reshuffled one. Any other card shows its age.
            if seat not in spent_a_whot and WHOT not in real + guessed:
                assert len(old_pile.intersection(real)) == len(old_pile.intersection(guessed))
        pile = game.pile.copy()
        for event in game.play(*random_move(game, rng)):
            if event.type == "played" and event.card == WHOT:
                spent_a_whot.add(event.seat)
            elif event.type == "reshuffled":
                old_pile, spent_a_whot = set(pile) - {game.pile[-1]} | {WHOT}, set()


def test_a_fixed_opening_that_left_cards_out_is_sampled_after_a_reshuffle():
    game = whot(
        "circle-3 circle-4 star-3", "circle-10 star-4 star-7", market="cross-7", reshuffles=1
    )
    play(game, "circle-3", "circle-10", "draw")
    rng = random.Random(0)
    held = {card for _ in range(200) for card in sample(game, 0, rng).hands[1]}
    assert held.isdisjoint({"circle-7", "circle-3"}) and len(held) > 40


@pytest.mark.parametrize("seed", range(12))
def test_any_fixed_opening_can_be_sampled_to_the_end(seed):
    rng, cards = random.Random(seed), list(PACK[:-5])
    rng.shuffle(cards)
    top, cards = cards[0], rng.sample([*cards[1:], *[WHOT] * 5], 53)
    hands = [" ".join(cards[start : start + 6]) for start in (0, 6, 12)]
    market = cards[18 : 18 + rng.choice([0, 1, 4, 33, 34])]
    game = whot(*hands, top=top, market=" ".join(market), reshuffles=None)
    while not game.result and game.moves_made < 120:
        sample(game, rng.randrange(3), rng)
        game.play(*random_move(game, rng))
