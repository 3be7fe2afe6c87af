"""Seating the server's bots."""

from collections.abc import Mapping, Sequence

from playhall_clients.client import Client
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer, GameOffer
from playhall_protocol.to_client import Spectator

LEVELS = ("easy", "medium", "hard")


def default_bot(
    bots: Sequence[BotOffer], game: GameOffer, seats: int, rules: Mapping[str, object]
) -> BotOffer | None:
    """Return the server's bot that fills a table unless the player chooses another.

    A preferred one comes first. Otherwise it is the strongest bot of the easiest level, with
    `random` last. In a game with claims it is the strongest of all, because a weak teammate spoils
    such a game.
    """

    def rank(bot: BotOffer) -> tuple[int, ...]:
        easiest_first = (_level_rank(bot, game.game), bot.kind == "random")
        return not bot.preferred, *(() if game.claims else easiest_first), -bot.strength

    suited = (bot for bot in bots if not bot.owner and not bot.objection(game.game, seats, rules))
    return min(suited, key=rank, default=None)


def listed_bots(bots: Sequence[BotOffer], game: str) -> list[BotOffer]:
    """Return a game's bots as a menu lists them: by level, then players' own, then the rest."""

    def rank(bot: BotOffer) -> tuple[int, bool, int]:
        return len(LEVELS) if bot.owner else _level_rank(bot, game), not bot.owner, -bot.strength

    return sorted((bot for bot in bots if game in bot.games), key=rank)


def _level_rank(bot: BotOffer, game: str) -> int:
    return (*LEVELS, None).index(bot.level_in(game))


async def fill_table(client: Client) -> None:
    """Seat the default bot in every free seat."""
    room = Roster(client).room
    game = next(offer for offer in client.welcome.games if offer.game == room.game)
    bot = default_bot(client.bots, game, len(room.seats), room.rules)
    if bot is None:
        raise PlayhallError("this server has no bot for such a table")
    while Roster(client).free:
        await client.add_bot(bot.kind)


def bot_label(bot: BotOffer, game: str) -> str:
    if bot.owner:
        return f"{bot.offered_as or bot.kind}, {bot.owner_name or 'another player'}'s bot"
    level = bot.level_in(game)
    return f"{bot.kind} ({level})" if level else bot.kind


def seat_note(who: Spectator, offers: Sequence[BotOffer], game: str) -> str:
    """Return a word or two for a seated bot: whose it is, or else its kind and level."""
    offer = next((offer for offer in offers if offer.kind == who.kind), None)
    if offer is None:
        return "bot"
    if offer.owner_name:
        return f"{offer.owner_name}'s bot"
    level = offer.level_in(game)
    return f"{offer.kind}, {level} bot" if level else f"{offer.kind} bot"


async def add_chosen_bot(shell: Shell) -> None:
    room = Roster(shell.client).room
    await shell.client.add_bot(await choose_bot(shell, room.game, len(room.seats), room.rules))


async def choose_bot(shell: Shell, game: str, seats: int, rules: Mapping[str, object]) -> str:
    """Ask which bot to add to such a table, and return its kind."""
    items = []
    for bot in listed_bots(shell.client.bots, game):
        objection = bot.objection(game, seats, rules)
        note = objection or bot.about or ""
        items.append(Item(bot.kind, bot_label(bot, game), note, enabled=objection is None))
    if not items:
        raise PlayhallError("this server has no bots for this game")
    return await shell.choose("Add a bot", sorted(items, key=lambda item: not item.enabled))
