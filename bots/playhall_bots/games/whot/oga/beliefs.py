"""Inferring what each seat holds from the times that it drew or passed instead of playing."""

import numpy as np

from playhall_bots.games.whot.dqn.cards import CARDS, KIND_OF, KINDS, WHOT_KIND, Array, playable_row
from playhall_games.whot.models import (
    SHAPE_OF,
    SHAPES,
    WHOT,
    Dealt,
    Drew,
    Passed,
    Played,
    WhotTurn,
)
from playhall_games.whot.sampling import dealt_sizes, this_deal

# The chance that a player holds back a card that they could play: at first, and once seen to.
HOLDS_BACK, HOLDS_BACK_ONCE_SEEN = 0.03, 0.7


class HandBelief:
    """The evidence about each of one seat's hidden cards, oldest first."""

    def __init__(self, size: int) -> None:
        # [card, kind]: how often it would have been held back, were it of that kind.
        self._refusals = np.zeros((size, len(KINDS)))
        self.holds_back = False

    def __len__(self) -> int:
        return len(self._refusals)

    def refused(self, playable: Array) -> None:
        self._refusals += playable

    def drew(self, count: int) -> None:
        self._refusals = np.vstack([self._refusals, np.zeros((count, len(KINDS)))])

    def played(self, kind: int) -> None:
        """Remove the card that best fits `kind`, or the oldest of those that fit equally."""
        card = self._refusals[:, kind].argmin()
        self.holds_back |= bool(self._refusals[card, kind])
        self._refusals = np.delete(self._refusals, card, axis=0)

    def log_likelihoods(self) -> Array:
        """Return the log likelihood of the seat's moves if each card is each kind: [card, kind]."""
        return self._refusals * np.log(HOLDS_BACK_ONCE_SEEN if self.holds_back else HOLDS_BACK)


def infer_hands(turn: WhotTurn) -> list[HandBelief]:
    """Return a belief about each seat's hand, from the events of this deal."""
    events, rules = this_deal(turn.history), turn.rules
    hands = [HandBelief(size) for size in dealt_sizes(events, turn.table.hands)]
    top = shape = 0

    def playable(owing: bool = False, decking: bool = False) -> Array:
        row = playable_row(top, shape, owing, decking, rules.defence != "none", rules.whot_blocks)
        return CARDS.playable[row]

    for event in events:
        if isinstance(event, Dealt):
            top, shape = KIND_OF[event.top], SHAPES.index(SHAPE_OF[event.top])
        elif isinstance(event, Played):
            hands[event.seat].played(KIND_OF[event.card])
            if event.card == WHOT and not rules.whot_blocks:  # it is kept until nothing else goes
                hands[event.seat].refused(playable() * (np.arange(len(KINDS)) != WHOT_KIND))
            top, shape = KIND_OF[event.card], SHAPES.index(event.request or SHAPE_OF[event.card])
        elif isinstance(event, Passed):
            hands[event.seat].refused(playable(decking=True))
        elif isinstance(event, Drew):
            hand = hands[event.seat]
            may_be_barred = len(hand) == 1 and rules.finish_on_special == "refused"
            if event.cause in ("market", "debt") and not may_be_barred:
                hand.refused(playable(owing=event.cause == "debt"))
            hand.drew(event.count)
    return hands
