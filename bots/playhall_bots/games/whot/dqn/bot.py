"""The `dqn` bot: it makes the move with the best estimated chance of winning."""

import math
from functools import cache
from pathlib import Path

from playhall_bots.built_in import BuiltInBot
from playhall_bots.games.whot.dqn.cards import action_of
from playhall_bots.games.whot.dqn.network import SHIPPED, Network
from playhall_bots.games.whot.dqn.watcher import Watcher
from playhall_games.whot.models import Play, WhotMove, WhotTurn
from playhall_protocol.offers import BotOffer


@cache
def _shipped() -> Network:
    return Network(SHIPPED)


class DqnBot(BuiltInBot):
    games = ("whot",)

    def __init__(self) -> None:
        self._watcher: Watcher | None = None

    @classmethod
    def network(cls) -> Network:
        return _shipped()

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        cls.network()
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["DqnBot"]:
        own = Network(path)

        class OwnDqnBot(DqnBot):
            @classmethod
            def network(cls) -> Network:
                return own

        return OwnDqnBot

    def choose(self, turn: WhotTurn) -> WhotMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        chances = self.win_chances(turn)
        best = max(
            range(len(chances)), key=lambda index: (chances[index], _calls(turn.moves[index]))
        )
        return turn.moves[best]

    def win_chances(self, turn: WhotTurn) -> list[float]:
        """The chance of winning after each of `turn.moves`, if it then plays on as this bot does.

        One instance follows one game, forwards, and may be asked about any seat. It never learned
        to miss a call, so a play is valued as if "last card" came with it.
        """
        self._watcher = self._watcher or Watcher(turn.seats, turn.rules)
        logits = self.network().logits(self._watcher.features(turn)[None])[0].tolist()
        # In a knockout the network's chance is of surviving this deal; the survivors start level.
        survivors = turn.seats - len(turn.table.out) - 1 if turn.rules.knockout else 1
        return [_sigmoid(logits[action_of(move)]) / survivors for move in turn.moves]


def _calls(move: WhotMove) -> bool:
    return isinstance(move, Play) and move.announce


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2  # this form cannot overflow
