"""Seating the server's bots."""

from collections.abc import Sequence

from playhall_clients.client import Client
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Spectator


def default_bot(suited: Sequence[BotOffer], *, easy: bool) -> BotOffer:
    """The strongest of the server's own bots, or one that a newcomer can beat."""
    own = [bot for bot in suited if not bot.owner]
    if not own:
        raise PlayhallError("this server has no bot for such a table")
    if easy:
        return min(own, key=lambda bot: (bot.level != "easy", bot.kind == "random", bot.strength))
    return max(own, key=lambda bot: bot.strength)


async def fill_table(client: Client) -> None:
    """With easy bots, but not in a game of talk: there a weak teammate spoils it."""
    room = Roster(client).room
    easy = not any(offer.claims for offer in client.welcome.games if offer.game == room.game)
    table = room.game, len(room.seats), room.rules
    bot = default_bot([bot for bot in client.bots if bot.objection(*table) is None], easy=easy)
    while Roster(client).free:
        await client.add_bot(bot.kind)


def bot_label(bot: BotOffer, game: str) -> str:
    if bot.owner:
        return f"{bot.offered_as or bot.kind}, {bot.owner_name or 'another player'}'s bot"
    level = bot.level_in(game)
    return f"{level.capitalize()}: {bot.kind}" if level else bot.kind


def seat_note(who: Spectator, offers: Sequence[BotOffer], game: str) -> str:
    """What a seated bot is, in a word or two: its level or kind, or whose it is."""
    for offer in offers:
        if offer.owner == who.player:
            return f"{offer.owner_name}'s bot"
        if offer.kind == who.kind:
            return f"{offer.level_in(game) or offer.kind} bot"
    return "bot"


async def add_chosen_bot(shell: Shell) -> None:
    room = Roster(shell.client).room
    offers = [bot for bot in shell.client.bots if room.game in bot.games]
    offers.sort(key=lambda bot: (bool(bot.owner), -bot.strength))
    items = []
    for bot in offers:
        objection = bot.objection(room.game, len(room.seats), room.rules)
        note = objection or bot.about or ""
        items.append(Item(bot.kind, bot_label(bot, room.game), note, enabled=objection is None))
    if not items:
        raise PlayhallError("this server has no bots for this game")
    kind = await shell.choose("Add a bot", sorted(items, key=lambda item: not item.enabled))
    if kind is not None:
        await shell.client.add_bot(kind)
