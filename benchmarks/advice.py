"""Test the Whot! advice by rolling out each flagged move and the one suggested for it.

    python -m benchmarks.advice

For a rollout the cards that the player could not see are dealt afresh, the same way for both moves.
`streak` then plays the other seats, and in the first two rows that seat too, so that the network
does not mark its own work.
"""

import argparse
import random
from statistics import fmean, stdev

from playhall_bots.analysts import analyse
from playhall_bots.arena.game import play_game
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.streak import StreakBot
from playhall_bots.kit.bot import Bot
from playhall_bots.random_bot import RandomBot
from playhall_engine.records.replay import replay
from playhall_engine.turn import turn_at
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import WhotMove
from playhall_protocol.finished_games import Advice
from playhall_protocol.records import Record


def rollout(before: Record, seat: int, move: WhotMove, own: Bot, seed: int) -> float:
    """Play `move` and the rest of the game, and return the seat's share of the win."""
    game, rng = replay(before), random.Random(seed)
    assert isinstance(game, Whot)
    hidden = [game.market, *(hand for other, hand in enumerate(game.hands) if other != seat)]
    unseen = sorted(card for cards in hidden for card in cards)
    rng.shuffle(unseen)
    for cards in hidden:
        cards[:] = [unseen.pop() for _ in cards]
    game.play(seat, move)
    while game.result is None:
        mover = game.turn
        turn = turn_at(game, mover, rng)
        game.play(mover, (own if mover == seat else StreakBot()).choose(turn))
    return (seat in game.result.winners) / len(game.result.winners)


def flagged(seats: int, rng: random.Random) -> tuple[Record, Advice]:
    """Return a position and its advice from a fresh game of `streak` and `random` bots."""
    while True:
        seed = rng.randbytes(32)
        bots = [rng.choice([StreakBot, RandomBot])() for _ in range(seats)]
        moves = play_game("whot", WHOT_GAME.parse_rules(seats), bots, seed, [rng] * seats).moves
        record = Record(game="whot", seats=seats, seed=seed.hex(), moves=tuple(moves))
        if advice := analyse(record).advice:
            chosen = rng.choice(advice)
            return record.model_copy(update={"moves": record.moves[: chosen.index]}), chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--rollouts", type=int, default=16)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("seats  then played by  flagged  suggested  gain, 95% interval  claimed")
    for seats, follower in [(2, StreakBot), (4, StreakBot), (2, DqnBot)]:
        rng, pairs, claims = random.Random(options.seed), [], []
        for _ in range(options.positions):
            before, advice = flagged(seats, rng)
            seeds = [rng.getrandbits(32) for _ in range(options.rollouts)]
            claims.append(advice.cost)
            pairs.append(
                [
                    100 * fmean(rollout(before, advice.seat, move, follower(), s) for s in seeds)
                    for move in (advice.played, advice.better)
                ]
            )
        played, better = (fmean(column) for column in zip(*pairs, strict=True))
        margin = 1.96 * stdev(after - was for was, after in pairs) / len(pairs) ** 0.5
        print(
            f"{seats:5}  {follower.__name__:14}  {played:6.1f}%  {better:8.1f}%"
            f"  {better - played:+11.1f} ± {margin:.1f}  {fmean(claims):+7.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
