"""`dqn` in the arena: against the baselines, at every table size, and under each house rule.

python benchmarks/whot_strength.py [--games 20000] [--bot dqn:FILE] [--exploiter dqn:FILE]
"""

import json
from typing import Annotated

import typer

from playhall_bots.arena.match import Match
from playhall_bots.arena.processes import outcomes
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.machine import usable_cores
from playhall_engine.installed import find_game

# Seats, and the one option changed.
HOUSE_RULES: list[tuple[int, dict[str, object]]] = [
    (2, {"hand_size": 3}),
    (2, {"hand_size": 8}),
    (2, {"specials": []}),
    (2, {"defence": "pass"}),
    (2, {"defence": "cancel"}),
    (2, {"defence": "none"}),
    (2, {"whot_blocks": True}),
    (2, {"market_continues": False}),
    (4, {"star_skips_two": True}),  # which changes nothing at two seats
    (2, {"finish_on_special": "refused"}),
    (2, {"finish_on_special": "draws"}),
    (2, {"calls": "required"}),
    (4, {"knockout": True}),  # nor does this
    (2, {"reshuffles": 1}),
    (2, {"reshuffles": None}),
]


def report(bots: list[str], options: dict[str, object], games: int, seed: int) -> None:
    """Print a Markdown row for the first bot."""
    match = Match(
        "whot", find_game("whot").parse_rules(len(bots), options), tuple(bots), games, seed
    )
    standings = Standings(match)
    for outcome in outcomes(match, usable_cores()):
        standings.add(outcome)
    first = standings.report().bots[0]
    cells = [
        f"{bots[0]} v {len(bots) - 1} {bots[1]}",
        json.dumps(options),
        f"{first.win_rate:.1%}",
        "{:.1%}–{:.1%}".format(*first.ci95),
        ", ".join(f"{reason} {count}" for reason, count in first.wins.items()),
        f"{first.cpu_ms_per_move:.3f}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main(
    games: Annotated[int, typer.Option(min=1)] = 20_000,
    rule_games: Annotated[int, typer.Option(min=1, help="For each house rule.")] = 2_000,
    seed: int = 2026,
    bot: str = "dqn",
    exploiter: Annotated[str | None, typer.Option(help="Measure this bot instead.")] = None,
) -> None:
    print("| Bots | Rules | Wins | 95% interval | Won by | ms a move |\n|---|---|---|---|---|---|")
    if exploiter:
        for opponent in (bot, "streak"):
            report([exploiter, opponent], {}, games, seed)
        return
    report([bot, "random"], {}, games, seed)
    for rivals in range(1, 6):
        report([bot, *["streak"] * rivals], {}, games, seed)
    for seats, options in HOUSE_RULES:
        report([bot, *["streak"] * (seats - 1)], options, rule_games, seed)


if __name__ == "__main__":
    typer.run(main)
