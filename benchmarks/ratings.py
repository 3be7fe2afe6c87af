"""How well the leaderboard orders a simulated club of known strength, under each rating model.

python -m benchmarks.ratings

A club has 40 players, who play 20 to 500 games each at tables of two to six. A game goes to the
highest strength plus luck, whose standard deviation is 1. One player never wins.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import correlation, fmean
from typing import NamedTuple
from unittest.mock import patch

from openskill.models import BradleyTerryFull, ThurstoneMostellerFull

from playhall_server.storage import ratings
from tests.support.ratings import rated_game

PLAYERS = 40
TABLE_SIZES = (2, 2, 3, 4, 5, 6)
SPREADS = (0.25, 0.6, 1.0)  # of strength: a game of mostly luck, up to one of mostly skill
NEVER_WINS = -100.0


class Club(NamedTuple):
    strengths: list[float]
    games: list[list[int]]  # each one's players, the winner first


Board = Callable[[Club], list[float]]


def simulate(seed: int, spread: float) -> Club:
    rng = random.Random(seed)
    strengths = [NEVER_WINS, *(rng.gauss(0, spread) for _ in range(PLAYERS - 1))]
    to_play = [round(20 * 25 ** rng.random()) for _ in strengths]  # most play few games
    games = []
    while sum(map(bool, to_play)) >= 2:
        seats, table = min(rng.choice(TABLE_SIZES), sum(map(bool, to_play))), set[int]()
        while len(table) < seats:
            table.update(rng.choices(range(PLAYERS), to_play))
        for player in table:
            to_play[player] -= 1
        games.append(sorted(sorted(table), key=lambda one: -rng.gauss(strengths[one], 1)))
    return Club(strengths, games)


def shipped(club: Club) -> list[float]:
    skills: dict[str, ratings.Skill] = {}
    for table in club.games:
        skills |= ratings.rate(rated_game("any", [*map(str, table)], winner=0), skills)
    return [skills[str(player)].rating for player in range(PLAYERS)]


def varied(club: Club, **constants: object) -> list[float]:
    with patch.multiple(ratings, **constants):
        return shipped(club)


def whole_tables(club: Club) -> list[float]:
    """The model of schemas 1 to 3: the losers tie, and the number is mu less three sigmas."""
    model = BradleyTerryFull(mu=0, tau=0.02)
    skills = [model.rating() for _ in range(PLAYERS)]
    for table in club.games:
        ranks = [0.0] + [1.0] * (len(table) - 1)
        rated = model.rate([[skills[player]] for player in table], ranks=ranks)
        for player, (skill,) in zip(table, rated, strict=True):
            skills[player] = skill
    return [skill.mu - 3 * skill.sigma for skill in skills]


BOARDS: dict[str, Board] = {
    "shipped": shipped,
    "schemas 1 to 3": whole_tables,
    "usual gamma": partial(varied, MODEL=ThurstoneMostellerFull(mu=0, tau=0.02)),
    "Bradley-Terry": partial(varied, MODEL=BradleyTerryFull(mu=0, tau=0.02, gamma=lambda *_: 1.0)),
}


def agreement(club: Club, board: Sequence[float]) -> float:
    """Return Spearman's correlation between the board and the true strengths."""
    ranks = [[sorted(values).index(one) for one in values] for values in (club.strengths, board)]
    return correlation(*ranks)


def winless_are_last(club: Club, board: Sequence[float]) -> bool:
    """Return whether all who never won, by design or by bad luck, are below everyone else."""
    winners = {table[0] for table in club.games}
    winless = set(range(PLAYERS)) - winners
    return max(board[one] for one in winless) < min(board[one] for one in winners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=20, help="for each spread of strength")
    seeds = range(3000, 3000 + parser.parse_args().clubs)  # the model was chosen on others
    for spread in SPREADS:
        clubs = [simulate(seed, spread) for seed in seeds]
        print(f"Strengths spread by {spread}: agreement (worst club), and winless last")
        for name, make in BOARDS.items():
            boards = [make(club) for club in clubs]
            agreed = list(map(agreement, clubs, boards))
            last = sum(map(winless_are_last, clubs, boards))
            print(f"  {name:20} {fmean(agreed):.3f} ({min(agreed):.3f})  {last} of {len(clubs)}")


if __name__ == "__main__":
    main()
