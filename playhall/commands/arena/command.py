"""The flags of `playhall arena`, as its help shows them."""

from pathlib import Path
from typing import Annotated

import typer

from playhall.commands.game_options import Game, RulesJson

MOST_CONCURRENCY = 1000


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        typer.Argument(help="One for each seat: a kind, file.py:Class, llm:MODEL or cmd:COMMAND."),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="How many games to play; in a round robin, for each pair.",
            show_default="1000",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            help="The same seed gives the same games.", show_default="0; secret if isolated"
        ),
    ] = None,
    rules: RulesJson = "{}",
    role: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[N=]ROLE", help="Always give the first bot, or the Nth, this role or side."
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="all cores")
    ] = None,
    concurrency: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_CONCURRENCY,
            help="The most calls of bots in flight, over all games and processes.",
            show_default="8, or --jobs if more",
        ),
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
        Path | None,
        typer.Option(metavar="FILE", help="Save every game, for `playhall review` and --resume."),
    ] = None,
    transcripts: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save every game's moves, events and talk, in words."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on the run in --records, if there is one.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an unfinished or a language model's run.")
    ] = False,
    isolate: Annotated[
        bool,
        typer.Option("--isolate", help="Give each entrant a process of its own. It is no sandbox."),
    ] = False,
    clock: Annotated[
        float | None,
        typer.Option(
            min=0.01,
            max=86_400,
            help="Seconds a move, if isolated.",
            show_default="5; 300 with a language model",
        ),
    ] = None,
    logs: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to keep isolated entrants' output.")
    ] = None,
    rerun: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play only game N, under the debugger.")
    ] = None,
) -> None:
    """Play bots against each other, and report their win rates."""
    given = dict(locals())
    from playhall.commands.arena.flags import Flags
    from playhall.commands.arena.run import run_arena

    run_arena(Flags(**given))
