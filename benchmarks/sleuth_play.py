"""A lone `logic` among `sleuth` bots: the gap between their win rates, and what a move costs.

    python benchmarks/sleuth_play.py --seats 7 --games 1400
    python benchmarks/sleuth_play.py --cost

The games are the arena's. It gives each bot's interval; this gives one for the difference.
"""

import argparse
import math
import random
import time
from collections import Counter, defaultdict
from statistics import fmean, stdev

import psutil

from playhall_bots.arena.game import play_game
from playhall_bots.arena.match import Match
from playhall_bots.games.avalon.people.networks import SHIPPED
from playhall_bots.games.avalon.people.roles import deals_of
from playhall_bots.games.avalon.sleuth.player import SleuthBot
from playhall_games.avalon.models import AvalonMove, AvalonRules, AvalonTurn

EVERY_ROLE = AvalonRules(
    roles=("merlin", "percival", "assassin", "morgana", "mordred", "oberon"), lady=True
)


def gap(seats: int, games: int, seed: int) -> None:
    match = Match("avalon", AvalonRules(), ("logic", *["sleuth"] * (seats - 1)), games, seed)
    classes = match.load()
    outcomes = [match.play(number, classes) for number in range(games)]
    by_deal = defaultdict(list)  # games that share a deal are not independent
    for outcome in outcomes:
        by_deal[match.deal_of(outcome.number)].append(fmean(outcome.won[1:]) - outcome.won[0])
    gaps = [100 * fmean(differences) for differences in by_deal.values()]
    print(
        f"{seats} seats, {games} games: logic wins {fmean(one.won[0] for one in outcomes):.1%}, "
        f"sleuth {fmean(fmean(one.won[1:]) for one in outcomes):.1%}; "
        f"gap {fmean(gaps):.1f} ± {1.96 * stdev(gaps) / math.sqrt(len(gaps)):.1f} points"
    )
    print(dict(Counter(outcome.reason for outcome in outcomes)))


def cost(games: int, seed: int) -> None:
    timed: list[tuple[float, AvalonTurn]] = []

    class Timed(SleuthBot):
        def choose(self, turn: AvalonTurn) -> AvalonMove:
            started = time.process_time()
            move = super().choose(turn)
            timed.append((1000 * (time.process_time() - started), turn))
            return move

    rng = random.Random(seed)
    for _ in range(games):
        play_game("avalon", EVERY_ROLE, [Timed()] * 10, rng.randbytes(32), [rng] * 10, talk=False)
    costs = [milliseconds for milliseconds, _ in timed]
    print(f"Ten seats, every role: {fmean(costs):.1f} ms a move, {max(costs):.0f} ms at most")

    # A model loaded afresh shares no cached work, like a stand-in in a new worker.
    thinking = [turn for _, turn in timed if len(turn.moves) > 1]
    latest = max(thinking, key=lambda turn: len(turn.history))
    newcomer = Timed.with_weights(SHIPPED / "sleuth.safetensors")()
    deals_of.cache_clear()
    newcomer.choose(latest)
    print(f"A stand-in's first move, after {len(latest.history)} events: {timed[-1][0]:.0f} ms")
    print(f"Memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, choices=range(5, 11), default=5)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cost", action="store_true", help="time moves at ten seats, every role")
    options = parser.parse_args()
    if options.games < 2 * options.seats:
        parser.error("--games should be at least twice --seats")
    if options.cost:
        cost(options.games, options.seed)
    else:
        gap(options.seats, options.games, options.seed)
