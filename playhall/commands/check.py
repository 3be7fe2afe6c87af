"""`playhall check`."""

import sys
from typing import Annotated

from typer import Argument, Exit, Option

from playhall.commands.game_options import Game, RulesJson, rules_from

INTERRUPTED = 130


def check(
    game: Game,
    command: Annotated[
        list[str] | None,
        Argument(help="After --, a command that runs the bot. {url} and {room} are filled in."),
    ] = None,
    games: Annotated[int, Option(min=1, help="How many games to play.")] = 3,
    seats: Annotated[
        int | None, Option(help="The table's size.", show_default="the smallest")
    ] = None,
    rules: RulesJson = "{}",
    clock: Annotated[
        int, Option(min=1, max=3600, help="Seconds for a move. A resume may take twice as long.")
    ] = 5,
    wait: Annotated[int, Option(min=1, help="Seconds for the bot to take its seat.")] = 120,
    port: Annotated[
        int, Option(min=0, max=65535, help="The port to listen on.", show_default="any free one")
    ] = 0,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play a bot written in any language, and say what it gets wrong."""
    from playhall_bots.check.run import check_bot
    from playhall_bots.check.series import CheckPlan
    from playhall_bots.online.process import run_until_stopped
    from playhall_engine.installed import find_game
    from playhall_protocol.errors import PlayhallError
    from playhall_server.app.server import temporary_server
    from playhall_server.operations.logs import configure_logging
    from playhall_server.operations.settings import Settings

    words = tuple(command or ())
    for blank in ("{room}",) if port else ("{url}", "{room}"):
        if words and not any(blank in word for word in words):
            example = f"playhall check {game} -- node bot.mjs {{url}} {{room}}"
            raise PlayhallError(f"the bot's command has no {blank} to fill in; try {example}")
    seats = find_game(game).min_seats if seats is None else seats
    plan = CheckPlan(game, seats, rules_from(rules, game, seats), games, clock, wait, port, words)
    configure_logging(Settings.model_construct(log_level="warning", log_format="text"))
    status = INTERRUPTED

    def invite(url: str, room: str) -> None:
        step = "Running your bot." if words else f"Start your bot within {wait} s."
        print(f"Address: {url}\nRoom: {room}\n{step}\n", file=sys.stderr, flush=True)

    async def run() -> None:
        nonlocal status
        async with temporary_server() as server:
            report = await check_bot(plan, server, invite)
        print(report.model_dump_json() if as_json else report.as_text())
        status = 0 if report.passed else 1

    run_until_stopped(run())
    raise Exit(status)
