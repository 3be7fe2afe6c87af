"""What playing a card does. The engine, the narrator and the bots all ask here."""

from playhall_games.whot.legal import is_special
from playhall_games.whot.models import (
    GENERAL_MARKET,
    HOLD_ON,
    NUMBER_OF,
    PICKS,
    SUSPENSION,
    WhotRules,
)


def special_number(card: str, rules: WhotRules) -> int | None:
    """Return the card's number if the rules give that number an effect."""
    return NUMBER_OF[card] if NUMBER_OF[card] in rules.specials else None


def owed_after(card: str, owed: int, rules: WhotRules) -> int:
    """Return how many cards the next player owes, once `card` is played by one who owed `owed`."""
    number = special_number(card, rules)
    if number not in PICKS or (owed and rules.defence == "cancel"):
        return 0
    return owed if owed and rules.defence == "pass" else owed + PICKS[number]


def seats_advanced(card: str, players: int, rules: WhotRules) -> int:
    """Return how many of the `players` in the deal the turn moves on, double decking aside."""
    number = special_number(card, rules)
    if number == HOLD_ON or (number == GENERAL_MARKET and rules.market_continues):
        return 0
    if number == SUSPENSION:
        return 3 if rules.star_skips_two and card == "star-8" and players > 2 else 2
    return 1


def starts_decking(card: str, rules: WhotRules) -> bool:
    """Return whether the card's player is then asked for another of its number."""
    return rules.double_decking and not is_special(card, rules)
