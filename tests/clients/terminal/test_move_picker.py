from itertools import combinations

import pytest

from playhall_clients.terminal.boards.move_picker import Choice, MovePicker

BIDS = [
    {"type": "bid", "count": count, "face": face} for count in range(1, 31) for face in range(1, 7)
]
TEAMS = [{"type": "propose", "team": list(team)} for team in combinations(range(10), 5)]
MIXED = [
    {"type": "play", "card": card, **extra}
    for card in ("star_1", "whot")
    for extra in (
        {},
        {"announce": True},
        {"request": {"shape": "star"}},
        {"request": None, "x": -1},
    )
]


def picker_of(moves):
    return MovePicker(moves, [f"move-{at}" for at in range(len(moves))])


def reachable(picker):
    """Every move that some choices lead to, each with the longest list shown on the way."""
    if picker.step is None:
        yield picker.move, max((len(step.choices) for step, _ in picker.taken), default=1)
        return
    for _ in picker.step.choices:
        picker.choose()
        yield from reachable(picker)
        picker.back()
        picker.point(1)


@pytest.mark.parametrize(
    ("moves", "longest"),
    [([*BIDS, {"type": "challenge"}], 30), (TEAMS, 6), (MIXED, 2), (BIDS[:4], 4), (BIDS[:1], 1)],
)
def test_every_move_is_reached_in_one_way_through_short_lists(moves, longest):
    positions, lengths = zip(*reachable(picker_of(moves)), strict=True)

    assert sorted(positions) == list(range(len(moves)))
    assert max(lengths) == longest


@pytest.mark.parametrize(
    ("keys", "count", "face"), [("145", 4, 5), ("1126", 12, 6), ("11 3", 1, 3), ("1302", 30, 2)]
)
def test_a_number_is_typed_as_itself(keys, count, face):
    moves = [*BIDS, {"type": "challenge"}]
    picker = picker_of(moves)
    for key in keys:
        picker.choose() if key == " " else picker.type_digit(key)

    assert picker.step is None
    assert moves[picker.move] == {"type": "bid", "count": count, "face": face}


def test_a_choice_that_leaves_one_move_is_shown_in_its_words():
    words = [f"Bid {bid['count']} {bid['face']}s" for bid in BIDS]
    picker = MovePicker([*BIDS, {"type": "challenge"}], [*words, "Call the bluff"])

    assert offered(picker) == [("1", "Bid …"), ("2", "Call the bluff")]


def offered(picker):
    return [(choice.number, choice.label) for choice in picker.step.choices]


def test_a_field_is_offered_in_its_moves_words_and_not_by_its_values():
    plays = [(card, target) for card in (0, 7) for target in range(3)]
    moves = [{"type": "play", "card": card, "target": target} for card, target in plays]
    words = [f"Play {'Guard' if card else 'Baron'} on {'ABC'[target]}" for card, target in plays]
    picker = MovePicker(moves, words)

    assert offered(picker) == [("1", "Play Baron on …"), ("2", "Play Guard on …")]
    picker.choose()
    assert offered(picker) == [(str(n), f"Play Baron on {x}") for n, x in enumerate("ABC", 1)]


def test_pieces_are_chosen_one_after_another_until_one_move_is_left():
    sets = ["a", "ab", "ac", "bc", ""]
    cards = [Choice("", "", [at for at, s in enumerate(sets) if one in s], one) for one in "abc"]
    picker = MovePicker([{"type": "drop", "cards": one} for one in sets], sets, cards)

    assert [choice.place for choice in picker.step.choices] == ["a", "b", "c", None]
    picker.choose()
    assert [(choice.place, choice.label) for choice in picker.step.choices] == [
        ("b", "ab"),
        ("c", "ac"),
        (None, "a"),
    ]
    picker.type_digit("2")
    assert (picker.step, sets[picker.move]) == (None, "ac")


def test_a_die_is_typed_as_its_face_and_buttons_take_the_other_numbers():
    dice = [Choice(str(face), "", [at], face) for at, face in enumerate((2, 3))]
    picker = MovePicker([{"type": one} for one in "abcd"], "abcd", dice)

    assert offered(picker) == [("2", "a"), ("3", "b"), ("1", "c"), ("4", "d")]
