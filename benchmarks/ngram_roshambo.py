"""`ngram` and greenberg against OpenSpiel's 43 RoShamBo bots. Needs the `bench` extra.

python benchmarks/ngram_roshambo.py [--episodes 10] [--seed 0] [PLAYER ...]
"""

import argparse
import ctypes
import random
import statistics
import sys
from functools import partial

import pyspiel

from playhall_bots.catalogue import BUILT_INS, load_bot
from playhall_engine.turn import turn_at
from playhall_games.duel import RPS
from playhall_games.duel.models import CHOICES, RpsRules, Throw

THROWS = 1000
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")
NAMES = sorted(pyspiel.roshambo_bot_names())


class OpenSpielAdapter:
    """A Playhall bot in seat 0 of OpenSpiel's game, which numbers the throws in our order."""

    def __init__(self, kind: str, rng: random.Random) -> None:
        self._bot = load_bot(kind).bot_class()
        self._engine = RPS.start(2, RpsRules(rounds=THROWS))
        self._rng = rng

    def step(self, state: pyspiel.State) -> int:
        engine = self._engine
        for seat, action in enumerate(state.history()[-2:]):
            engine.play(seat, Throw(choice=CHOICES["rps"][action]))
        turn = turn_at(engine, 0, self._rng)
        return CHOICES["rps"].index(self._bot.choose(turn).choice)


def episode(player: str, opponent: str, rng: random.Random) -> float:
    """Return throws won less throws lost."""
    ctypes.CDLL(None).srandom(rng.getrandbits(31))  # OpenSpiel's bots use the C library's generator
    theirs = partial(pyspiel.make_roshambo_bot, num_throws=THROWS)
    bots = (
        theirs(0, player) if player in NAMES else OpenSpielAdapter(player, rng),
        theirs(1, opponent),
    )
    state = GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_actions([bot.step(state) for bot in bots])
    return float(state.returns()[0])


def margin(scores: list[float]) -> float:
    """Return half the width of the mean's 95% interval."""
    return 1.96 * statistics.stdev(scores) / len(scores) ** 0.5


def measure(player: str, episodes: int, seed: int) -> None:
    scores = {}
    for opponent in NAMES:
        rng = random.Random(f"{seed}/{opponent}")
        scores[opponent] = [episode(player, opponent, rng) for _ in range(episodes)]
        mean = statistics.mean(scores[opponent])
        print(f"{player} v {opponent}: {mean:.1f}", file=sys.stderr)
    sweeps = [statistics.mean(sweep) for sweep in zip(*scores.values(), strict=True)]
    worst = min(scores, key=lambda opponent: sum(scores[opponent]))
    print(
        f"{player}: mean score {statistics.mean(sweeps):.1f} ± {margin(sweeps):.1f}; "
        f"worst {statistics.mean(scores[worst]):.1f} ± {margin(scores[worst]):.1f}, against {worst}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["ngram", "greenberg"])
    parser.add_argument("--episodes", type=int, default=10, help="against each opponent")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.episodes < 2:
        parser.error("an interval needs at least 2 episodes")
    for player in arguments.players:
        if player not in NAMES and player.partition(":")[0] not in BUILT_INS:
            parser.error(f"{player} is neither a built-in bot nor one of OpenSpiel's")
    for player in arguments.players:
        measure(player, arguments.episodes, arguments.seed)


if __name__ == "__main__":
    main()
