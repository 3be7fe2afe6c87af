"""Cards and moves as array indices. The five Whots are one kind of card, so there are 50 kinds."""

from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.public_state import WhotPublicState
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import (
    NUMBER_OF,
    PACK,
    PICK_THREE,
    PICK_TWO,
    SHAPE_OF,
    SHAPES,
    VALUE_OF,
    WHOT,
    Play,
    WhotMove,
)

KINDS = (*SHAPE_OF, WHOT)
KIND_OF = {card: kind for kind, card in enumerate(KINDS)}
WHOT_KIND = KIND_OF[WHOT]

# An action is one of the 49 shaped cards, a Whot with one of the 5 requests, or going to market.
# A pass is legal only when going to market is not, so the two are one action.
DRAW_ACTION = WHOT_KIND + len(SHAPES)
ACTIONS = DRAW_ACTION + 1

MAX_SEATS = 6


def action_of(move: WhotMove) -> int:
    if type(move) is not Play:
        return DRAW_ACTION
    return KIND_OF[move.card] + (SHAPES.index(move.request) if move.request else 0)


def playable_row(
    top: Array, shape: Array, owing: Array, decking: Array, defence: Array, whot_blocks: Array
) -> Array:
    """Return the row of `CARDS.playable`. A call card has one for each shape and four for debts."""
    debt = len(SHAPES) + 2 * defence + whot_blocks
    same_number = len(SHAPES) + 2  # as for a debt that no Whot blocks
    row = shape + owing * (debt - shape) + decking * (same_number - shape)
    return top * (len(SHAPES) + 4) + row


class WhotCardArrays(NamedTuple):
    """Constant float32 arrays that describe each kind of card."""

    copies: Array  # [kind]
    of_shape: Array  # [shape, kind]
    playable: Array  # [playable row, kind]
    number: Array  # [kind, number], one-hot
    shape: Array  # [shape, shape], one-hot
    traits: Array  # [kind, trait]: its shape, Whot, pick two, pick three, then its value
    counting: Array  # 0, 1, 2 and so on


def _cards() -> WhotCardArrays:
    numbers = np.array([NUMBER_OF[card] for card in KINDS])
    value = np.array([VALUE_OF[card] for card in KINDS])
    whot = np.array([card == WHOT for card in KINDS])
    of_shape = np.array([[SHAPE_OF.get(card) == shape for card in KINDS] for shape in SHAPES])
    same_number = numbers[:, None] == numbers  # [top, kind]
    following = [same_number | shaped | whot for shaped in of_shape]
    defending = [same_number & defence | whot & blocks for defence in (0, 1) for blocks in (0, 1)]
    facts = WhotCardArrays(
        copies=np.array([PACK.count(card) for card in KINDS]),
        of_shape=of_shape,
        playable=np.stack([*following, *defending], axis=1).reshape(-1, len(KINDS)),
        number=numbers[:, None] == np.unique(numbers),
        shape=np.eye(len(SHAPES)),
        traits=np.column_stack(
            [*of_shape, whot, numbers == PICK_TWO, numbers == PICK_THREE, value]
        ),
        counting=np.arange(len(PACK)),
    )
    return WhotCardArrays(*(fact.astype(np.float32) for fact in facts))


CARDS = _cards()


def playable_kinds(state: WhotPublicState | Whot) -> Array:
    """Return a mask of the kinds that the seat to move could play."""
    top, shape, rules = KIND_OF[state.pile[-1]], SHAPES.index(state.shape), state.rules
    defence, blocks = rules.defence != "none", rules.whot_blocks
    row = playable_row(top, shape, state.owed > 0, bool(state.decking), defence, blocks)
    return CARDS.playable[row]
