"""Inferring what each seat holds from the times that it drew or passed instead of playing."""

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.dqn.cards import KIND_OF, KINDS, WHOT_KIND, playable_kinds
from playhall_bots.games.whot.public_state import WhotPublicState, declined_to_play
from playhall_games.whot.models import WHOT, Drew, Played, WhotTurn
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
    state = WhotPublicState(turn.seats, rules)
    for event in state.follow(events):
        if isinstance(event, Played):
            hands[event.seat].played(KIND_OF[event.card])
            if event.card == WHOT and not rules.whot_blocks:  # it is kept until nothing else goes
                others = np.arange(len(KINDS)) != WHOT_KIND
                hands[event.seat].refused(playable_kinds(state) * others)
        elif declined_to_play(event):
            may_be_barred = len(hands[event.seat]) == 1 and rules.finish_on_special == "refused"
            if state.decking or not may_be_barred:
                hands[event.seat].refused(playable_kinds(state))
        if isinstance(event, Drew):
            hands[event.seat].drew(event.count)
    return hands
