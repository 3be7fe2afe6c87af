"""The `dqn` bot, which makes the move with the highest Q-value, its chance of winning."""

from functools import cache
from pathlib import Path

from playhall_bots.common.arrays import Array, sigmoid
from playhall_bots.common.built_in import FittedBot
from playhall_bots.games.whot.dqn.cards import action_of
from playhall_bots.games.whot.dqn.network import SHIPPED, NumpyQNetwork, shipped_for
from playhall_bots.games.whot.dqn.observer import WhotObserver
from playhall_bots.games.whot.public_state import opening_sizes
from playhall_games.whot.models import WhotMove, WhotTurn

Networks = dict[Path, NumpyQNetwork]  # by the shipped file that the rules call for


@cache
def shipped_networks() -> Networks:
    return {path: NumpyQNetwork(path) for path in SHIPPED}


class DqnBot(FittedBot[Networks]):
    games = ("whot",)
    weights = staticmethod(shipped_networks)

    def __init__(self) -> None:
        self._observer: WhotObserver | None = None

    @staticmethod
    def load(path: Path) -> Networks:
        """Load a user's file, which plays under all rules."""
        return dict.fromkeys(SHIPPED, NumpyQNetwork(path))

    def network(self, turn: WhotTurn) -> NumpyQNetwork:
        return self.weights()[shipped_for(turn.rules)]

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
        self._observer = self._observer or WhotObserver(turn.seats, turn.rules, opening_sizes(turn))
        return self._observer
