"""Seating the server's bots."""

from playhall_clients.client import Client
from playhall_clients.terminal.dialogs import Item
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_protocol.errors import PlayhallError


async def fill_table(client: Client) -> None:
    """Put the strongest bot that suits the table into every empty seat."""
    room = Roster(client).room
    table = room.game, len(room.seats), room.rules
    suitable = [bot for bot in client.bots if bot.objection(*table) is None]
    if not suitable:
        raise PlayhallError("this server has no bot for such a table")
    kind = max(suitable, key=lambda bot: bot.strength).kind
    while Roster(client).free:
        await client.add_bot(kind)


async def add_chosen_bot(shell: Shell) -> None:
    room = Roster(shell.client).room
    items = []
    for bot in sorted(shell.client.bots, key=lambda bot: -bot.strength):
        objection = bot.objection(room.game, len(room.seats), room.rules)
        label = f"{bot.kind} ({bot.level})" if bot.level else bot.kind
        note = objection or bot.about or ""
        items.append(Item(bot.kind, label, note, enabled=objection is None))
    if not items:
        raise PlayhallError("this server has no bots on offer")
    kind = await shell.choose("Add a bot", sorted(items, key=lambda item: not item.enabled))
    if kind is not None:
        await shell.client.add_bot(kind)
