"""How each Whot! preset plays: how often a table of one bot ends in a check-up, and how soon.

python benchmarks/whot_presets.py [--games 2000] [--bot streak] [--preset NAME]
"""

import random
from statistics import fmean, median
from typing import Annotated

import typer

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import Bot
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import WhotRules

LONG_GAME = 250  # moves


def self_play(bot: type[Bot], seats: int, rules: WhotRules, rng: random.Random) -> tuple[bool, int]:
    """Play one game, and return whether it ended in a check-up and its number of moves."""
    bots = [bot() for _ in range(seats)]
    played = play_game("whot", rules, bots, rng.randbytes(32), [rng] * seats)
    hands = played.referee.engine.events[-1].hands
    return not all(hands[seat] for seat in played.result.winners), len(played.moves)


def main(
    games: Annotated[int, typer.Option(min=1)] = 2_000,
    bot: str = "streak",
    preset: Annotated[str | None, typer.Option(help="By default, the first for each size.")] = None,
    seed: int = 2026,
) -> None:
    bot_class = load_bot(bot).bot_class
    print(
        f"| Seats | Preset | Check-ups | Median moves | Over {LONG_GAME} |\n|---|---|---|---|---|"
    )
    for seats in range(WHOT_GAME.min_seats, WHOT_GAME.max_seats + 1):
        suitable = (
            offered
            for offered in WHOT_GAME.offer.presets
            if offered.min_seats <= seats <= offered.max_seats and preset in (None, offered.name)
        )
        if chosen := next(suitable, None):
            rules, rng = WHOT_GAME.parse_rules(seats, chosen.rules), random.Random(seed)
            played = [self_play(bot_class, seats, rules, rng) for _ in range(games)]
            check_ups, lengths = zip(*played, strict=True)
            long = fmean(moves > LONG_GAME for moves in lengths)
            figures = f"{fmean(check_ups):.1%} | {median(lengths):.0f} | {long:.1%}"
            print(f"| {seats} | {chosen.name} | {figures} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
