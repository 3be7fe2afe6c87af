"""Learns Whot! by imitating the moves in a file of records.

playhall arena whot dqn dqn --games 300 --records games.jsonl
python examples/learner.py games.jsonl      # writes learner.npy in the working folder
playhall arena whot examples/learner.py random
"""

import sys

import numpy as np

import playhall

WEIGHTS = "learner.npy"
NUMBERS = [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14, 20]


def features(turn: playhall.WhotTurn, move) -> list[float]:
    """A move as numbers: which card it is, and what the hand has to follow it with."""
    if move.type != "play":
        return [0] * (len(NUMBERS) + 3) + [1]
    shape, number = move.card.split("-")
    rest = [card.split("-") for card in turn.private.hand if card != move.card]
    return [
        *(int(number) == one for one in NUMBERS),
        sum(its_shape == (move.request or shape) for its_shape, _ in rest),
        sum(its_number == number for _, its_number in rest),
        move.announce,
        0,
    ]


def learn(path: str, steps: int = 300) -> np.ndarray:
    """Fit a softmax over each turn's legal moves, so that the move made is the likeliest."""
    rows, turn_of, made = [], [], []  # one of each for every legal move
    choices = 0
    for turn, move in playhall.turns(path):
        if turn.game == "whot" and len(turn.moves) > 1:
            rows += [features(turn, legal) for legal in turn.moves]
            turn_of += [choices] * len(turn.moves)
            made += [legal == move for legal in turn.moves]
            choices += 1
    if not choices:
        raise playhall.PlayhallError(f"{path} has no Whot! moves to learn from")
    inputs, turn_of, made = np.array(rows, float), np.array(turn_of), np.array(made)
    weights = np.zeros(inputs.shape[1])
    for _ in range(steps):
        odds = np.exp(inputs @ weights)
        chances = odds / np.bincount(turn_of, odds)[turn_of]
        weights += 2 * (made - chances) @ inputs / choices  # the log-likelihood's gradient
    return weights


class Learner(playhall.Bot):
    games = ("whot",)

    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def choose(self, turn: playhall.WhotTurn):
        return max(turn.moves, key=lambda move: self.weights @ features(turn, move))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python learner.py RECORDS")
    try:
        np.save(WEIGHTS, learn(sys.argv[1]))
    except playhall.PlayhallError as error:
        sys.exit(str(error))
    print(f"Wrote {WEIGHTS}")
