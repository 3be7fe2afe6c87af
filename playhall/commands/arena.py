"""`playhall arena`"""

import json
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from playhall_bots.arena.match import Match
    from playhall_bots.arena.standings import Rate, Report


def arena(
    game: Annotated[str, typer.Argument(help="whot, avalon, rps or oracle.")],
    bots: Annotated[
        list[str], typer.Argument(help="One for each seat: a built-in kind, or file.py:Class.")
    ],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    rules: Annotated[
        str, typer.Option(metavar="JSON", help="Options, such as '{\"hand_size\": 4}'.")
    ] = "{}",
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play bots against each other, and report their win rates."""
    from playhall_bots.arena.match import Match
    from playhall_protocol.games import parse_rules

    match = Match(game, parse_rules(game, len(bots), _options(rules)), tuple(bots), games, seed)
    report = _play(match, jobs)
    if as_json:
        print(json.dumps(report.model_dump()))
    else:
        _show(report)


def _options(text: str) -> dict[str, object]:
    from playhall_protocol.errors import PlayhallError, quoted

    example = "for example --rules '{\"hand_size\": 4}'"
    try:
        options = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PlayhallError(f"--rules is not JSON ({error}); {example}") from None
    if not isinstance(options, dict):
        raise PlayhallError(f"--rules should be an object, not {quoted(text)}; {example}")
    return options


def _play(match: "Match", jobs: int | None) -> "Report":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from playhall_bots.arena.standings import Standings
    from playhall_bots.arena.workers import outcomes, usable_cores

    standings = Standings(match)
    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with progress, closing(outcomes(match, jobs or usable_cores())) as played:
        task = progress.add_task(match.game, total=match.games)
        for outcome in played:
            standings.add(outcome)
            progress.advance(task)
    return standings.report()


def _show(report: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        Column("Bot", overflow="fold"),
        Column("Wins", justify="right"),
        Column("95% interval", no_wrap=True),
        Column("ms/move", justify="right"),
        "Won by",
        "Lost by",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for standing in report.bots:
        table.add_row(
            standing.bot,
            f"{standing.win_rate:.1%}",
            _interval(standing),
            f"{standing.cpu_ms_per_move:.3f}",
            _counts(standing.wins),
            _counts(standing.losses),
        )
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{report.game}, --games {report.games}, --seed {report.seed}", table)
    if report.good:
        console.print(f"Good wins {report.good.win_rate:.1%} ({_interval(report.good)}).")


def _interval(rate: "Rate") -> str:
    return "{:.1%}–{:.1%}".format(*rate.ci95)


def _counts(reasons: dict[str, int]) -> str:
    return "\n".join(f"{reason} {count}" for reason, count in reasons.items())
