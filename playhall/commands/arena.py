"""`playhall arena`."""

import json
import os
import secrets
import shlex
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from playhall.extras import needs_train_extra

if TYPE_CHECKING:
    from collections.abc import Callable

    from playhall_bots.arena.match import GameSummary, StoppedRun
    from playhall_bots.arena.processes import Schedule
    from playhall_protocol.base import Rules

Game = Annotated[str, typer.Argument(help="The name of any installed game.")]
RulesJson = Annotated[
    str, typer.Option(metavar="JSON", help="The game's options, as '{\"option\": value}'.")
]

USUAL_CLOCK = 5.0


class _RunOptions(NamedTuple):
    jobs: int | None
    clock: float | None  # None unless the entrants are isolated
    logs: Path | None
    rerun: int | None  # a game's index


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        typer.Argument(help="One for each seat: a built-in kind, file.py:Class, or cmd:COMMAND."),
    ],
    games: Annotated[
        int, typer.Option(min=1, help="How many games to play; in a round robin, for each pair.")
    ] = 1000,
    seed: Annotated[
        int | None,
        typer.Option(
            help="The same seed gives the same games.", show_default="0; secret if isolated"
        ),
    ] = None,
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
    isolate: Annotated[
        bool,
        typer.Option("--isolate", help="Give each entrant a process of its own. It is no sandbox."),
    ] = False,
    clock: Annotated[
        float | None,
        typer.Option(min=0.01, max=86_400, help="Seconds a move, if isolated.", show_default="5"),
    ] = None,
    logs: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to keep isolated entrants' output.")
    ] = None,
    rerun: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play only game N, under the debugger.")
    ] = None,
) -> None:
    """Play bots against each other, and report their win rates."""
    from playhall_bots.arena.match import Match, StoppedRun
    from playhall_bots.arena.reports.cross_table import CrossTable
    from playhall_bots.arena.reports.printing import show
    from playhall_bots.arena.reports.standings import Standings
    from playhall_bots.arena.round_robin import RoundRobin
    from playhall_engine.installed import find_game
    from playhall_protocol.errors import PlayhallError

    if seats is None:
        seats = find_game(game).min_seats if round_robin else len(bots)
    elif not round_robin:
        raise PlayhallError("--seats goes with --round-robin; otherwise name one bot for each seat")
    if not isolate and (clock or logs):
        raise PlayhallError("--clock and --logs go with --isolate")
    if rerun and (isolate or records):
        raise PlayhallError("--rerun goes with neither --isolate nor --records")
    if seed is None:  # an entrant that knew the seed could work out every deal
        seed = secrets.randbits(53) if isolate else 0
    fresh_deals = "" if isolate else None
    match = Match(
        game, rules_from(rules, game, seats), tuple(bots), games, seed, bool(records), fresh_deals
    )
    schedule = RoundRobin(match, seats) if round_robin else match
    tally = CrossTable(schedule) if isinstance(schedule, RoundRobin) else Standings(schedule)
    _check_outputs(plot, records)
    if rerun and rerun > schedule.games:
        raise PlayhallError(f"--rerun {rerun}: this run has only {schedule.games} games")
    options = _RunOptions(
        jobs, (clock or USUAL_CLOCK) if isolate else None, logs, rerun and rerun - 1
    )
    try:
        _play(schedule, _print_ending if rerun else tally.add, records, options)
    except StoppedRun as fault:
        if rerun:
            raise
        raise PlayhallError(f"{fault}\n{_debugging_advice(fault, schedule, rules)}") from None
    if rerun:
        return
    report = tally.report()
    if as_json:
        print(json.dumps(report.model_dump()))
    else:
        show(report)
    if plot:
        from playhall_bots.arena.reports.plot import draw

        draw(report, plot)


def rules_from(text: str, game: str, seats: int) -> "Rules":
    """Return the game's rules, from the text of `--rules`."""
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
    schedule: "Schedule",
    add: "Callable[[GameSummary], None]",
    records: Path | None,
    options: _RunOptions,
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from playhall_bots.arena.processes import outcomes
    from playhall_bots.arena.recording import recorded
    from playhall_bots.machine import usable_cores

    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    jobs = options.jobs or usable_cores()
    if options.clock is None:
        played = outcomes(schedule, jobs, rerun=options.rerun, on_debug=progress.live.stop)
    else:
        from playhall_bots.arena.contest.run import Contest
        from playhall_server.operations.limits import Limits

        contest = Contest(schedule, options.clock, Limits().lifted().as_published(), console.print)
        logs = options.logs or Path(tempfile.mkdtemp(prefix="playhall-arena-"))
        logs.mkdir(parents=True, exist_ok=True)
        console.print(f"Each entrant's output is kept in {logs}")
        played = contest.outcomes(jobs, logs)
    with progress, closing(played):
        task = progress.add_task(schedule.game, total=schedule.games)
        for outcome in recorded(played, records) if records else played:
            add(outcome)
            progress.advance(task)


def _print_ending(outcome: "GameSummary") -> None:
    print(f"Game {outcome.number + 1} ended without a fault: {outcome.reason}.")


def _debugging_advice(fault: "StoppedRun", schedule: "Schedule", rules: str) -> str:
    """Save the game in which a bot failed, and say how to look into it."""
    from playhall_bots.arena.match import Match

    field = schedule if isinstance(schedule, Match) else schedule.field
    words = ["playhall", "arena", field.game, *field.bots]
    if rules != "{}":
        words += ["--rules", rules]
    if field is not schedule:
        words += ["--round-robin", "--seats", str(schedule.seats)]
    words += f"--games {field.games} --seed {field.seed} --rerun {fault.number + 1}".split()
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    advice = f"To play it again under the debugger:\n  {join(words)}"
    if fault.record is None:
        return advice
    with tempfile.NamedTemporaryFile(
        "wb", prefix="playhall-", suffix=".jsonl", delete=False
    ) as file:
        file.write(f"{fault.record}\n".encode())
    return f"The game so far is saved in {file.name}\n{advice}"


def _check_outputs(plot: Path | None, records: Path | None) -> None:
    """Check the output files before any game is played, so that a long run is not wasted."""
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
