"""`playhall play`."""

from typing import Annotated

import typer


def play(
    url: Annotated[
        str | None,
        typer.Argument(
            help="The server's address, or the link that brings you from another device.",
            show_default="the one on this machine",
        ),
    ] = None,
    room: Annotated[
        str | None, typer.Option(metavar="CODE", help="Go straight to this room.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="Who to be. Each name is its own player, so two terminals can be two."),
    ] = None,
) -> None:
    """Play in the terminal."""
    from playhall_clients.address import DEFAULT_URL
    from playhall_clients.terminal.launch import launch

    launch(url or DEFAULT_URL, room, name)
