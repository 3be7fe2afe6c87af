from impostor import IMPOSTOR

from playhall.testing import check_game


def test_it_conforms():
    check_game(IMPOSTOR)
