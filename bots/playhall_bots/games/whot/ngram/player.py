"""Choosing a Whot! move: the one whose best ending a small fitted judge likes most."""

from typing import NamedTuple

import numpy as np

from playhall_bots.games.duel.ngram.counts import Floats
from playhall_bots.games.whot.ngram.outlooks import Ending, Lookahead, Outlook
from playhall_bots.games.whot.ngram.reader import TableReader
from playhall_games.whot.models import Play, WhotMove, WhotTurn

_FIELDS, _HIDDEN = len(Outlook._fields), 48


class Judge(NamedTuple):
    """The chance of winning from an outlook, by one hidden layer."""

    hidden: Floats  # [field, unit]
    bias: Floats  # [unit]
    out: Floats  # [unit]

    @classmethod
    def untrained(cls, seed: int = 0) -> "Judge":
        rng = np.random.default_rng(seed)
        hidden = rng.normal(0, _FIELDS**-0.5, (_FIELDS, _HIDDEN))
        return cls(hidden, np.zeros(_HIDDEN), rng.normal(0, 0.05, _HIDDEN))

    def units(self, outlooks: Floats) -> Floats:
        return np.maximum(outlooks @ self.hidden + self.bias, 0)

    def chances(self, outlooks: Floats) -> Floats:
        chances: Floats = 0.5 + 0.5 * np.tanh(self.units(outlooks) @ self.out / 2)
        return chances


class Option(NamedTuple):
    move: WhotMove
    ending: Ending
    chance: float


def options(turn: WhotTurn, reader: TableReader, judge: Judge) -> list[Option]:
    """Each way that this turn could end, with the move that starts it."""
    moves = turn.moves
    if any(isinstance(move, Play) and move.announce for move in moves):
        moves = [move for move in moves if not isinstance(move, Play) or move.announce]
    if turn.table.reshuffles_left is None:
        # The judge learnt to draw the market down for a count, which here would never come.
        moves = [move for move in moves if isinstance(move, Play)] or moves
    reader.catch_up(turn.history)
    with reader.unseen.less(turn.private.hand):
        lookahead = Lookahead(turn, reader)
        ways = [(move, ending) for move in moves for ending in lookahead.endings(move)]
    outlooks = [ending for _, ending in ways if isinstance(ending, Outlook)]
    judged = iter(judge.chances(np.array(outlooks, float).reshape(-1, _FIELDS)).tolist())
    return [
        Option(move, ending, next(judged) if isinstance(ending, Outlook) else ending)
        for move, ending in ways
    ]


def choose_move(turn: WhotTurn, reader: TableReader, judge: Judge) -> WhotMove:
    if len(turn.moves) == 1:
        return turn.moves[0]
    return max(options(turn, reader, judge), key=lambda option: option.chance).move
