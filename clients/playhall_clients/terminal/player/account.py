"""The account menu: another device, revoking a link, downloading games and erasure."""

from pathlib import Path

from playhall_clients.terminal.player.device_link import show_device_link
from playhall_clients.terminal.player.past_games import save_without_overwriting
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item
from playhall_clients.terminal.ui.text import counted
from playhall_protocol.errors import PlayhallError


async def show_account_menu(shell: Shell) -> None:
    items = [
        Item(show_device_link, "Play on another device", "As the same player, by a secret link."),
        Item(_revoke, "Revoke my link", "If someone else has seen it."),
        Item(_download, "Download my games", "Into one file in this folder."),
        Item(_erase, "Erase me", "From this server, for good."),
    ]
    action = await shell.choose("Your account", items)
    await action(shell)


async def _revoke(shell: Shell) -> None:
    outcome = "Your link stops working, and your other devices are signed out."
    if await shell.confirm(outcome, "Yes, do it", default=False):
        await shell.connection.revoke()
        shell.flash("the old link is dead. This terminal is still you, and can show a new one")


async def _download(shell: Shell) -> None:
    lines = await shell.client.download_games()
    if not lines:
        raise PlayhallError("you have not finished a game on this server yet")
    path = Path(f"playhall-games-{len(lines)}.jsonl")
    save_without_overwriting(path, "".join(f"{line}\n" for line in lines).encode())
    shell.flash(f"saved {counted(len(lines), 'game')} in {path}")


async def _erase(shell: Shell) -> None:
    outcome = "Your name and ratings leave every game and leaderboard. This cannot be undone."
    if await shell.confirm(outcome, "Yes, do it", default=False):
        await shell.client.erase_me()
