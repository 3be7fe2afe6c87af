"""Building the network's input from a `Turn`, which is all that a seat is told."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.dqn.cards import (
    ACTIONS,
    CARDS,
    KIND_OF,
    KINDS,
    action_of,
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
from playhall_games.whot.models import (
    SHAPES,
    Dealt,
    Played,
    WhotEvent,
    WhotRules,
    WhotTable,
    WhotTurn,
)


class MoverView(NamedTuple):
    """What the seat to move can see in one game."""

    table: WhotTable
    hand: Sequence[str]
    pile: Sequence[str]
    actions: Collection[int]  # the legal ones


class WhotObserver:
    """Follows one game, and keeps what its events reveal about each seat's hand."""

    def __init__(self, seats: int, rules: WhotRules, opening: Sequence[int] = ()) -> None:
        self._state = WhotPublicState(seats, rules, opening)
        self.ruled_out = np.zeros((seats, len(KINDS)), np.float32)  # as in `WhotObservation`
        self.held_back = np.zeros(seats, np.float32)

    def features(self, turn: WhotTurn) -> Array:
        """Return the network's input, [FEATURES]. Turns must come in the game's order."""
        self._catch_up(turn.history)
        actions = set(map(action_of, turn.moves))
        view = MoverView(turn.table, turn.private.hand, self._state.pile, actions)
        return encode_views([view], turn.rules, self.ruled_out[None], self.held_back[None])[0]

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


def encode_views(
    views: Sequence[MoverView], rules: WhotRules, ruled_out: Array, held_back: Array
) -> Array:
    """Return the network's input for each view. The two arrays are indexed by [game, seat]."""
    tables, hands, piles, actions = zip(*views, strict=True)
    rivals = np.arange(len(views))[:, None], np.array([rivals_of(table) for table in tables])
    reshuffles = [table.reshuffles_left for table in tables]
    observation = WhotObservation(
        legal=_counts(actions, ACTIONS),
        hand=_kinds(hands),
        pile=_kinds(piles),
        top=np.array([KIND_OF[table.top] for table in tables]),
        shape=np.array([SHAPES.index(table.shape) for table in tables]),
        owed=_floats([table.owed for table in tables]),
        market=_floats([table.market for table in tables]),
        reshuffles=_floats([UNLIMITED if left is None else left for left in reshuffles]),
        sizes=_floats([table.hands for table in tables])[rivals],
        ruled_out=ruled_out[rivals],
        held_back=held_back[rivals],
        rules=np.tile(_floats(rule_flags(rules)), (len(views), 1)),
        double_decking=_floats([rules.double_decking] * len(views)),
        decking=_floats([table.decking is not None for table in tables]),
    )
    return encode(observation, CARDS, np)


def _floats(values: Array) -> Array:
    return np.asarray(values, np.float32)


def _kinds(hands: Sequence[Sequence[str]]) -> Array:
    """Count the cards of each hand by kind: [game, kind]."""
    return _counts([[KIND_OF[card] for card in hand] for hand in hands], len(KINDS))


def _counts(groups: Sequence[Collection[int]], width: int) -> Array:
    """Count how often each number is in each group: [game, width]."""
    cells = [row * width + number for row, group in enumerate(groups) for number in group]
    return _floats(np.bincount(cells, minlength=len(groups) * width).reshape(-1, width))
