"""Liar's Dice as it is drawn. tests/end_to_end/plugins plays it through the command."""

import pytest

from playhall.testing import check_game
from tests.support.plugins import liars_dice

dice = liars_dice()
NARRATOR = dice.DiceNarrator(dice.DiceRules(), ["Ada", "Bo"])


def test_it_conforms_at_three_seats():
    check_game(dice.LIARS_DICE, seats=3, games=2)


def test_a_challenge_shows_every_cup_and_marks_the_dice_that_count():
    bid = dice.Bid(count=3, face=5)
    event = dice.Challenged(seat=0, bid=bid, cups=[[1, 2], [5, 6]], found=2, loser=1)
    rows = NARRATOR.event_layout(event)
    counted = {row.label: [die.face for die in row.pieces if die.highlighted] for row in rows}
    assert counted == {"Ada": [1], "Bo": [5]}


@pytest.mark.parametrize(
    ("cup", "found", "verdict"),
    [
        ([1, 5], 2, "There were 2, counting ones, so Bo loses a die."),
        ([2, 5], 1, "There was 1, so Bo loses a die."),
        ([2, 3], 0, "There were none, so Bo loses a die."),
    ],
)
def test_a_challenge_is_called_plainly_and_logged_with_the_dice(cup, found, verdict):
    narrator = dice.DiceNarrator(dice.DiceRules(), ["Ada", "Bo", "Cy"])
    bid = dice.Bid(count=3, face=5)
    event = dice.Challenged(seat=0, bid=bid, cups=[cup, [4, 6], []], found=found, loser=1)

    sentence = narrator.event(event)

    call = f"Ada challenged Bo's bid of 3 fives. {verdict}"
    assert narrator.call_out(event, sentence) == call
    assert sentence == f"{call} Ada had {cup[0]}, {cup[1]}. Bo had 4, 6."
