"""The `streak` baseline, which plays the Whot! card that starts its longest run of plays."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playhall_bots.kit.bot import Bot
from playhall_games.whot.effects import seats_advanced
from playhall_games.whot.legal import is_special
from playhall_games.whot.models import (
    NUMBER_OF,
    PICKS,
    SHAPE_OF,
    SHAPES,
    VALUE_OF,
    WHOT,
    Play,
    WhotMove,
    WhotRules,
    WhotTurn,
)


class StreakBot(Bot):
    games = ("whot",)

    def choose(self, turn: WhotTurn) -> WhotMove:
        players = turn.seats - len(turn.table.out)
        return streak_move(turn.moves, turn.private.hand, turn.rules, players)


def streak_move(
    moves: Sequence[WhotMove], hand: Sequence[str], rules: WhotRules, players: int
) -> WhotMove:
    """Return `streak`'s choice of `moves`. `players` is the number still in the deal."""
    cards = list(dict.fromkeys(move.card for move in moves if type(move) is Play))
    if not cards:
        return moves[0]  # the draw, or the pass
    if len(cards) > 1:
        runs = RunSearch(hand, rules, players)
        cards = [max(cards, key=lambda card: (runs.best_from(card), card_preference(card)))]
    return way_to_play(cards[0], moves, hand)


def way_to_play(card: str, moves: Sequence[WhotMove], hand: Sequence[str]) -> Play:
    """Return the move that plays `card`, with any call. A Whot requests the longest shape held."""
    request = None
    if card == WHOT:
        held = Counter(SHAPE_OF.get(other) for other in hand)
        request = max(SHAPES, key=lambda shape: held[shape])
    # The move with the call is listed first.
    return next(
        move
        for move in moves
        if type(move) is Play and (move.card, move.request) == (card, request)
    )


def card_preference(card: str) -> tuple[bool, bool, int]:
    """Rank cards whose runs are equal: a 2 or 5 first, then the highest value, and a Whot last."""
    return NUMBER_OF[card] in PICKS, card != WHOT, VALUE_OF[card]


class StreakRun(NamedTuple):
    goes_out: bool
    length: int


class RunSearch:
    """Searches a hand for runs: cards that keep the turn ("links"), then at most one other."""

    def __init__(self, hand: Sequence[str], rules: WhotRules, players: int) -> None:
        self._rules = rules
        self._size = len(hand)
        keeps_turn = (0, 2) if players == 2 else (0,)
        self._links = [card for card in hand if seats_advanced(card, players, rules) in keeps_turn]
        self._others = [card for card in hand if card not in self._links]
        self._known: dict[tuple[str, frozenset[str]], StreakRun] = {}

    def best_from(self, card: str) -> StreakRun:
        if card not in self._links:
            return self._ending_with(card, 1)
        return self._after_link(card, frozenset([card]))

    def _after_link(self, link: str, played: frozenset[str]) -> StreakRun:
        if (link, played) in self._known:
            return self._known[link, played]
        best = self._ending_with(link, len(played))
        last = next((card for card in self._others if can_follow(card, link)), None)
        if last is not None:
            best = max(best, self._ending_with(last, len(played) + 1))
        # Stopping at a run that cannot be beaten is what keeps a large hand quick.
        upper_bound = self._upper_bound()
        for card in self._links:
            if best < upper_bound and card not in played and can_follow(card, link):
                best = max(best, self._after_link(card, played | {card}))
        self._known[link, played] = best
        return best

    def _upper_bound(self) -> StreakRun:
        if self._others:
            return self._ending_with(self._others[0], len(self._links) + 1)
        return self._ending_with(self._links[0], len(self._links))

    def _ending_with(self, card: str, length: int) -> StreakRun:
        if length < self._size:
            return StreakRun(False, length)
        finish = self._rules.finish_on_special if is_special(card, self._rules) else "wins"
        return StreakRun(finish == "wins", length - 1 if finish == "refused" else length)


def can_follow(card: str, link: str) -> bool:
    return card == WHOT or SHAPE_OF[card] == SHAPE_OF[link] or NUMBER_OF[card] == NUMBER_OF[link]
