"""Reading which games and tables an author's `Bot` class plays into its offer."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from playhall_bots.kit.bot import Bot
from playhall_bots.kit.faults import BotFault
from playhall_bots.llm.bot import LanguageModelBot
from playhall_engine.game import Game
from playhall_engine.installed import installed_games
from playhall_protocol.base import MAX_CHAT_LENGTH, Options, without_numpy
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.offers import MAX_TABLE_PATTERNS, BotOffer, TablePattern


def offer_of(bot_class: type[Bot], **fields: Any) -> BotOffer:
    """Return an offer with these fields and the class's tables. A mistake raises `BotFault`."""
    if issubclass(bot_class, LanguageModelBot):
        bot_class.endpoint()  # so that a missing setting is reported before any game
    games = _games(bot_class)
    try:
        offer = BotOffer(games=(), **fields, **_tables(bot_class, games))
    except ValidationError as error:
        raise BotFault(f"{bot_class.__name__}: {explain(error)}") from None
    return playing(offer, tuple(game.name for game in games))


def playing(offer: BotOffer, games: Sequence[str]) -> BotOffer:
    """Set an offer's games, ignoring the protocol's limit on them, which binds only workers."""
    return offer.model_copy(update={"games": games})


def _games(bot_class: type[Bot]) -> list[Game]:
    names, installed = _listed(bot_class.games), installed_games()
    for name in names:
        if not isinstance(name, str) or name not in installed:
            known = ", ".join(installed)
            raise BotFault(f"{bot_class.__name__}.games names {quoted(name)}; choose from {known}")
    return [installed[name] for name in names]


def _tables(bot_class: type[Bot], games: Sequence[Game]) -> dict[str, Any]:
    """Return the offer's `tables` and `needs`, from `only_seats` and `only_rules`."""
    name, only_seats, only_rules = bot_class.__name__, bot_class.only_seats, bot_class.only_rules
    if only_seats is None and only_rules is None:
        return {}
    sizes = {size for game in games for size in range(game.min_seats, game.max_seats + 1)}
    seats = sorted(sizes) if only_seats is None else _listed(only_seats)
    if not all(type(size) is int for size in seats):
        raise BotFault(f"{name}.only_seats should be a number, or several, as in (2, 3)")
    choices = _listed({} if only_rules is None else only_rules)
    if not all(isinstance(rules, Mapping) for rules in choices):
        raise BotFault(f"{name}.only_rules should be a dict of options, or a list of such dicts")

    choices = [without_numpy(dict(rules)) for rules in choices]
    patterns = [pattern for rules in choices for pattern in _patterns(name, games, seats, rules)]
    if not 0 < len(patterns) <= MAX_TABLE_PATTERNS:
        raise BotFault(
            f"{name}.only_seats and only_rules name {len(patterns)} kinds of table; "
            f"they may name 1 to {MAX_TABLE_PATTERNS}"
        )
    needs = [] if only_seats is None else [f"with {' or '.join(map(str, seats))} seats"]
    if all(choices):
        needs.append(f"with {', or '.join(map(_in_words, choices))}")
    return {"tables": patterns, "needs": f"it plays only {' and '.join(needs)}"[:MAX_CHAT_LENGTH]}


def _patterns(
    name: str, games: Sequence[Game], seats: Sequence[int], rules: Options
) -> list[TablePattern]:
    """Return a pattern for each size. Rules that no table could have are a mistake, so raise."""
    refusals = []
    for game in games:
        for size in seats:
            try:
                game.parse_rules(size, rules)
            except Refused as refusal:
                refusals.append(str(refusal))
            else:
                return [TablePattern(seats=size, rules=rules) for size in seats]
    cause = f": {refusals[0]}" if refusals else ""
    raise BotFault(f"{name}.only_seats and only_rules fit no table{cause}")


def _in_words(rules: Options) -> str:
    return " and ".join(f"{option}={json.dumps(value)}" for option, value in rules.items())


def _listed(value: object) -> list[Any]:
    """Return the items of a collection, or a lone value as a list of one."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return [*value]
    return [value]
