"""Where the cards lie when a deal begins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playhall_games.engine import bad_deal, parse_deal
from playhall_games.stream import Stream
from playhall_protocol.games.whot import NUMBER_OF, PACK, WHOT, WhotDeal, WhotRules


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


def fixed(seats: int, given: Mapping[str, object]) -> Opening:
    """Check a record's own opening."""
    deal = parse_deal(WhotDeal, given)
    if len(deal.hands) != seats:
        raise bad_deal(f"there are {len(deal.hands)} hands for {seats} seats")
    if not all(deal.hands):
        raise bad_deal("a hand is empty, so the game is over before it starts")
    if deal.turn >= seats:
        raise bad_deal(f"the turn, {deal.turn}, is not a seat")
    if deal.top == WHOT:
        raise bad_deal("the call card cannot be a Whot, which leaves no shape to follow")
    named = Counter([deal.top, *deal.market, *(card for hand in deal.hands for card in hand)])
    for card in named - Counter(PACK):
        raise bad_deal(f"{card} is named {named[card]} times, but the pack has {PACK.count(card)}")
    played = list((Counter(PACK) - named).elements())
    hands = [list(hand) for hand in deal.hands]
    return Opening(hands, [*played, deal.top], list(deal.market), deal.turn)
