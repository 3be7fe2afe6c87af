"""Building the network's input from a `Turn`, which is all that a seat is told."""

from collections.abc import Sequence

import numpy as np

from playhall_bots.games.whot.dqn.cards import (
    ACTIONS,
    CARDS,
    KIND_OF,
    KINDS,
    Array,
    action_of,
    count_indices,
    count_kinds,
    floats,
    playable_kinds,
)
from playhall_bots.games.whot.dqn.encoder import (
    UNLIMITED,
    WhotObservation,
    encode,
    rule_flags,
    ruled_out_by_draw,
    ruled_out_by_play,
    was_held_back,
)
from playhall_bots.games.whot.public_state import WhotPublicState, declined_to_play, rivals_of
from playhall_games.whot.models import SHAPES, Dealt, Played, WhotEvent, WhotRules, WhotTurn


class WhotObserver:
    """Follows one game, and keeps what its events reveal about each seat's hand."""

    def __init__(self, seats: int, rules: WhotRules) -> None:
        self._state = WhotPublicState(seats, rules)
        self.ruled_out = np.zeros((seats, len(KINDS)), np.float32)  # as in `WhotObservation`
        self.held_back = np.zeros(seats, np.float32)

    def features(self, turn: WhotTurn) -> Array:
        """Return the network's input, [FEATURES]. Turns must come in the game's order."""
        self._catch_up(turn.history)
        table, rivals = turn.table, rivals_of(turn)
        reshuffles = UNLIMITED if table.reshuffles_left is None else table.reshuffles_left
        observation = WhotObservation(
            legal=count_indices([set(map(action_of, turn.moves))], ACTIONS),
            hand=count_kinds([turn.private.hand]),
            pile=count_kinds([self._state.pile]),
            top=np.array([KIND_OF[table.top]]),
            shape=np.array([SHAPES.index(table.shape)]),
            owed=floats([table.owed]),
            market=floats([table.market]),
            reshuffles=floats([reshuffles]),
            sizes=floats([[table.hands[seat] for seat in rivals]]),
            ruled_out=self.ruled_out[None, rivals],
            held_back=self.held_back[None, rivals],
            rules=floats([rule_flags(turn.rules)]),
            double_decking=floats([turn.rules.double_decking]),
            decking=floats([table.decking is not None]),
        )
        return encode(observation, CARDS, np)[0]

    def _catch_up(self, history: Sequence[WhotEvent]) -> None:
        state = self._state
        for event in state.follow(history):
            if isinstance(event, Played):
                ruled_out, size = self.ruled_out[event.seat], state.sizes[event.seat] - 1
                of_played = ruled_out[KIND_OF[event.card]]
                self.held_back[event.seat] += was_held_back(of_played, size)
                ruled_out[:] = ruled_out_by_play(ruled_out, of_played, size)
            elif declined_to_play(event):
                ruled_out, size = self.ruled_out[event.seat], state.sizes[event.seat]
                ruled_out[:] = ruled_out_by_draw(ruled_out, playable_kinds(state), size)
            elif isinstance(event, Dealt):
                self.ruled_out[:] = self.held_back[:] = 0
