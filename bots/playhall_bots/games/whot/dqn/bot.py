"""The `dqn` bot, which makes the move with the highest Q-value, its chance of winning."""

from functools import cache
from pathlib import Path
from typing import ClassVar

from playhall_bots.common.arrays import Array, sigmoid
from playhall_bots.common.built_in import BuiltInBot
from playhall_bots.games.whot.dqn.cards import action_of
from playhall_bots.games.whot.dqn.network import GENERAL, HOUSE, RACE, NumpyQNetwork, shipped_for
from playhall_bots.games.whot.dqn.observer import WhotObserver
from playhall_games.whot.models import WhotMove, WhotTurn
from playhall_protocol.offers import BotOffer

_shipped = cache(NumpyQNetwork)


class DqnBot(BuiltInBot):
    games = ("whot",)
    own_network: ClassVar[NumpyQNetwork | None] = None

    def __init__(self) -> None:
        self._observer: WhotObserver | None = None

    @classmethod
    def network(cls, turn: WhotTurn) -> NumpyQNetwork:
        return cls.own_network or _shipped(shipped_for(turn.rules))

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        if cls.own_network is None:
            for path in (GENERAL, RACE, HOUSE):
                _shipped(path)
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["DqnBot"]:
        return type(cls.__name__, (cls,), {"own_network": NumpyQNetwork(path)})

    def choose(self, turn: WhotTurn) -> WhotMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        chances = self.win_chances(turn)
        # Of two moves that differ only in the call, the one with the call comes first.
        return turn.moves[chances.index(max(chances))]

    def win_chances(self, turn: WhotTurn) -> list[float]:
        """Return the chance of winning after each of `turn.moves`, if this bot then plays on.

        One instance follows one game, forwards, and may be asked about any seat. It never learned
        to miss a call, so a play is valued as if its call came with it.
        """
        chances = self.action_chances(turn).tolist()
        # In a knockout the network's chance is of surviving this deal; the survivors start level.
        survivors = turn.seats - len(turn.table.out) - 1 if turn.rules.knockout else 1
        return [chances[action_of(move)] / survivors for move in turn.moves]

    def action_chances(self, turn: WhotTurn) -> Array:
        """Return the chance of winning or surviving this deal by action, or 0 if it is illegal."""
        features = self.observer(turn).features(turn)
        return sigmoid(self.network(turn).logits(features[None])[0].astype(float))

    def observer(self, turn: WhotTurn) -> WhotObserver:
        self._observer = self._observer or WhotObserver(turn.seats, turn.rules)
        return self._observer
