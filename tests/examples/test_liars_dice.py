"""Liar's Dice as it is drawn. tests/end_to_end/plugins plays it through the command."""

from playhall.testing import check_game
from tests.support.plugins import liars_dice

dice = liars_dice()
NARRATOR = dice.DiceNarrator(dice.DiceRules(), ["Ada", "Bo"])


def test_it_conforms_at_three_seats():
    check_game(dice.LIARS_DICE, seats=3)


def test_a_challenge_shows_every_cup_and_marks_the_dice_that_count():
    bid = dice.Bid(count=3, face=5)
    event = dice.Challenged(seat=0, bid=bid, cups=[[1, 2], [5, 6]], found=2, loser=1)
    rows = NARRATOR.event_layout(event)
    counted = {row.label: [die.face for die in row.pieces if die.highlighted] for row in rows}
    assert counted == {"Ada": [1], "Bo": [5]}
