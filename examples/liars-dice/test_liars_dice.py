from liars_dice import LIARS_DICE

from playhall.testing import check_game


def test_it_conforms():
    check_game(LIARS_DICE)
