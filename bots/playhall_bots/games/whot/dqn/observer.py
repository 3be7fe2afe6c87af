"""Builds the encoder's observation from a `Turn`, which is all that a seat is told."""

from collections.abc import Sequence

import numpy as np

from playhall_bots.games.whot.dqn.cards import (
    ACTIONS,
    CARDS,
    KIND_OF,
    KINDS,
    Array,
    action_of,
    playable_row,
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
from playhall_games.whot.models import (
    SHAPE_OF,
    SHAPES,
    Dealt,
    Drew,
    Passed,
    Played,
    Reshuffled,
    WhotEvent,
    WhotRules,
    WhotTurn,
)


class WhotObserver:
    """Follows one game's public events, reading each only once."""

    def __init__(self, seats: int, rules: WhotRules) -> None:
        self._rules = rules
        self._flags = rule_flags(rules)
        self._read = 0
        self._sizes = [0] * seats
        self.ruled_out = np.zeros((seats, len(KINDS)), np.float32)  # as in `WhotObservation`
        self.held_back = np.zeros(seats, np.float32)
        self._pile = np.zeros(len(KINDS), np.float32)
        self._top = self._shape = 0

    def features(self, turn: WhotTurn) -> Array:
        """[FEATURES]. Turns must come in the game's order."""
        self._catch_up(turn.history)
        table = turn.table
        around = [(turn.seat + step) % turn.seats for step in range(1, turn.seats)]
        rivals = [seat for seat in around if seat not in table.out]
        legal = np.zeros(ACTIONS)
        legal[[action_of(move) for move in turn.moves]] = 1
        hand = np.bincount([KIND_OF[card] for card in turn.private.hand], minlength=len(KINDS))
        reshuffles = UNLIMITED if table.reshuffles_left is None else table.reshuffles_left
        observation = WhotObservation(
            legal=_batch(legal),
            hand=_batch(hand),
            pile=_batch(self._pile),
            top=np.array([KIND_OF[table.top]]),
            shape=np.array([SHAPES.index(table.shape)]),
            owed=_batch(table.owed),
            market=_batch(table.market),
            reshuffles=_batch(reshuffles),
            sizes=_batch([table.hands[seat] for seat in rivals]),
            ruled_out=self.ruled_out[None, rivals],
            held_back=self.held_back[None, rivals],
            rules=_batch(self._flags),
            double_decking=_batch(self._rules.double_decking),
            decking=_batch(table.decking is not None),
        )
        return encode(observation, CARDS, np)[0]

    def _catch_up(self, history: Sequence[WhotEvent]) -> None:
        for event in history[self._read :]:
            if isinstance(event, Played):
                self._played(event)
            elif isinstance(event, Drew):
                self._drew(event)
            elif isinstance(event, Passed):
                self._played_nothing(event.seat, decking=True)
            elif isinstance(event, Dealt):
                self._sizes = [self._rules.hand_size] * len(self._sizes)
                self.ruled_out[:] = self.held_back[:] = 0
                self._top, self._shape = KIND_OF[event.top], SHAPES.index(SHAPE_OF[event.top])
            if isinstance(event, Dealt | Reshuffled):
                self._pile[:] = 0
                self._pile[self._top] = 1
        self._read = len(history)

    def _played(self, event: Played) -> None:
        self._top = KIND_OF[event.card]
        self._shape = SHAPES.index(event.request or SHAPE_OF[event.card])
        self._pile[self._top] += 1
        self._sizes[event.seat] -= 1
        ruled_out, size = self.ruled_out[event.seat], self._sizes[event.seat]
        self.held_back[event.seat] += was_held_back(ruled_out[self._top], size)
        ruled_out[:] = ruled_out_by_play(ruled_out, ruled_out[self._top], size)

    def _drew(self, event: Drew) -> None:
        if event.cause in ("market", "debt"):
            self._played_nothing(event.seat, owing=event.cause == "debt")
        self._sizes[event.seat] += event.count

    def _played_nothing(self, seat: int, owing: bool = False, decking: bool = False) -> None:
        defence, blocks = self._rules.defence != "none", self._rules.whot_blocks
        row = playable_row(self._top, self._shape, owing, decking, defence, blocks)
        ruled_out = self.ruled_out[seat]
        ruled_out[:] = ruled_out_by_draw(ruled_out, CARDS.playable[row], self._sizes[seat])


def _batch(values: Array) -> Array:
    return np.asarray(values, np.float32)[None]
