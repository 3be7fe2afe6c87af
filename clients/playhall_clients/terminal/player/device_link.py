"""Play as the same player on another device, through the link PAGE#/me/TOKEN/NAME."""

import re
from urllib.parse import quote

from rich.text import Text

from playhall_clients.client import connect
from playhall_clients.terminal.net.identity import Identities
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import LinkDialog
from playhall_clients.terminal.ui.text import RED
from playhall_protocol.errors import PlayhallError, Refused


def read_link(url: str) -> tuple[str, str | None]:
    """Return the server's address, and the token that the link carries, if any."""
    address, _, fragment = url.partition("#")
    fragment = "".join(fragment.split())  # a link copied from a screen may have been wrapped
    if fragment.split("/")[:2] != ["", "me"]:
        return address, None
    found = re.fullmatch(r"/me/([\w-]{1,256})/[^/]+/?", fragment, re.ASCII)
    if not found:
        raise PlayhallError("that link is incomplete: it should end in #/me/TOKEN/NAME")
    return address, found[1]


async def import_player(
    server: str, name: str | None, token: str, identities: Identities, proxy: str | bool = False
) -> tuple[str, str]:
    """Save a linked player once the server accepts the token. Return their name and a notice.

    A `name` renames the player.
    """
    try:
        async with connect(server, name=name, token=token, slot="link", proxy=proxy) as client:
            name = client.welcome.name  # a slot of its own displaces nobody
    except Refused as refusal:
        if refusal.code != "bad_token":
            raise
        raise PlayhallError("this server does not know the player in that link") from None
    earlier = identities.make_default(server, name, token)
    undo = f' To be who you were before, use --name "{earlier}".' if earlier else ""
    return name, f"You are now {name} on this server.{undo}"


async def show_device_link(shell: Shell) -> None:
    warning = "Anyone who sees the link can play as you, until you revoke it."
    if not await shell.confirm(f"{warning} Show it?", "Yes, show it", default=False):
        return
    connection = shell.connection
    token, name = shell.client.welcome.token, quote(connection.name, safe="")
    lines = [
        Text(f"Keep it secret. {warning}", RED),
        Text("Open it in your other browser, or run playhall play 'LINK' there:"),
    ]
    link = connection.link(f"me/{token}/{name}")
    shell.push_screen(LinkDialog("Play on another device", lines, link))
