"""`playhall bot`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


def bot(
    bots: Annotated[
        list[str],
        Argument(metavar="BOT", help="A built-in kind or file.py:Class. A worker takes several."),
    ],
    url: Annotated[
        str, Option(help="The server: its page's address or its socket's.")
    ] = "http://127.0.0.1:8765",
    room: Annotated[str | None, Option(metavar="CODE", help="Take a seat in this room.")] = None,
    offer: Annotated[
        bool, Option("--offer", help="Be a worker: take a seat whenever a host asks for this bot.")
    ] = False,
    key_file: Annotated[Path | None, Option(help="The server's bot key, for --offer.")] = None,
    name: Annotated[str | None, Option(help="The name that others see.")] = None,
    token_file: Annotated[
        Path | None, Option(help="Keep the bot's identity in this file, from run to run.")
    ] = None,
    games: Annotated[int | None, Option(min=1, help="Leave after this many games.")] = None,
    pause: Annotated[
        float,
        Option(
            min=0,
            envvar="PLAYHALL_BOT_PAUSE",
            help="A built-in bot's mean wait, in seconds, while a person is in the room.",
        ),
    ] = 0.8,
    attached: Annotated[bool, Option("--attached", hidden=True)] = False,
) -> None:
    """Seat a bot in a room, or keep bots on call at a server."""
    if offer == (room is not None):
        raise BadParameter("give either --room CODE or --offer")
    if offer and (token_file or games):
        raise BadParameter("--token-file and --games go with --room, not --offer")
    if not offer and len(bots) > 1:
        raise BadParameter("--room seats one bot; run the command once for each")

    from playhall.process import exit_with_parent, run_until_stopped

    if attached:  # started by `playhall serve`
        exit_with_parent()

    import logging

    from playhall_bots.catalogue import load_bot
    from playhall_bots.guest import visit
    from playhall_bots.worker import Worker
    from playhall_protocol.text_files import read_text

    logging.basicConfig(level=logging.WARNING if attached else logging.INFO, format="%(message)s")
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    entrants = [load_bot(spec) for spec in bots]
    if room is not None:
        run_until_stopped(
            visit(
                url, room, entrants[0], name=name, token_file=token_file, games=games, pause=pause
            )
        )
    elif key_file is None:
        raise BadParameter("--offer needs --key-file: the bot.key beside the server's database")
    else:
        run_until_stopped(Worker(url, read_text(key_file).strip(), entrants, pause, name).run())
