"""The `random` baseline, which plays any game. It is a yardstick, and is never tuned."""

from playhall_bots.catalogue import LAST_RESORTS
from playhall_bots.kit.bot import Bot
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire


class RandomBot(Bot):
    def choose(self, turn: AnyTurn) -> Wire:
        last_resort = LAST_RESORTS.get(turn.game)
        moves: list[Wire] = [move for move in turn.moves if move.type != last_resort]
        return turn.rng.choice(moves or turn.moves)
