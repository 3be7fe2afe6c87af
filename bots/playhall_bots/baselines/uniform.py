"""The `random` baseline."""

from playhall_bots.bot import AnyTurn, Bot
from playhall_protocol.games import Move


class RandomBot(Bot):
    def choose(self, turn: AnyTurn) -> Move:
        # A Whot! player that also draws at will is too weak to measure against.
        moves: list[Move] = [move for move in turn.moves if move.type != "draw"]
        return turn.rng.choice(moves or turn.moves)
