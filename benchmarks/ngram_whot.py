"""What the n-grams add to card counting: `ngram` against `streak`, with them and without.

python benchmarks/ngram_whot.py [--games 20000] [--seed 0]
"""

import argparse
import statistics

from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.intervals import estimate
from playhall_bots.games.duel.ngram.bot import NgramBot
from playhall_bots.games.whot.ngram.opponent_model import BIASES, OpponentTracker
from playhall_bots.games.whot.ngram.policy import choose_move
from playhall_bots.games.whot.streak import StreakBot
from playhall_bots.kit.bot import Bot
from playhall_games.whot.models import WhotMove, WhotRules, WhotTurn


class CardCounter(Bot):
    """`ngram` with every n-gram bias held at zero."""

    def __init__(self) -> None:
        self._tracker = OpponentTracker(2, WhotRules(), [0.0] * BIASES, rate=0)

    def choose(self, turn: WhotTurn) -> WhotMove:
        return choose_move(turn, self._tracker, NgramBot.weights().value_network)


def wins_by_deal(match: Match, bot: type[Bot]) -> list[float]:
    wins = [0.0] * (match.games // 2)
    for number in range(2 * len(wins)):
        won = match.play(number, [bot, StreakBot]).won
        wins[match.deal_of(number)] += won[0] / sum(won)
    rate = estimate(wins, [2] * len(wins))
    print(f"{bot.__name__} wins {rate.win_rate:.1%} ({rate.ci95[0]:.1%} to {rate.ci95[1]:.1%})")
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 4:
        parser.error("an interval needs at least 4 games")
    match = Match("whot", WhotRules(), ("ngram", "streak"), arguments.games, arguments.seed)
    pairs = zip(wins_by_deal(match, NgramBot), wins_by_deal(match, CardCounter), strict=True)
    gains = [100 * (reading - counting) / 2 for reading, counting in pairs]
    margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
    print(f"On the same deals, the n-grams add {statistics.mean(gains):.1f} ± {margin:.1f} points")


if __name__ == "__main__":
    main()
