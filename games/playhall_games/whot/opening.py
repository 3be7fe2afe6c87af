"""Laying out the cards at the start of a deal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from playhall_engine.stream import Stream
from playhall_games.whot.models import NUMBER_OF, PACK, WHOT, WhotDeal, WhotRules


@dataclass
class Opening:
    hands: list[list[str]]
    pile: list[str]  # the call card last
    market: list[str]  # the next card to draw first
    turn: int


def shuffled(seats: int, live: Sequence[int], rules: WhotRules, stream: Stream) -> Opening:
    """Take out the first plain card to call with, then deal each live seat a block of the rest."""
    cards = list(PACK)
    stream.shuffle(cards)
    top = next(card for card in cards if card != WHOT and NUMBER_OF[card] not in rules.specials)
    cards.remove(top)
    # Every card ahead of the call card is a special one, and the first seat would get them all.
    stream.shuffle(cards)
    hands: list[list[str]] = [[] for _ in range(seats)]
    for seat in live:
        hands[seat], cards = cards[: rules.hand_size], cards[rules.hand_size :]
    return Opening(hands, [top], cards, turn=live[stream.below(len(live))])


def fixed(seats: int, deal: WhotDeal) -> Opening:
    """Check and lay out a record's fixed opening."""
    if len(deal.hands) != seats:
        raise ValueError(f"there are {len(deal.hands)} hands for {seats} seats")
    if not all(deal.hands):
        raise ValueError("a hand is empty, so the game is over before it starts")
    if deal.turn >= seats:
        raise ValueError(f"the turn, {deal.turn}, is not a seat")
    if deal.top == WHOT:
        raise ValueError("the call card cannot be a Whot, which leaves no shape to follow")
    named = Counter([deal.top, *deal.market, *(card for hand in deal.hands for card in hand)])
    for card in named - Counter(PACK):
        raise ValueError(
            f"{card} is named {named[card]} times, but the pack has {PACK.count(card)}"
        )
    played = list((Counter(PACK) - named).elements())
    hands = [list(hand) for hand in deal.hands]
    return Opening(hands, [*played, deal.top], list(deal.market), deal.turn)
