"""The stream and the deals, against a second implementation of what docs/records.md says."""

import hashlib
from collections import Counter
from itertools import count

import pytest

from playhall_engine.stream import Stream
from playhall_games.whot.models import Draw
from tests.support.tables import Setup

SEEDS = [hashlib.sha256(str(number).encode()).digest() for number in range(3000)]
LONG, SHORT = [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14], [1, 2, 3, 5, 7, 10, 11, 13, 14]
SUITS = {"circle": LONG, "triangle": LONG, "cross": SHORT, "square": SHORT, "star": LONG[:7]}
CARDS = [f"{shape}-{number}" for shape in SUITS for number in SUITS[shape]] + ["whot-20"] * 5


def words(seed):
    for counter in count():
        block = hashlib.sha256(seed + counter.to_bytes(8, "big")).digest()
        yield from (int.from_bytes(block[at : at + 4], "big") for at in range(0, 32, 4))


def below(stream, bound):
    return next(word for word in stream if word < 2**32 // bound * bound) % bound


def shuffled(stream, items):
    items = list(items)
    for i in reversed(range(1, len(items))):
        j = below(stream, i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def assert_uniform(counts: Counter, cells: int) -> None:
    """Chi-squared, within five standard deviations of its mean."""
    expected = counts.total() / cells
    statistic = sum((seen - expected) ** 2 / expected for seen in counts.values())
    assert len(counts) == cells
    assert statistic < cells - 1 + 5 * (2 * (cells - 1)) ** 0.5


@pytest.mark.parametrize("bound", [1, 6, 54, 2**31 + 1])  # the last rejects half of all words
def test_the_stream(bound):
    stream, reference = Stream(SEEDS[0]), words(SEEDS[0])
    assert [stream.below(bound) for _ in range(40)] == [below(reference, bound) for _ in range(40)]


def test_the_documented_example():
    stream = Stream(bytes(32))
    assert [stream.below(2**32) for _ in range(2)] == [0x2C34CE1D, 0xF23B838C]
    game = Setup("whot", 2, {"hand_size": 3}, bytes(32)).start()
    assert (game.table().top, game.hands[0], game.turn) == (
        "triangle-7",
        ["circle-11", "triangle-10", "triangle-5"],
        1,
    )


@pytest.mark.parametrize("seed", SEEDS[:5], ids=range(5))
def test_a_whot_deal_and_its_reshuffle(seed):
    stream = words(seed)
    cards = shuffled(stream, CARDS)
    top = next(card for card in cards if card.split("-")[1] != "20")
    cards.remove(top)
    cards = shuffled(stream, cards)
    game = Setup("whot", 3, {"specials": [], "reshuffles": 1}, seed).start()
    assert (game.pile, game.hands) == ([top], [cards[:6], cards[6:12], cards[12:18]])
    assert (game.market, game.turn) == (cards[18:], below(stream, 3))

    pile = [top]
    while game.reshuffles_left:
        move = game.moves(game.turn)[0] if len(pile) < 5 else Draw()
        pile += [] if move == Draw() else [move.card]
        game.play(game.turn, move)
    assert game.market == shuffled(stream, pile[:-1])


@pytest.mark.parametrize("seed", SEEDS[:5], ids=range(5))
def test_an_avalon_deal(seed):
    stream = words(seed)
    roles = shuffled(stream, ["assassin", "merlin", "minion", "servant", "servant"])
    game = Setup("avalon", 5, {}, seed).start()
    assert (list(game.roles), game.leader) == (roles, below(stream, 5))


def test_every_card_is_as_likely_in_every_place():
    places = Counter()
    for seed in SEEDS:
        cards = list(range(54))
        Stream(seed).shuffle(cards)
        places.update(enumerate(cards))
    assert_uniform(places, 54 * 54)


def test_the_specials_ahead_of_the_call_card_do_not_all_go_to_the_first_seat():
    specials = Counter()
    for seed in SEEDS:
        for seat, hand in enumerate(Setup("whot", 2, {}, seed).start().hands):
            specials[seat] += sum(int(card.split("-")[1]) in (1, 2, 5, 8, 14, 20) for card in hand)
    assert_uniform(specials, 2)


def test_no_seat_is_dealt_better_cards_or_roles():
    whots, merlins = Counter(), Counter()
    for seed in SEEDS[:1000]:
        hands = Setup("whot", 4, {}, seed).start().hands
        whots.update({seat: hand.count("whot-20") for seat, hand in enumerate(hands)})
        game = Setup("avalon", 5, {}, seed).start()
        merlins[game.roles.index("merlin"), game.leader] += 1
    assert_uniform(whots, 4)
    assert_uniform(merlins, 25)
