"""`playhall arena`"""

import json
import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playhall.extras import needs_train_extra

if TYPE_CHECKING:
    from collections.abc import Callable

    from playhall_bots.arena.match import Outcome
    from playhall_bots.arena.workers import Schedule
    from playhall_protocol.base import Rules

Game = Annotated[str, typer.Argument(help="The name of any installed game.")]
RulesJson = Annotated[
    str, typer.Option(metavar="JSON", help="The game's options, as '{\"option\": value}'.")
]


def arena(
    game: Game,
    bots: Annotated[
        list[str], typer.Argument(help="One for each seat: a built-in kind, or file.py:Class.")
    ],
    games: Annotated[
        int, typer.Option(min=1, help="How many games to play; in a round robin, for each pair.")
    ] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    rules: RulesJson = "{}",
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Take any number of bots, and play every pair.")
    ] = False,
    seats: Annotated[
        int | None, typer.Option(help="A round robin's table size.", show_default="the smallest")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the results: .png, .svg or .pdf.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save every game, for `playhall review`.")
    ] = None,
) -> None:
    """Play bots against each other, and report their win rates."""
    from playhall_bots.arena.cross_table import CrossTable
    from playhall_bots.arena.match import Match
    from playhall_bots.arena.printing import show
    from playhall_bots.arena.round_robin import RoundRobin
    from playhall_bots.arena.standings import Standings
    from playhall_engine.installed import find_game
    from playhall_protocol.errors import PlayhallError

    if seats is None:
        seats = find_game(game).min_seats if round_robin else len(bots)
    elif not round_robin:
        raise PlayhallError("--seats goes with --round-robin; otherwise name one bot for each seat")
    match = Match(game, rules_from(rules, game, seats), tuple(bots), games, seed, bool(records))
    schedule = RoundRobin(match, seats) if round_robin else match
    tally = CrossTable(schedule) if isinstance(schedule, RoundRobin) else Standings(schedule)
    _check_outputs(plot, records)
    _play(schedule, tally.add, jobs, records)
    report = tally.report()
    if as_json:
        print(json.dumps(report.model_dump()))
    else:
        show(report)
    if plot:
        from playhall_bots.arena.plot import draw

        draw(report, plot)


def rules_from(text: str, game: str, seats: int) -> "Rules":
    """The game's rules, from the text of `--rules`."""
    from playhall_engine.installed import find_game
    from playhall_protocol.errors import PlayhallError, quoted

    definition = find_game(game)
    sample = {option.key: option.default for option in definition.offer.options[:1]}
    example = f"for example --rules '{json.dumps(sample)}'"
    try:
        options = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PlayhallError(f"--rules is not JSON ({error}); {example}") from None
    if not isinstance(options, dict):
        raise PlayhallError(f"--rules should be an object, not {quoted(text)}; {example}")
    rules: Rules = definition.parse_rules(seats, options)
    return rules


def _play(
    schedule: "Schedule", add: "Callable[[Outcome], None]", jobs: int | None, records: Path | None
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from playhall_bots.arena.recording import recorded
    from playhall_bots.arena.workers import outcomes, usable_cores

    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with progress, closing(outcomes(schedule, jobs or usable_cores())) as played:
        task = progress.add_task(schedule.game, total=schedule.games)
        for outcome in recorded(played, records) if records else played:
            add(outcome)
            progress.advance(task)


def _check_outputs(plot: Path | None, records: Path | None) -> None:
    """Before any game is played, so that a long run is not wasted."""
    from importlib.util import find_spec

    from playhall_protocol.errors import PlayhallError

    if plot and not find_spec("matplotlib"):
        raise PlayhallError(needs_train_extra("--plot", "matplotlib"))
    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise PlayhallError(f"--plot takes a .png, .svg or .pdf file, not {plot}")
    if plot and plot == records:
        raise PlayhallError("--plot and --records need different files")
    for path in filter(None, (plot, records)):
        if not path.parent.is_dir():
            raise PlayhallError(f"cannot write {path}: there is no folder {path.parent}")
        if path.is_dir():
            raise PlayhallError(f"cannot write {path}: it is a folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise PlayhallError(f"cannot write {path}: permission denied")
