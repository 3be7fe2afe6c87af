import pytest

from playhall_games.duel.models import Throw
from tests.support.tables import Setup


@pytest.mark.parametrize(
    ("game", "rounds", "scores", "winners"),
    [
        ("rps", ["rock scissors", "paper rock", "scissors paper"], [3, 0], (0,)),
        ("rps", ["rock rock", "rock paper"], [0, 1], (1,)),
        ("oracle", ["left left", "right right", "left right"], [1, 2], (1,)),
        ("oracle", ["left left", "right left"], [1, 1], (0, 1)),
    ],
)
def test_scoring(game, rounds, scores, winners):
    engine = Setup(game, 2, {"rounds": len(rounds)}, bytes(32)).start()
    for choices in rounds:
        for seat, choice in enumerate(choices.split()):
            engine.play(seat, Throw(choice=choice))
    assert (engine.table().scores, engine.table().last) == (scores, rounds[-1].split())
    assert engine.result.winners == winners
