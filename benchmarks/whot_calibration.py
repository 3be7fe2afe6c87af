"""Whether `dqn` wins as often as it expects to, among `streak` bots and among its own kind.

python benchmarks/whot_calibration.py [--games 1000]
"""

import random
from typing import Annotated

import numpy as np
import typer

from playhall_bots.arena.game import play_game
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.streak import StreakBot
from playhall_bots.kit.bot import Bot
from playhall_games.whot.models import WhotMove, WhotRules, WhotTurn

BINS = 10


class Forecaster(DqnBot):
    def __init__(self) -> None:
        super().__init__()
        self.chances: list[float] = []

    def choose(self, turn: WhotTurn) -> WhotMove:
        self.chances.append(max(self.win_chances(turn)))
        return super().choose(turn)


def calibration_gap(seats: int, opponent: type[Bot], games: int) -> float:
    """Return the expected calibration error, with forecasts grouped in tenths."""
    rng, forecasts = random.Random(seats), []
    for number in range(games):
        own = number % seats
        bots = [opponent() for _ in range(seats)]
        bots[own] = bot = Forecaster()
        winners = play_game(
            "whot", WhotRules(), bots, rng.randbytes(32), [rng] * seats
        ).result.winners
        forecasts += [(chance, (own in winners) / len(winners)) for chance in bot.chances]
    chance, won = np.array(forecasts).T
    gaps = np.bincount((chance * BINS).astype(int), weights=chance - won)
    return float(np.abs(gaps).sum() / len(chance))


def main(games: Annotated[int, typer.Option(min=1)] = 1000) -> None:
    for name, opponent in (("streak", StreakBot), ("dqn", DqnBot)):
        for seats in (2, 4, 6):
            print(f"{seats} seats, among {name}: {calibration_gap(seats, opponent, games):.1%}")


if __name__ == "__main__":
    typer.run(main)
