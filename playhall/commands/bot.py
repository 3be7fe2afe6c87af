"""`playhall bot`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

DEFAULT_TABLES = 4


def bot(
    bots: Annotated[
        list[str],
        Argument(metavar="BOT", help="A kind or file.py:Class. A worker takes several."),
    ],
    url: Annotated[
        str | None,
        Option(help="The server's page or socket.", show_default="the link's, or this machine's"),
    ] = None,
    room: Annotated[
        str | None, Option(metavar="CODE", help="Take a seat in this room. Its link works too.")
    ] = None,
    tournament: Annotated[
        str | None, Option(metavar="CODE", help="Enter this tournament, and play it to the end.")
    ] = None,
    on_call: Annotated[
        bool, Option("--on-call", help="Stay online as your own player, for any host to invite.")
    ] = False,
    tables: Annotated[
        int | None,
        Option(
            min=1, max=1000, help="The most at once, on call.", show_default=str(DEFAULT_TABLES)
        ),
    ] = None,
    offer: Annotated[
        bool, Option("--offer", help="Be one of the server's own workers. It needs --key-file.")
    ] = False,
    key_file: Annotated[Path | None, Option(help="The server's bot key, for --offer.")] = None,
    name: Annotated[str | None, Option(help="The name that others see.")] = None,
    token_file: Annotated[
        Path | None, Option(help="Keep the bot's identity in this file, from run to run.")
    ] = None,
    games: Annotated[int | None, Option(min=1, help="Leave after this many games.")] = None,
    password: Annotated[
        str | None, Option(envvar="PLAYHALL_PASSWORD", help="The server's, if it has one.")
    ] = None,
    proxy: Annotated[
        str, Option(metavar="URL", help="Connect through a proxy; `system` is this machine's.")
    ] = "none",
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
    """Seat a bot in a room or a tournament, or keep bots on call."""
    code = tournament if room is None else room
    for wrong, why in [
        (
            offer + on_call + (room is not None) + (tournament is not None) != 1,
            "give one of --room CODE, --tournament CODE, --on-call and --offer",
        ),
        (len(bots) > 1 and not offer, "only --offer takes several bots; run one command for each"),
        (games and room is None, "--games goes with --room"),
        (tables and not on_call, "--tables goes with --on-call"),
        (on_call and not token_file, "--on-call needs --token-file, to keep the bot's identity in"),
        (offer and token_file, "--token-file does not go with --offer"),
        (offer and not key_file, "--offer needs --key-file: the bot.key beside the database"),
    ]:
        if wrong:
            raise BadParameter(why)

    import logging

    from playhall_bots.catalogue import BUILT_INS, load_bot
    from playhall_bots.online.joining import join_and_play
    from playhall_bots.online.login import BotLogin
    from playhall_bots.online.process import run_until_stopped
    from playhall_bots.online.worker import Worker
    from playhall_clients.address import DEFAULT_URL, proxy_in_flag, server_in_link
    from playhall_protocol.text_files import read_text

    logging.basicConfig(level=logging.WARNING if attached else logging.INFO, format="%(message)s")
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    url = url or server_in_link(code or "") or DEFAULT_URL
    login = BotLogin(url, proxy_in_flag(proxy), password, token_file)
    if code is not None:
        work = join_and_play(
            login,
            code,
            load_bot(bots[0]),
            name=name,
            games=games,
            pause=pause,
            tournament=tournament is not None,
        )
    elif on_call:
        entrant = load_bot(bots[0])
        kind = (name or entrant.offer.kind).strip()
        changes = {"kind": kind, "max_tables": tables or DEFAULT_TABLES}
        own = replace(entrant, offer=entrant.offer.model_copy(update=changes))
        work = Worker(login, None, [own], pause, name).run()
    else:
        assert key_file is not None
        key = read_text(key_file).strip()
        offered = [BUILT_INS.get(spec) or load_bot(spec) for spec in bots]
        worker = Worker(replace(login, password=key), key, offered, pause, name)
        work = worker.run(with_packaged=attached)
    run_until_stopped(work, supervised=attached)
