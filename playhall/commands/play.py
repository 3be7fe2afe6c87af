"""`playhall play`."""

from typing import Annotated

import typer


def play(
    url: Annotated[
        str | None,
        typer.Argument(
            help="The server's address, or a link: to a room, a tournament, a replay, or you on "
            "another device.",
            show_default="the one on this machine",
        ),
    ] = None,
    room: Annotated[
        str | None,
        typer.Option(
            "--room",
            "--tournament",
            metavar="CODE",
            help="Go straight to this room, or enter this tournament, by its code or its link.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="Who to be. Each name is its own player, so two terminals can be two."),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="PLAYHALL_PASSWORD",
            help="A private server's. Left out, a new player is asked for it.",
        ),
    ] = None,
    proxy: Annotated[
        str,
        typer.Option(metavar="URL", help="Connect through a proxy; `system` is this machine's."),
    ] = "none",
) -> None:
    """Play in the terminal."""
    from playhall_clients.address import proxy_in_flag
    from playhall_clients.terminal.launch import launch

    launch(url, room, name, password, proxy_in_flag(proxy))
