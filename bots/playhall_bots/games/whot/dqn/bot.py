"""The `dqn` bot: it makes the move with the best estimated chance of winning."""

from functools import cache
from pathlib import Path
from typing import ClassVar

from playhall_bots.common.built_in import BuiltInBot
from playhall_bots.games.whot.dqn.cards import Array, action_of
from playhall_bots.games.whot.dqn.network import GENERAL, HOUSE, RACE, Network, shipped_for, sigmoid
from playhall_bots.games.whot.dqn.watcher import Watcher
from playhall_games.whot.models import WhotMove, WhotTurn
from playhall_protocol.offers import BotOffer

_shipped = cache(Network)


class DqnBot(BuiltInBot):
    games = ("whot",)
    own_network: ClassVar[Network | None] = None

    def __init__(self) -> None:
        self._watcher: Watcher | None = None

    @classmethod
    def network(cls, turn: WhotTurn) -> Network:
        return cls.own_network or _shipped(shipped_for(turn.rules))

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        if cls.own_network is None:
            for path in (GENERAL, RACE, HOUSE):
                _shipped(path)
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["DqnBot"]:
        return type(cls.__name__, (cls,), {"own_network": Network(path)})

    def choose(self, turn: WhotTurn) -> WhotMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        chances = self.win_chances(turn)
        # Of two moves that differ only in the call, the one with the call comes first.
        return turn.moves[chances.index(max(chances))]

    def win_chances(self, turn: WhotTurn) -> list[float]:
        """The chance of winning after each of `turn.moves`, if it then plays on as this bot does.

        One instance follows one game, forwards, and may be asked about any seat. It never learned
        to miss a call, so a play is valued as if its call came with it.
        """
        chances = self.action_chances(turn).tolist()
        # In a knockout the network's chance is of surviving this deal; the survivors start level.
        survivors = turn.seats - len(turn.table.out) - 1 if turn.rules.knockout else 1
        return [chances[action_of(move)] / survivors for move in turn.moves]

    def action_chances(self, turn: WhotTurn) -> Array:
        """[action]: the chance of winning this deal, or of surviving it; 0 if illegal."""
        features = self.watcher(turn).features(turn)
        return sigmoid(self.network(turn).logits(features[None])[0])

    def watcher(self, turn: WhotTurn) -> Watcher:
        self._watcher = self._watcher or Watcher(turn.seats, turn.rules)
        return self._watcher
