"""The seats and rules of each game in a batch, as tensors."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import KINDS, WHOT_KIND
from playhall_bots.games.whot.dqn.encoder import UNLIMITED, rule_flags
from playhall_games.whot.effects import owed_after, seats_advanced, special_number
from playhall_games.whot.legal import is_special
from playhall_games.whot.models import GENERAL_MARKET, WhotRules


class WhotSetup(NamedTuple):
    seats: int
    rules: WhotRules


def _effect(card: str, table: WhotSetup) -> tuple[int, int, int]:
    """Return the seats that the turn moves on, the cards then owed, and the seats that draw one."""
    seats, rules = table
    others_draw = seats - 1 if special_number(card, rules) == GENERAL_MARKET else 0
    return seats_advanced(card, seats, rules), owed_after(card, 0, rules), others_draw


class BatchedRules:
    """Holds the options as tensors whose first axis is the game."""

    def __init__(self, tables: Sequence[WhotSetup], device: torch.device) -> None:
        distinct = {table: index for index, table in enumerate(dict.fromkeys(tables))}
        rows = torch.tensor([distinct[table] for table in tables], device=device)

        def each(fact: Callable[[WhotSetup], Any]) -> Tensor:
            return torch.tensor([fact(table) for table in distinct], device=device)[rows]

        self.seats = each(lambda table: table.seats)
        self.hand_size = each(lambda table: table.rules.hand_size)
        self.reshuffles = each(_reshuffles)
        self.defence = each(lambda table: table.rules.defence != "none")
        self.stacks = each(lambda table: table.rules.defence == "stack")
        self.cancels = each(lambda table: table.rules.defence == "cancel")
        self.whot_blocks = each(lambda table: table.rules.whot_blocks)
        self.finish_refused = each(lambda table: table.rules.finish_on_special == "refused")
        self.finish_draws = each(lambda table: table.rules.finish_on_special == "draws")
        self.knockout = each(lambda table: table.rules.knockout)
        self.double_decking = each(lambda table: table.rules.double_decking)
        self.flags = each(lambda table: rule_flags(table.rules)).float()  # [game, flag]
        # [game, kind]
        self.special = each(lambda table: [is_special(card, table.rules) for card in KINDS]).float()
        # [game, kind, effect]
        self.effects = each(lambda table: [_effect(card, table) for card in KINDS])
        self.plain = self.special[:, :WHOT_KIND] == 0  # [game, shaped card]


def _reshuffles(table: WhotSetup) -> int:
    return UNLIMITED if table.rules.reshuffles is None else table.rules.reshuffles
