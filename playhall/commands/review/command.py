"""`playhall review`."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer


def review(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help="Records, plain or gzipped; - for standard input.")],
    bot: Annotated[
        str | None, typer.Option(metavar="KIND", help="Add this built-in bot's forecasts.")
    ] = None,
    analysis: Annotated[
        bool | None,
        typer.Option(help="Add charts and advice.", show_default="on, except with --json"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a game.")] = False,
) -> None:
    """Replay recorded games, check them, and tell how each went."""
    from playhall.commands.review.forecasts import add_forecasts
    from playhall.commands.review.narration import account
    from playhall.commands.review.verdict import Verdict, judge
    from playhall_bots.analysts import analyse
    from playhall_bots.catalogue import load_bot
    from playhall_engine.installed import installed
    from playhall_engine.records.files import BadFile, BadRecord, read_records
    from playhall_engine.watchdog import interrupting_stuck_games
    from playhall_protocol.errors import PlayhallError
    from playhall_protocol.text_files import read_bytes

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any name, on any terminal
    entrant = load_bot(bot) if bot else None
    analysing = not as_json if analysis is None else analysis
    games = invalid = 0
    game_missing = False

    def report(number: int, verdict: Verdict) -> str:
        if analysing and verdict.replay and not verdict.fault:
            verdict.analysis = analyse(verdict.replay.record)
        if entrant:
            add_forecasts(verdict, entrant)
        return verdict.as_json() if as_json else account(number, verdict)

    source = "standard input" if file == "-" else file
    context.with_resource(interrupting_stuck_games())
    content = sys.stdin.buffer.read() if file == "-" else read_bytes(Path(file))
    for games, entry in enumerate(read_records(content), start=1):
        if isinstance(entry.fault, BadFile) and not as_json:
            raise PlayhallError(f"{source}: {entry.fault.message}")
        verdict = judge(entry)
        try:
            text = report(games, verdict)
        except Exception as error:  # in a plug-in's views or words; the other records go on
            verdict = Verdict(entry.line, BadRecord(f"the game's code raised {error!r}"))
            text = report(games, verdict)
        print(text)
        if verdict.fault is not None:
            invalid += 1
            game_missing |= verdict.fault.message.startswith("unknown game")
    for fault in installed().faults if game_missing else ():
        print(f"playhall: {fault}", file=sys.stderr)
    if not games:
        raise PlayhallError(f"{source} is empty: no records")
    if not as_json:
        print(f"{games - invalid} valid, {invalid} invalid")
    sys.stdout.flush()  # here, a closed pipe is still typer's to handle quietly
    if invalid:
        raise typer.Exit(1)
