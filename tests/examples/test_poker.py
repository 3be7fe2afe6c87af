"""The poker example: its hands, its betting and its pots."""

import random
from collections import Counter
from itertools import combinations

import pytest

from playhall.testing import check_game
from tests.support.plugins import example

POKER = example("poker").POKER
cards, models = example("poker.cards"), example("poker.models")
share_pots = example("poker.engine").share_pots
FOLD, CHECK, CALL, ALL_IN = models.Fold(), models.Check(), models.Call(), models.AllIn()


def dealt(*stacks, hands=1):
    """A first hand with these stacks, dealt by seat 0."""
    game = POKER.start(len(stacks), POKER.parse_rules(len(stacks), {"hands": hands}))
    for player, chips in zip(game.players, stacks, strict=True):
        player.chips = chips
    game.hand, game.dealer = 0, len(stacks) - 1
    game.deal()
    return game


def play(game, *moves):
    for move in moves:
        game.play(game.turn, models.Bet(total=move) if isinstance(move, int) else move)


@pytest.mark.slow
def test_it_conforms():
    check_game(POKER)


def test_it_conforms_at_three_seats():
    check_game(POKER, seats=3, rules={"hands": 2}, games=2)


def test_hands_rank_in_order():
    hands = [
        "7♣ 5♦ 4♥ 3♠ 2♣",
        "A♣ K♦ Q♥ J♠ 9♣",
        "2♣ 2♦ 5♥ 4♠ 3♣",
        "2♣ 2♦ A♥ 4♠ 3♣",
        "K♣ K♦ Q♥ Q♠ 3♣ 3♦ 2♠",
        "K♣ K♦ Q♥ Q♠ 3♣ 3♦ 4♠",
        "2♣ 2♦ 2♥ 4♠ 3♣",
        "A♣ 2♦ 3♥ 4♠ 5♣",
        "6♣ 2♦ 3♥ 4♠ 5♣",
        "A♣ K♦ Q♥ J♠ 10♣",
        "7♣ 5♣ 4♣ 3♣ 2♣ 6♦",
        "3♣ 3♦ 3♥ 2♠ 2♣ 2♦ A♠",
        "3♣ 3♦ 3♥ A♠ A♣",
        "2♣ 2♦ 2♥ 2♠ 3♣",
        "A♣ 2♣ 3♣ 4♣ 5♣",
    ]
    strengths = [cards.strength(hand.split()) for hand in hands]
    assert strengths == sorted(set(strengths))


def test_seven_cards_rank_as_their_best_five():
    rng, kinds = random.Random(0), Counter()
    for _ in range(400):
        seven = rng.sample(list(cards.DECK)[-rng.choice([20, 28, 52]) :], 7)
        assert cards.strength(seven) == max(cards.strength(five) for five in combinations(seven, 5))
        kinds[cards.strength(seven)[0]] += 1
    assert len(kinds) == len(cards.KINDS)


@pytest.mark.parametrize(
    ("stakes", "hands", "won"),
    [
        ([10, 30, 30], {0: (3,), 1: (2,), 2: (1,)}, [30, 40, 0]),
        ([10, 30, 30, 20], {0: (3,), 1: (3,), 2: (1,)}, [20, 70, 0, 0]),
        ([2, 2, 1], {1: (1,), 0: (1,)}, [2, 3, 0]),
    ],
)
def test_a_hand_wins_only_the_pots_that_it_paid_into(stakes, hands, won):
    assert share_pots(stakes, hands) == won


def test_of_two_the_dealer_moves_first_and_then_last():
    game = dealt(50, 50)
    assert game.moves(0) == [FOLD, CALL, models.Bet(total=4), models.Bet(total=6), ALL_IN]
    play(game, CALL)
    assert game.moves(1)[0] == CHECK
    play(game, CHECK)
    assert (len(game.board), game.to_move()) == (3, [1])


def test_a_bet_that_nobody_calls_goes_back_and_shows_no_cards():
    game = dealt(50, 50)
    play(game, ALL_IN, FOLD)
    assert (game.events[-1].won, game.events[-1].shown) == ([4, 0], [[], []])
    assert game.result.scores == (2, -2)


def test_a_short_all_in_does_not_reopen_the_betting():
    game = dealt(50, 8, 50)
    play(game, 7, ALL_IN)
    assert ALL_IN in game.moves(2)
    play(game, CALL)
    assert game.moves(0) == [FOLD, CALL]


def test_a_short_big_blind_is_called_in_full_only_by_those_who_can_still_bet():
    game = dealt(50, 50, 1)
    play(game, CALL)
    assert game.players[0].bet == 2
    assert dealt(50, 1).result


def test_no_chip_is_made_or_lost():
    rng = random.Random(1)
    for _ in range(100):
        seats = rng.randint(2, 6)
        game = POKER.start(seats, seed=rng.randbytes(32))
        while not game.result:
            assert sum(one.chips + one.staked for one in game.players) == 50 * seats
            play(game, rng.choice(game.moves(game.turn)))
        assert sum(game.result.scores) == 0


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("A♣ K♦ Q♥ J♠ 9♣", "ace high"),
        ("K♣ K♦ 5♥ 4♠ 3♣", "a pair of kings"),
        ("6♣ 6♦ J♥ J♠ 3♣", "two pair, jacks and sixes"),
        ("A♣ 2♦ 3♥ 4♠ 5♣", "a straight to the five"),
        ("3♣ 3♦ 3♥ A♠ A♣", "a full house, threes and aces"),
    ],
)
def test_a_hand_is_named_by_its_ranks(hand, name):
    assert cards.hand_name(hand.split()) == name


def told(game):
    narrator = POKER.narrator(game.rules, ["Ada", "Bo"])
    return narrator, list(map(narrator.event, game.events))


def test_buttons_and_the_log_name_a_bet_alike():
    game = dealt(50, 50)
    for moves, label, sentence in [
        ([CALL], "Raise to 4", "Ada paid 1 to call."),
        ([CHECK, CHECK], "Bet 4", "Bo checked."),
        ([2], "Raise to 4", "Ada bet 2."),
    ]:
        play(game, *moves)
        narrator, sentences = told(game)
        assert (narrator.move(models.Bet(total=4)), sentences[-1]) == (label, sentence)


def test_a_showdown_names_the_winner_first_and_the_chips_that_go_back():
    game = dealt(50, 10)
    game.cards, game.deck = [["7♠", "2♣"], ["K♣", "K♦"]], ["3♦", "4♦", "9♥", "J♠", "Q♥"]
    play(game, ALL_IN, CALL)
    narrator, sentences = told(game)

    call = "Bo won 20 with a pair of kings. Ada took back 40 that nobody called."
    assert narrator.call_out(game.events[-1], sentences[-1]) == call
    assert sentences[-1].startswith(f"{call} Ada showed 7♠ 2♣ for queen high.")
    rows = narrator.event_layout(game.events[-1])
    assert [row.label for row in rows] == ["Shared in hand 1", "Bo", "Ada"]
    ending = narrator.ending(game.result, game.table())
    assert ending == "Ada ended with 40 chips. Scores are chips won or lost."
