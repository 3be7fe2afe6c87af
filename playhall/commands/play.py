"""`playhall play`."""

from typing import Annotated

import typer


def play(
    url: Annotated[
        str | None,
        typer.Argument(
            help="The server's address, or a link: to a room, a replay, or you on another device.",
            show_default="the one on this machine",
        ),
    ] = None,
    room: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Go straight to this room, by its code or its link."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="Who to be. Each name is its own player, so two terminals can be two."),
    ] = None,
) -> None:
    """Play in the terminal."""
    from playhall_clients.terminal.launch import launch

    launch(url, room, name)
