import pytest

from playhall_engine.installed import find_game
from playhall_games.whot.engine import MAX_MOVES, Whot
from playhall_games.whot.models import NUMBER_OF, PACK, SHAPES, VALUE_OF, WHOT, Draw, Play
from playhall_protocol.base import Result
from playhall_protocol.errors import Refused
from tests.support.tables import Setup, whot

SPARE = "star-3 star-4"  # keeps a hand from running out


def play(game: Whot, *moves: str) -> list[str]:
    """Make moves such as "draw", "circle-2" or "whot-20 star". Gives the last one's event types."""
    for move in moves:
        card, *request = move.split()
        made = Draw() if card == "draw" else Play(card=card, request=next(iter(request), None))
        events = game.play(game.turn, made)
    return [event.type for event in events]


def playable(game: Whot) -> set[str]:
    return {move.card for move in game.moves(game.turn) if isinstance(move, Play)}


def test_the_pack():
    assert (len(PACK), sum(VALUE_OF[card] for card in PACK)) == (54, 472)


@pytest.mark.parametrize("specials", [[], [1, 2, 5, 8, 14]])
@pytest.mark.parametrize(("seats", "hand_size"), [(2, 3), (6, 8)])
def test_every_opening_is_a_plain_card(specials, seats, hand_size):
    options = {"specials": specials, "hand_size": hand_size}
    tables = [Setup("whot", seats, options, bytes([n]) * 32).start().table() for n in range(100)]
    assert {NUMBER_OF[table.top] for table in tables}.isdisjoint([20, *specials])
    assert {table.turn for table in tables} == set(range(seats))
    assert all(table.hands == [hand_size] * seats and not table.owed for table in tables)


def test_follow_shape_or_number_or_play_a_whot():
    game = whot("circle-3 star-7 star-4 whot-20 whot-20", "triangle-3")
    assert playable(game) == {"circle-3", "star-7", WHOT}
    assert len(game.moves(0)) == 2 + len(SHAPES) + 1


def test_going_to_market_is_always_allowed_and_ends_the_turn():
    game = whot("circle-3", "triangle-3")
    play(game, "draw")
    assert (game.hands[0], game.turn) == (["circle-3", "square-3"], 1)


def test_a_request_is_followed_by_that_shape_or_a_whot():
    game = whot(f"whot-20 {SPARE}", "triangle-3 circle-3 whot-20")
    play(game, "whot-20 triangle")
    assert playable(game) == {"triangle-3", WHOT}


def test_a_whot_needs_one_of_the_five_shapes_even_as_the_last_card():
    with pytest.raises(Refused, match="must come with a request"):
        play(whot("whot-20", "star-3"), "whot-20")
    with pytest.raises(Refused, match="request"):
        find_game("whot").parse_move({"type": "play", "card": WHOT, "request": "whot"})


@pytest.mark.parametrize(
    ("card", "seats", "options", "turn"),
    [
        ("circle-1", 3, {}, 0),
        ("circle-8", 3, {}, 2),
        ("circle-8", 2, {}, 0),
        ("circle-14", 3, {}, 0),
        ("circle-14", 3, {"market_continues": False}, 1),
        ("circle-1", 3, {"specials": [2]}, 1),
        ("circle-8", 3, {"specials": []}, 1),
        ("star-8", 4, {}, 2),
        ("star-8", 4, {"star_skips_two": True}, 3),
        ("star-8", 3, {"star_skips_two": True}, 0),
        ("star-8", 2, {"star_skips_two": True}, 0),
        ("circle-8", 4, {"star_skips_two": True}, 2),
    ],
)
def test_who_moves_next(card, seats, options, turn):
    others = ["triangle-3", "triangle-4", "triangle-7"][: seats - 1]
    game = whot(f"{card} {SPARE}", *others, top=card.split("-")[0] + "-7", **options)
    play(game, card)
    assert game.turn == turn


def test_general_market_deals_in_turn_order():
    game = whot("triangle-3", f"circle-14 {SPARE}", "triangle-4")
    play(game, "draw", "circle-14")
    assert (game.hands[2][-1], game.hands[0][-1]) == ("square-7", "square-10")


@pytest.mark.parametrize(("number", "debt"), [(2, 2), (5, 3)])
@pytest.mark.parametrize(("defence", "times"), [("stack", 2), ("pass", 1), ("cancel", 0)])
def test_defending_moves_the_debt_with_the_turn(number, debt, defence, times):
    defender = "triangle-2 triangle-5 circle-3 whot-20"
    game = whot(f"circle-{number} {SPARE}", defender, "triangle-4", defence=defence)
    play(game, f"circle-{number}")
    assert (game.owed, playable(game)) == (debt, {f"triangle-{number}"})
    play(game, f"triangle-{number}")
    assert (game.owed, game.turn) == (debt * times, 2)
    play(game, "draw")
    assert (len(game.hands[2]), game.owed, game.turn) == (1 + (debt * times or 1), 0, 0)


def test_a_whot_can_block_where_nothing_else_defends():
    hands = (f"circle-2 {SPARE}", "triangle-2 whot-20")
    strict, blocking = whot(*hands, defence="none"), whot(*hands, defence="none", whot_blocks=True)
    play(strict, "circle-2")
    assert playable(strict) == set()
    play(blocking, "circle-2", "whot-20 star")
    assert (blocking.owed, blocking.shape, blocking.turn) == (0, "star", 0)


def test_checking_up_comes_before_the_cards_effect():
    game = whot("circle-14", "star-3")
    assert play(game, "circle-14") == ["played", "deal_ended"]
    assert game.result == Result(winners=(0,), reason="check_up")
    assert (game.table().shown_hands, game.table().turn) == ([[], ["star-3"]], None)


@pytest.mark.parametrize(("card", "allowed"), [("circle-2", 0), (WHOT, 0), ("circle-3", 1)])
def test_a_special_can_be_refused_as_the_last_card(card, allowed):
    assert len(playable(whot(card, "star-3", finish_on_special="refused"))) == allowed


def test_finishing_on_a_special_can_draw_after_its_effect():
    game = whot("circle-14", "star-3", finish_on_special="draws")
    play(game, "circle-14")
    assert (game.hands, game.result) == ([["square-7"], ["star-3", "square-3"]], None)


def test_last_card_is_called_for_you_unless_required():
    hands = ("circle-14 star-4", "star-3")
    assert "last_card" in play(whot(*hands), "circle-14")
    called, missed = whot(*hands, calls="required"), whot(*hands, calls="required")
    assert called.play(0, Play(card="circle-14", announce=True))[1].type == "last_card"
    play(missed, "circle-14")
    assert missed.hands == [["star-4", "square-3", "square-7"], ["star-3", "square-10"]]


def test_the_last_card_of_the_market_ends_in_a_count_and_ties_share():
    game = whot("circle-3", "star-3", "star-4", market="square-3")
    game.play(0, game.mild_move(0))
    assert game.result == Result(winners=(0, 1), reason="count")


def test_a_count_stops_a_pick_and_the_debt_lapses():
    game = whot(f"circle-5 {SPARE}", "triangle-3", market="square-3")
    play(game, "circle-5", "draw")
    assert (game.table().hands, game.owed, game.result.winners) == ([2, 2], 0, (1,))


@pytest.mark.parametrize(("reshuffles", "left"), [(1, 0), (None, None)])
def test_the_market_refills_in_the_middle_of_a_pick(reshuffles, left):
    game = whot(f"circle-5 {SPARE}", "triangle-3", market="square-3", reshuffles=reshuffles)
    assert "reshuffled" in play(game, "circle-5", "draw")
    table = game.table()
    assert (table.hands, table.top, table.reshuffles_left) == ([2, 4], "circle-5", left)


def test_with_nothing_to_reshuffle_the_hands_are_counted():
    game = Setup("whot", 6, {"hand_size": 8, "reshuffles": None}, bytes(32)).start()
    play(game, *["draw"] * 5)
    assert game.result.reason == "count"


def test_the_move_cap_ends_an_endless_game():
    game = Setup("whot", 2, {"reshuffles": None, "specials": []}, bytes(32)).start()
    moves = 0
    while game.result is None:
        game.play(game.turn, game.moves(game.turn)[0 if len(game.hands[game.turn]) > 9 else -1])
        moves += 1
    assert (moves, game.result.reason) == (MAX_MOVES, "count")


def test_knockout_deals_afresh_without_the_highest_count():
    game = whot("whot-20", "star-7", "circle-13", knockout=True, specials=[])
    assert play(game, "whot-20 star") == ["played", "deal_ended", "dealt"]
    table = game.table()
    assert (table.out, table.hands, game.result) == ([1], [6, 0, 6], None)
    assert table.top.startswith(table.shape)  # the request went with its deal
    turns = []
    while game.result is None:
        turns.append(game.turn)
        play(game, "draw")
    assert turns[:4] in ([0, 2, 0, 2], [2, 0, 2, 0])
    assert (game.result.reason, len(game.result.winners)) == ("knockout", 1)


def test_a_knockout_tie_goes_to_more_cards_and_then_by_lot():
    game = whot("circle-3", "star-7", "triangle-4 triangle-10", knockout=True)
    play(game, "circle-3")
    assert game.out == [2]
    hands = [["circle-3"], ["star-7"], ["cross-14"]]
    deal = {"hands": hands, "top": "circle-7", "market": [], "turn": 0}
    games = [Setup("whot", 3, {"knockout": True}, bytes([n]) * 32).start(deal) for n in range(20)]
    for game in games:
        play(game, "circle-3")
    assert {game.out[0] for game in games} == {1, 2}


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (7, {}, "2 to 6 seats"),
        (2, {"hand_size": 9}, "hand_size"),
        (2, {"specials": [7]}, "7 has no effect"),
        (2, {"defense": "pass"}, "unknown option defense"),
    ],
)
def test_impossible_rules_are_refused(seats, options, cause):
    with pytest.raises(Refused, match=cause):
        find_game("whot").parse_rules(seats, options)
