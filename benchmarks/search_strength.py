"""`search` and its levels in the arena. Install examples/liars-dice and examples/poker first.

python benchmarks/search_strength.py [--game whot] [--scale 5]
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from playhall_bots.arena.match import Match
from playhall_bots.arena.processes import outcomes
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.machine import usable_cores
from playhall_engine.installed import find_game

SPECS = {"flat": str(Path(__file__).with_name("flat_rollouts.py"))}
TWO_DICE: dict[str, object] = {"dice": 2}

# The game, its options, the bots and the number of games.
MATCHES: list[tuple[str, dict[str, object], str, int]] = [
    ("poker", {}, "search random", 400),
    ("liars_dice", TWO_DICE, "search flat", 200),
    ("liars_dice", TWO_DICE, "search ponder", 200),
    ("liars_dice", TWO_DICE, "ponder glance", 200),
    ("liars_dice", TWO_DICE, "glance random", 200),
    ("whot", {}, "search random", 60),
    ("whot", {}, "search flat", 60),
    ("whot", {}, "search streak", 60),
]


def row(match: Match, names: str, options: dict[str, object], jobs: int) -> str:
    """Play a match, and return a Markdown row for its first bot."""
    standings = Standings(match)
    for outcome in outcomes(match, jobs):
        standings.add(outcome)
    first = standings.report().bots[0]
    cells = [
        f"{match.game} {json.dumps(options)}",
        names,
        str(match.games),
        "{:.1%} ({:.1%} to {:.1%})".format(first.win_rate, *first.ci95),
        "{:+.1f} ({:+.1f} to {:+.1f})".format(first.score, *first.score_ci95)
        if first.score_ci95
        else "",
        f"{first.cpu_ms_per_move:.0f}",
        str(first.counters.get("moves_cut_short", 0)),
    ]
    return f"| {' | '.join(cells)} |"


def main(
    game: Annotated[str | None, typer.Option(help="Play only this game.")] = None,
    scale: Annotated[float, typer.Option(min=0.01, help="Times as many games.")] = 1,
    seed: int = 2027,
    jobs: Annotated[int, typer.Option(min=1)] = usable_cores(),
) -> None:
    print("| Game | Bots | Games | Wins | Score | ms a move | Moves cut short |")
    print("|---" * 7 + "|")
    for name, options, names, games in MATCHES:
        if game in (None, name):
            bots = tuple(SPECS.get(bot, bot) for bot in names.split())
            rules = find_game(name).parse_rules(len(bots), options)
            match = Match(name, rules, bots, max(2, round(games * scale)), seed)
            print(row(match, names, options, jobs), flush=True)


if __name__ == "__main__":
    typer.run(main)
