"""Sampling the cards that a seat cannot see, given all that it has seen of the deal.

A deal has one market after another: first the pack, and then the pile at each reshuffle. Everyone
knows which cards each market held, and how many of them each seat took. So a card that was
reshuffled is never in a hand that has not drawn since, and an older card is never in the market.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from playhall_engine.stream import Stream
from playhall_games.whot.models import (
    PACK,
    WHOT,
    Dealt,
    Drew,
    Played,
    Reshuffled,
    WhotEvent,
    WhotTurn,
)

# A fixed opening may leave cards out, under the call card. They are kept like one more hand.
_LEFT_OUT = -1


class Layout(NamedTuple):
    hands: list[list[str]]
    pile: list[str]  # the call card last
    market: list[str]


class _SeenCard(NamedTuple):
    """A card that was seen in a hand, and the markets from which it may have come there."""

    seat: int
    card: str
    markets: list[int]


def this_deal(history: Sequence[WhotEvent]) -> Sequence[WhotEvent]:
    """Return the events from the latest `Dealt` on."""
    start = next(at for at in reversed(range(len(history))) if type(history[at]) is Dealt)
    return history[start:]


def dealt_sizes(events: Sequence[WhotEvent], sizes_now: Sequence[int]) -> list[int]:
    """Return the size of each hand before a deal's events. A fixed opening's may differ."""
    sizes = list(sizes_now)
    for event in events:
        if type(event) is Played:
            sizes[event.seat] += 1
        elif type(event) is Drew:
            sizes[event.seat] -= event.count
    return sizes


def sample_layout(turn: WhotTurn, stream: Stream) -> Layout:
    """Return a random layout with every card in a place that the seat could not rule out."""
    events = this_deal(turn.history)
    dealt = dealt_sizes(events, turn.table.hands)
    for first_market in _first_market_sizes(events, sum(dealt), turn.table.market):
        counts = _MarketCounts(dealt, first_market, stream)
        if counts.follow(events, turn) and counts.assign_markets():
            return counts.deal_the_rest(turn)
    raise ValueError("no deal could have led to this turn")


def _first_market_sizes(events: Sequence[WhotEvent], dealt: int, market_now: int) -> list[int]:
    """Return the first market's possible sizes, likeliest first. Only a fixed opening's varies."""
    draws = []
    for event in events:
        if type(event) is Drew:
            draws.append(event.count)
        elif type(event) is Reshuffled:
            return [len(PACK) - 1 - dealt, sum(draws[:-1]) + 1, sum(draws[:-1])]
    return [market_now + sum(draws)]


class _MarketCounts:
    """For each market, its cards that are still unseen and how many of them each seat holds."""

    def __init__(self, dealt: Sequence[int], first_market: int, stream: Stream) -> None:
        self._stream = stream
        self._unseen = [Counter(PACK)]
        self._held = [Counter(dict(enumerate(dealt)))]
        self._held[0][_LEFT_OUT] = len(PACK) - 1 - sum(dealt) - first_market
        self._left_out = self._held[0][_LEFT_OUT]
        self._market_size = first_market  # below 0 after a draw that a reshuffle completed
        self._market_of: dict[str, int] = {}  # of the cards that have been reshuffled
        self._pile: list[str] = []
        self._ambiguous: list[_SeenCard] = []

    def follow(self, events: Sequence[WhotEvent], turn: WhotTurn) -> bool:
        """Count the deal's events and the seat's own hand. Return False if they do not add up."""
        drawer = 0
        for event in events:
            if type(event) is Dealt:
                self._pile.append(event.top)
                self._unseen[0][event.top] -= 1
            elif type(event) is Played:
                self._pile.append(event.card)
                self._saw(event.seat, event.card)
            elif type(event) is Drew:
                drawer = event.seat
                self._held[-1][drawer] += event.count
                self._market_size -= event.count
            elif type(event) is Reshuffled:
                if self._market_size > 0:
                    return False
                self._reshuffle(drawer)
        for card in turn.private.hand:
            self._saw(turn.seat, card)
        return all(count >= 0 for held in self._held for count in held.values())

    def _reshuffle(self, drawer: int) -> None:
        cards, self._pile = self._pile[:-1], self._pile[-1:]
        self._held[-1][drawer] += self._market_size
        self._held.append(Counter({drawer: -self._market_size}))
        self._unseen.append(Counter(cards))
        self._market_size += len(cards) + (self._left_out if len(self._held) == 2 else 0)
        self._market_of |= dict.fromkeys(cards, len(self._held) - 1)

    def _saw(self, seat: int, card: str) -> None:
        if card == WHOT:  # the five are alike
            markets = [market for market, held in enumerate(self._held) if held[seat] > 0]
        elif card in self._market_of or not self._left_out:
            markets = [self._market_of.get(card, 0)]
        else:
            markets = [0, 1][: len(self._held)]
        if len(markets) == 1 and not self._left_out:
            self._unseen[markets[0]][card] -= 1
            self._held[markets[0]][seat] -= 1
        elif card in self._market_of and card != WHOT:
            self._ambiguous.insert(0, _SeenCard(seat, card, markets))  # settled before any guess
        else:
            self._ambiguous.append(_SeenCard(seat, card, markets))

    def assign_markets(self, start: int = 0) -> bool:
        """Choose a market for each card whose origin is ambiguous, with backtracking."""
        if start == len(self._ambiguous):
            return True
        seat, card, markets = self._ambiguous[start]
        # Each way is the counts from which the card takes one.
        ways: list[list[tuple[Counter[Any], object]]] = [
            [(self._unseen[market], card), (self._held[market], seat)] for market in markets
        ]
        if 1 in markets:
            ways.append(
                [(self._unseen[0], card), (self._held[0], _LEFT_OUT), (self._held[1], seat)]
            )
        self._stream.shuffle(ways)
        for way in ways:
            if all(counts[key] > 0 for counts, key in way):
                for counts, key in way:
                    counts[key] -= 1
                if self.assign_markets(start + 1):
                    return True
                for counts, key in way:
                    counts[key] += 1
        return False

    def deal_the_rest(self, turn: WhotTurn) -> Layout:
        hands: list[list[str]] = [[] for _ in range(turn.seats)]
        hands[turn.seat] = list(turn.private.hand)
        cards: list[str] = []  # what no seat took from one market; only left-out cards outlast it
        for unseen, held in zip(self._unseen, self._held, strict=True):
            cards += unseen.elements()
            self._stream.shuffle(cards)
            for seat, hand in enumerate(hands):
                hand += [cards.pop() for _ in range(held[seat])]
        return Layout(hands, cards[turn.table.market :] + self._pile, cards[: turn.table.market])
