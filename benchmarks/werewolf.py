"""Werewolf's bots and presets: who wins, and how long `elder` takes to decide.

    python benchmarks/werewolf.py strength    # `elder` and `sheep`, on each side
    python benchmarks/werewolf.py balance     # each size's preset, among `elder`s alone
    python benchmarks/werewolf.py levels      # each level against the next, on both sides
    python benchmarks/werewolf.py speed
    python benchmarks/werewolf.py talk        # one game, with all that is said

The arena seats bots without regard to their roles, so this deals first and then seats them by side.
"""

import argparse
import hashlib
import random
import time
from collections import Counter
from collections.abc import Callable
from statistics import median
from typing import Any

from playhall_bots.arena.game import PlayedGame, play_game
from playhall_bots.arena.reports.standings import estimate
from playhall_bots.catalogue import load_bot
from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_bots.games.werewolf.elder.worlds import worlds_of
from playhall_bots.kit.bot import Bot
from playhall_engine.turn import seat_names
from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.models import WerewolfRules, WerewolfTurn, named_roles
from playhall_protocol.offers import Preset

SIZES = (5, 9, 13)


def deal_seed(seed: int, number: int) -> bytes:
    return hashlib.sha256(f"werewolf/{seed}/{number}".encode()).digest()


def play(
    seats: int, rules: WerewolfRules, village: type[Bot], wolves: type[Bot], deal: bytes
) -> PlayedGame:
    wolf_side = WEREWOLF.start(seats, rules, deal).sides()["wolves"]
    bots = [wolves() if seat in wolf_side else village() for seat in range(seats)]
    rngs = [random.Random(deal + bytes([seat])) for seat in range(seats)]
    return play_game("werewolf", rules, bots, deal, rngs)


def presets(args: argparse.Namespace, usual_sizes: tuple[int, ...] = ()) -> list[Preset]:
    """Return the presets of the sizes and the name that were asked for."""
    sizes = args.seats or usual_sizes
    suited = [one for one in WEREWOLF.offer.presets if not sizes or one.min_seats in sizes]
    return [one for one in suited if one.name.startswith(args.preset)]


def report(args: argparse.Namespace, preset: Preset, village: str, wolves: str) -> None:
    seats, started = preset.min_seats, time.process_time()
    rules = WEREWOLF.parse_rules(seats, preset.rules)
    bots = load_bot(village).bot_class, load_bot(wolves).bot_class
    deals = (deal_seed(args.seed, number) for number in range(args.games))
    reasons = [play(seats, rules, *bots, deal).result.reason for deal in deals]
    rates = []
    for side, kind in (("village", village), ("wolves", wolves)):
        rate = estimate([reason == side for reason in reasons], [1] * args.games)
        low, high = rate.ci95
        rates.append(f"{kind} {side} {rate.win_rate:.1%} ({low:.1%} to {high:.1%})")
    cost = 1000 * (time.process_time() - started) / args.games
    stalemates = Counter(reasons)["stalemate"]
    print(
        f"{preset.name}, {args.games} games: {', '.join(rates)}; "
        f"{stalemates} stalemates; {cost:.0f} ms a game",
        flush=True,
    )


def strength(args: argparse.Namespace) -> None:
    for preset in presets(args, SIZES):
        for village, wolves in (("sheep", "sheep"), ("elder", "sheep"), ("sheep", "elder")):
            report(args, preset, village, wolves)


def balance(args: argparse.Namespace) -> None:
    for preset in presets(args):
        report(args, preset, "elder", "elder")


def levels(args: argparse.Namespace) -> None:
    for preset in presets(args, (9,)):
        for stronger, weaker in (("elder", "watchman"), ("watchman", "yokel")):
            report(args, preset, stronger, weaker)
            report(args, preset, weaker, stronger)


def speed(args: argparse.Namespace) -> None:
    """Time every call of `choose` and `talk` at 15 seats, with nothing cached between calls."""
    seconds: list[float] = []

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(bot: ElderBot, turn: WerewolfTurn) -> Any:
            worlds_of.cache_clear()
            started = time.process_time()
            answer = method(bot, turn)
            seconds.append(time.process_time() - started)
            return answer

        return call

    class Timed(ElderBot):
        choose, talk = timed(ElderBot.choose), timed(ElderBot.talk)

    most_worlds = WerewolfRules(roles=named_roles(7, traitors=2, guards=1, mediums=1), reveal=False)
    for name, rules in (("usual roles", WerewolfRules()), ("7 werewolves", most_worlds)):
        seconds.clear()
        for number in range(args.games):
            play(15, rules, Timed, Timed, deal_seed(args.seed, number))
        typical, longest = 1000 * median(seconds), 1000 * max(seconds)
        print(f"{name}: {len(seconds)} calls, median {typical:.1f} ms, longest {longest:.1f} ms")


def talk(args: argparse.Namespace) -> None:
    preset = presets(args, (9,))[0]
    seats, deal = preset.min_seats, deal_seed(args.seed, 0)
    rules = WEREWOLF.parse_rules(seats, preset.rules)
    played = play(seats, rules, ElderBot, ElderBot, deal)
    engine = WEREWOLF.start(seats, rules, deal)
    narrator = WEREWOLF.narrator(rules, seat_names(seats))
    for at, (seat, move) in enumerate(played.moves):
        for line in played.talk:
            if line.at == at and line.seat is not None:
                role = narrator.role(engine.private(line.seat))
                print(
                    f"  {line.name} ({role}){f' to the {line.to}' if line.to else ''}: {line.text}"
                )
        for event in engine.play(seat, move):
            print(narrator.event(event))
    print(narrator.ending(played.result, engine.table()))


if __name__ == "__main__":
    runs = {run.__name__: run for run in (strength, balance, levels, speed, talk)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", choices=runs)
    parser.add_argument("--seats", type=int, nargs="+")
    parser.add_argument("--preset", choices=("Village", "Contest"), default="Village")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument(
        "--seed", type=int, default=1000, help="the bots were tuned on those below 1000"
    )
    arguments = parser.parse_args()
    runs[arguments.run](arguments)
