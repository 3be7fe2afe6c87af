"""Werewolf's bots and presets: who wins, and how long `elder` takes to decide.

    python benchmarks/werewolf.py strength    # `elder` and `sheep`, on each side
    python benchmarks/werewolf.py balance     # each size's preset, among `elder`s alone
    python benchmarks/werewolf.py levels      # each level against the next, on both sides
    python benchmarks/werewolf.py versus --other REVISION   # one `elder` among another bot
    python benchmarks/werewolf.py speed
    python benchmarks/werewolf.py talk        # one game, with all that is said

The arena seats bots without regard to their roles, so this deals first and then seats them by side.
`--other` is a bot, as the arena names it, or a git revision, which stands for its `elder`.
"""

import argparse
import hashlib
import importlib
import io
import random
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median, stdev
from typing import Any

from playhall_bots.arena.game import PlayedGame, play_game
from playhall_bots.arena.reports.intervals import estimate
from playhall_bots.catalogue import BUILT_INS, load_bot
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
    return seated([wolves if seat in wolf_side else village for seat in range(seats)], rules, deal)


def seated(kinds: list[type[Bot]], rules: WerewolfRules, deal: bytes) -> PlayedGame:
    rngs = [random.Random(deal + bytes([seat])) for seat in range(len(kinds))]
    return play_game("werewolf", rules, [kind() for kind in kinds], deal, rngs)


def elder_of(revision: str, folder: Path) -> type[Bot]:
    """Unpack a git revision's bots into `folder`, and return its `elder`, on today's `Bot`."""
    command = ["git", "archive", "--format=zip", f"{revision}:bots/playhall_bots"]
    archive = subprocess.run(
        command, cwd=Path(__file__).parents[1], capture_output=True, check=False
    )
    if archive.returncode:
        sys.exit(f"{revision} is neither a bot nor a revision: {archive.stderr.decode().strip()}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder / "earlier_bots")
    for file in folder.rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        file.write_text(
            re.sub(r"playhall_bots\.(?!kit)", "earlier_bots.", source), encoding="utf-8"
        )
    sys.path.append(str(folder))
    elder: type[Bot] = importlib.import_module("earlier_bots.games.werewolf.elder.player").ElderBot
    return elder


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


def versus(args: argparse.Namespace) -> None:
    """Play each deal among the other bot alone, and again with `elder` in one seat."""
    with tempfile.TemporaryDirectory() as folder:
        is_a_bot = args.other in BUILT_INS or ".py" in args.other
        other = load_bot(args.other).bot_class if is_a_bot else elder_of(args.other, Path(folder))
        for preset in presets(args, (5,)):
            seats = preset.min_seats
            rules = WEREWOLF.parse_rules(seats, preset.rules)
            wins: dict[str, list[tuple[bool, bool]]] = {"all": []}  # the other's and `elder`'s
            for number in range(args.games):
                deal, seat = deal_seed(args.seed, number), number % seats
                kinds = [ElderBot if one == seat else other for one in range(seats)]
                before, after = seated([other] * seats, rules, deal), seated(kinds, rules, deal)
                pair = seat in before.result.winners, seat in after.result.winners
                for role in ("all", after.referee.engine.private(seat).role):
                    wins.setdefault(role, []).append(pair)
            print(f"{preset.name}: one elder among {args.other}")
            for role, pairs in wins.items():
                print(f"  {role}: {compared(pairs)}", flush=True)


def compared(pairs: list[tuple[bool, bool]]) -> str:
    """Describe two bots' wins in the same deals, with a 95% interval for the difference."""
    others, elders = zip(*pairs, strict=True)
    gains = [100 * (elder - other) for other, elder in pairs]
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5 if len(gains) > 1 else 100
    return (
        f"{mean(elders):.1%} against {mean(others):.1%} over {len(pairs)} games, a gain of "
        f"{mean(gains):.1f} points ({mean(gains) - margin:.1f} to {mean(gains) + margin:.1f})"
    )


def speed(args: argparse.Namespace) -> None:
    """Time every call of `choose` and `talk`, with nothing cached between calls."""
    seconds: list[float] = []

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(bot: ElderBot, turn: WerewolfTurn) -> Any:
            worlds_of.cache_clear()  # and every other cache is keyed by its worlds
            started = time.process_time()
            answer = method(bot, turn)
            seconds.append(time.process_time() - started)
            return answer

        return call

    class Timed(ElderBot):
        choose, talk = timed(ElderBot.choose), timed(ElderBot.talk)

    most_worlds = WerewolfRules(roles=named_roles(7, traitors=2, guards=1, mediums=1), reveal=False)
    tables = (
        ("5 seats", 5, WerewolfRules()),
        ("15 seats", 15, WerewolfRules()),
        ("15 seats, 7 werewolves", 15, most_worlds),
    )
    for name, seats, rules in tables:
        seconds.clear()
        for number in range(args.games):
            play(seats, rules, Timed, Timed, deal_seed(args.seed, number))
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
    runs = {run.__name__: run for run in (strength, balance, levels, versus, speed, talk)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", choices=runs)
    parser.add_argument("--seats", type=int, nargs="+")
    parser.add_argument("--preset", choices=("Village", "Contest"), default="Village")
    parser.add_argument("--other", default="ac202b9", help="the opponent in `versus`")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument(
        "--seed", type=int, default=1000, help="the bots were tuned on those below 1000"
    )
    arguments = parser.parse_args()
    runs[arguments.run](arguments)
