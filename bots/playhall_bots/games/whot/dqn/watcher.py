"""Builds the encoder's view from a `Turn`, which is all that a seat is told."""

from collections.abc import Sequence

import numpy as np

from playhall_bots.games.whot.dqn.cards import (
    ACTIONS,
    CARDS,
    KIND_OF,
    KINDS,
    Array,
    action_of,
    situation,
)
from playhall_bots.games.whot.dqn.encoder import (
    UNLIMITED,
    View,
    cleared_by_draw,
    cleared_by_play,
    encode,
    rule_flags,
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


class Watcher:
    """Follows one game's public events, reading each only once."""

    def __init__(self, seats: int, rules: WhotRules) -> None:
        self._rules = rules
        self._flags = rule_flags(rules)
        self._read = 0
        self._sizes = [0] * seats
        self.cleared = np.zeros((seats, len(KINDS)), np.float32)  # as in `View`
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
        view = View(
            legal=_batch(legal),
            hand=_batch(hand),
            pile=_batch(self._pile),
            top=np.array([KIND_OF[table.top]]),
            shape=np.array([SHAPES.index(table.shape)]),
            owed=_batch(table.owed),
            market=_batch(table.market),
            reshuffles=_batch(reshuffles),
            sizes=_batch([table.hands[seat] for seat in rivals]),
            cleared=self.cleared[None, rivals],
            held_back=self.held_back[None, rivals],
            rules=_batch(self._flags),
            double_decking=_batch(self._rules.double_decking),
            decking=_batch(table.decking is not None),
        )
        return encode(view, CARDS, np)[0]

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
                self.cleared[:] = self.held_back[:] = 0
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
        cleared, size = self.cleared[event.seat], self._sizes[event.seat]
        self.held_back[event.seat] += was_held_back(cleared[self._top], size)
        cleared[:] = cleared_by_play(cleared, cleared[self._top], size)

    def _drew(self, event: Drew) -> None:
        if event.cause in ("market", "debt"):
            self._played_nothing(event.seat, owing=event.cause == "debt")
        self._sizes[event.seat] += event.count

    def _played_nothing(self, seat: int, owing: bool = False, decking: bool = False) -> None:
        defence, blocks = self._rules.defence != "none", self._rules.whot_blocks
        row = situation(self._top, self._shape, owing, decking, defence, blocks)
        cleared = self.cleared[seat]
        cleared[:] = cleared_by_draw(cleared, CARDS.playable[row], self._sizes[seat])


def _batch(values: Array) -> Array:
    return np.asarray(values, np.float32)[None]
