"""`playhall admin`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

admin = typer.Typer(help="See who is on a running server, and keep order.", no_args_is_help=True)

Url = Annotated[str, Option(help="The server's address.")]
KeyFile = Annotated[
    Path | None,
    Option(help="The server's admin.key.", show_default="admin.key, in your data folder"),
]
Player = Annotated[str, Argument(help="The player's name, or their id as `who` shows it.")]
PlayerId = Annotated[str, Argument(help="The player's id. A name is answered with its ids.")]
LOCAL_URL = "http://127.0.0.1:8765"


def _report(url: str, key_file: Path | None, command: str, argument: str | None = None) -> None:
    from playhall.commands.admin_client import AdminClient

    AdminClient(url, key_file).report(command, argument)


@admin.command()
def who(url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """List who is connected."""
    _report(url, key_file, "who")


@admin.command()
def rooms(url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """List the open rooms and tournaments."""
    _report(url, key_file, "rooms")


@admin.command()
def close(
    code: Annotated[str, Argument(help="Its code or link.")],
    url: Url = LOCAL_URL,
    key_file: KeyFile = None,
) -> None:
    """Close a room, or cancel a tournament."""
    _report(url, key_file, "close", code)


@admin.command()
def announce(text: str, url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """Show a line to everyone, including those who come later, until `unannounce`."""
    _report(url, key_file, "announce", text)


@admin.command()
def unannounce(url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """Take the announcement down."""
    _report(url, key_file, "unannounce")


@admin.command()
def ban(player: Player, url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """Disconnect a player, and refuse their token from now on."""
    _report(url, key_file, "ban", player)


@admin.command()
def unban(player: Player, url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """Let a banned player back in."""
    _report(url, key_file, "unban", player)


@admin.command()
def erase(player: PlayerId, url: Url = LOCAL_URL, key_file: KeyFile = None) -> None:
    """Erase a player for good. The games of others stay whole."""
    _report(url, key_file, "erase", player)


@admin.command()
def export(
    file: Annotated[Path, Argument(help="The .jsonl file to write.")],
    url: Url = LOCAL_URL,
    key_file: KeyFile = None,
) -> None:
    """Save the record of every finished game, one a line."""
    from playhall.commands.admin_client import AdminClient

    AdminClient(url, key_file).export(file)
