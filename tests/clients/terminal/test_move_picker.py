from itertools import combinations

import pytest

from playhall_clients.terminal.boards.move_picker import MovePicker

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
    return MovePicker(moves, [f"move {at}" for at in range(len(moves))])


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
    picker = picker_of([*BIDS, {"type": "challenge"}])

    assert [choice.label for choice in picker.step.choices] == ["Bid…", "move 180"]
