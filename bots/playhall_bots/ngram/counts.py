"""N-gram counts of what followed each context, updated in constant time a round.

Choices are numbered from 0. "Theirs" is the player being predicted, and "mine" is the other.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, Ints

THEIRS, MINE = 0, 1  # the side axis
TOTAL, DECAYED = 0, 1  # the memory axis
_DECAY = np.array([1.0, 0.7])[:, None, None]  # applied to a context each time it comes up


class Alphabet(IntEnum):
    """A way to write a round as one symbol. A step is a choice minus the one before it."""

    THEIRS = 0
    MINE = 1
    BOTH = 2
    THEIR_STEPS = 3
    OUTCOMES = 4
    STEPS_AND_OUTCOMES = 5
    MY_STEPS = 6

    def base(self, choices: int) -> int:
        """Return the number of symbols, including 0 for the time before the match."""
        pairs = self in (Alphabet.BOTH, Alphabet.STEPS_AND_OUTCOMES)
        return 1 + (choices * choices if pairs else choices)


class NgramTable(NamedTuple):
    """A table of each side's choices after the last `order` symbols of an alphabet."""

    alphabet: Alphabet
    order: int

    def contexts(self, choices: int) -> int:
        return int(self.alphabet.base(choices) ** self.order)


class NgramCounts:
    def __init__(self, tables: Sequence[NgramTable], choices: int) -> None:
        self.choices = choices
        self.contexts = [0] * len(tables)  # each table's last symbols, as the digits of a number
        # Alphabets of steps and outcomes count choices as offsets from a last throw, their anchor,
        # so that what is learnt after rock also holds after paper.
        self.anchors: Ints = np.zeros(len(tables), np.intp)  # [table]
        self._digits = [
            (int(t.alphabet), t.alphabet.base(choices), t.contexts(choices)) for t in tables
        ]
        self._alphabets = np.array([table.alphabet for table in tables], np.intp)
        self._last = (0, 0)
        self._row_of: list[dict[int, int]] = [{} for _ in tables]
        self._used = 0
        self._store = np.zeros((64 * len(tables), 2, 2, choices))  # [row, memory, side, offset]
        self._rows = self._find_rows()
        self._offsets = offsets_from(choices)

    def counts(self) -> Floats:
        """Return the counts for the current contexts: [table, memory, side, choice]."""
        by_choice = self._store[self._rows[:, None], :, :, self._offsets[self.anchors]]
        return by_choice.transpose(0, 2, 3, 1)

    def most_common(self, table: int) -> int:
        """Return their commonest offset in a table's current context, or the first of a tie."""
        return int(self._store[self._rows[table], TOTAL, THEIRS].argmax())

    def totals(self, table: int, symbols: Sequence[int]) -> Floats:
        """Return their counts by offset in any one context, given oldest symbol first."""
        _, base, _ = self._digits[table]
        context = 0
        for symbol in symbols:
            context = context * base + symbol + 1
        row = self._row_of[table].get(context)
        return np.zeros(self.choices) if row is None else self._store[row, TOTAL, THEIRS].copy()

    def observe(self, theirs: int, mine: int) -> None:
        choices, rows = self.choices, self._rows
        self._store[rows] *= _DECAY
        self._store[rows, :, THEIRS, (theirs - self.anchors) % choices] += 1
        self._store[rows, :, MINE, (mine - self.anchors) % choices] += 1

        their_step, my_step = (theirs - self._last[0]) % choices, (mine - self._last[1]) % choices
        outcome = (theirs - mine) % choices
        both, step_and_outcome = theirs * choices + mine, their_step * choices + outcome
        # Each in the order of `Alphabet`.
        symbols = (theirs, mine, both, their_step, outcome, step_and_outcome, my_step)
        anchors = np.array((0, 0, 0, theirs, theirs, theirs, mine), np.intp)

        self.contexts = [
            (context * base + symbols[alphabet] + 1) % span
            for context, (alphabet, base, span) in zip(self.contexts, self._digits, strict=True)
        ]
        self.anchors = anchors[self._alphabets]
        self._last = (theirs, mine)
        self._rows = self._find_rows()

    def _find_rows(self) -> Ints:
        rows = []
        for row_of, context in zip(self._row_of, self.contexts, strict=True):
            row = row_of.setdefault(context, self._used)
            self._used += row == self._used
            rows.append(row)
        if self._used > len(self._store):
            self._store = np.concatenate([self._store, np.zeros_like(self._store)])
        return np.array(rows, np.intp)


def offsets_from(choices: int) -> Ints:
    """Return how far each choice lies past each anchor: [anchor, choice]."""
    each = np.arange(choices, dtype=np.intp)
    return (each[None, :] - each[:, None]) % choices
