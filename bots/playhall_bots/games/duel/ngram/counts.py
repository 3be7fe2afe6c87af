"""The n-gram model under all three bots: what followed each context, in constant time a round.

Choices are indices into the game's `CHOICES`. "Theirs" is the player being read, "mine" the other.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

THEIRS, MINE = 0, 1  # the side axis
TOTAL, FADED = 0, 1  # the memory axis
_KEPT = np.array([1.0, 0.7])[:, None, None]  # of a context's counts, each time that it comes up


class Stream(IntEnum):
    """A way to write a round down as one symbol. A step is an offset from the round before."""

    THEIRS = 0
    MINE = 1
    BOTH = 2
    THEIR_STEPS = 3
    OUTCOMES = 4
    STEPS_AND_OUTCOMES = 5
    MY_STEPS = 6

    def base(self, choices: int) -> int:
        """How many symbols it has, counting 0 for the time before the match."""
        pairs = self in (Stream.BOTH, Stream.STEPS_AND_OUTCOMES)
        return 1 + (choices * choices if pairs else choices)


class Table(NamedTuple):
    """Counts of what each side chose after the last `order` symbols of a stream."""

    stream: Stream
    order: int

    def contexts(self, choices: int) -> int:
        return int(self.stream.base(choices) ** self.order)


class Ngrams:
    def __init__(self, tables: Sequence[Table], choices: int) -> None:
        self.choices = choices
        self.contexts = [0] * len(tables)  # each table's last symbols, as the digits of a number
        # Streams of steps and outcomes count choices as offsets from a last throw, their anchor,
        # so that what is learnt after rock also holds after paper.
        self.anchors: Indices = np.zeros(len(tables), np.intp)  # [table]
        self._digits = [
            (int(t.stream), t.stream.base(choices), t.contexts(choices)) for t in tables
        ]
        self._streams = np.array([table.stream for table in tables], np.intp)
        self._last = (0, 0)
        self._row_of: list[dict[int, int]] = [{} for _ in tables]
        self._used = 0
        self._store = np.zeros((64 * len(tables), 2, 2, choices))  # [row, memory, side, offset]
        self._rows = self._find_rows()
        self._offsets = offsets_from(choices)

    def counts(self) -> Floats:
        """What followed the present contexts before: [table, memory, side, choice]."""
        by_choice = self._store[self._rows[:, None], :, :, self._offsets[self.anchors]]
        return by_choice.transpose(0, 2, 3, 1)

    def leader(self, table: int) -> int:
        """Their commonest offset after a table's present context; the first of them in a tie."""
        return int(self._store[self._rows[table], TOTAL, THEIRS].argmax())

    def totals(self, table: int, symbols: Sequence[int]) -> Floats:
        """Their choices after any one context, oldest symbol first, as offsets from the anchor."""
        _, base, _ = self._digits[table]
        context = 0
        for symbol in symbols:
            context = context * base + symbol + 1
        row = self._row_of[table].get(context)
        return np.zeros(self.choices) if row is None else self._store[row, TOTAL, THEIRS].copy()

    def observe(self, theirs: int, mine: int) -> None:
        choices, rows = self.choices, self._rows
        self._store[rows] *= _KEPT
        self._store[rows, :, THEIRS, (theirs - self.anchors) % choices] += 1
        self._store[rows, :, MINE, (mine - self.anchors) % choices] += 1

        their_step, my_step = (theirs - self._last[0]) % choices, (mine - self._last[1]) % choices
        outcome = (theirs - mine) % choices
        both, step_and_outcome = theirs * choices + mine, their_step * choices + outcome
        # Each in the order of `Stream`.
        symbols = (theirs, mine, both, their_step, outcome, step_and_outcome, my_step)
        anchors = np.array((0, 0, 0, theirs, theirs, theirs, mine), np.intp)

        self.contexts = [
            (context * base + symbols[stream] + 1) % span
            for context, (stream, base, span) in zip(self.contexts, self._digits, strict=True)
        ]
        self.anchors = anchors[self._streams]
        self._last = (theirs, mine)
        self._rows = self._find_rows()

    def _find_rows(self) -> Indices:
        rows = []
        for row_of, context in zip(self._row_of, self.contexts, strict=True):
            row = row_of.setdefault(context, self._used)
            self._used += row == self._used
            rows.append(row)
        if self._used > len(self._store):
            self._store = np.concatenate([self._store, np.zeros_like(self._store)])
        return np.array(rows, np.intp)


def offsets_from(choices: int) -> Indices:
    """How far each choice lies past each anchor: [anchor, choice]."""
    each = np.arange(choices, dtype=np.intp)
    return (each[None, :] - each[:, None]) % choices
