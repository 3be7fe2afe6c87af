"""The tables that `ngram` keeps, and how their counts become clues to the next choice."""

import numpy as np

from playhall_bots.games.duel.ngram.counts import (
    THEIRS,
    TOTAL,
    Floats,
    Indices,
    Ngrams,
    Stream,
    Table,
)

_ORDERS = {
    Stream.THEIRS: (0, 1, 2, 3, 4, 5, 6, 8, 12, 20),
    Stream.THEIR_STEPS: (0, 1, 2, 3, 4, 6),
    Stream.MINE: (1, 2, 3, 4, 6, 12),
    Stream.BOTH: (1, 2, 3, 4, 6, 12),
    Stream.OUTCOMES: (1, 2, 3),
    Stream.STEPS_AND_OUTCOMES: (1, 2, 3),
    Stream.MY_STEPS: (0, 1, 2),
}
TABLES = tuple(Table(stream, order) for stream, orders in _ORDERS.items() for order in orders)

# For each of these streams, the longest context that has come up before acts as one more table.
_MATCHED = (Stream.THEIRS, Stream.MINE, Stream.BOTH)
_MATCH_LENGTHS = np.array(  # [matched stream, table]
    [[(table.order + 1) * (table.stream == stream) for table in TABLES] for stream in _MATCHED]
)
SOURCES = (*(table.stream for table in TABLES), *_MATCHED)

_VIEWS = 3  # the log of the total counts, the log of the faded ones, and which total leads
CLUE_SHAPE = (len(SOURCES), _VIEWS, 2)  # [source, view, side]
CLUES = len(SOURCES) * _VIEWS * 2

_SMOOTHING = 1.0
_LEAD = 0.7  # puts a lead on the scale of the logs
_ORACLE_TABLE = TABLES.index(Table(Stream.THEIRS, 4))
_ORACLE_LEAD = 2.0
_MOST_HABITS = 1100  # in one table; a larger one has too few people in each context


def clues_from(ngrams: Ngrams) -> Floats:
    """How far each clue favours each choice, summing to zero over the choices: [clue, choice].

    Counts of my own choices are clues too: they are what an opponent who reads me expects.
    """
    counts = ngrams.counts()  # [table, memory, side, choice]
    seen = counts[:, TOTAL, THEIRS].any(axis=1)
    longest = (_MATCH_LENGTHS * seen).argmax(axis=1)
    counts = np.concatenate([counts, counts[longest]])
    totals = counts[:, TOTAL : TOTAL + 1]
    leads = totals == totals.max(axis=-1, keepdims=True)
    views = np.concatenate([np.log(counts + _SMOOTHING), _LEAD * leads], axis=1)
    clues = views.reshape(CLUES, ngrams.choices)
    centred: Floats = clues - clues.mean(axis=1, keepdims=True)
    return centred


def oracle_clue(ngrams: Ngrams) -> Floats:
    """What the classic oracle expects, with its way of settling ties: [1, choice].

    It has no weight in the prior, since it is there to read programs that are built on that oracle.
    """
    clue = np.full((1, ngrams.choices), -_ORACLE_LEAD / ngrams.choices)
    clue[0, ngrams.leader(_ORACLE_TABLE)] += _ORACLE_LEAD
    return clue


class HabitIndex:
    """Gives each context of each short table a row in the prior's table of people's habits."""

    def __init__(self, choices: int) -> None:
        sizes = {at: table.contexts(choices) for at, table in enumerate(TABLES)}
        self.tables = [at for at, size in sizes.items() if size <= _MOST_HABITS]
        ends = np.cumsum([sizes[at] for at in self.tables])
        self.rows = int(ends[-1])
        self._choices = choices
        self._starts = np.concatenate([[0], ends[:-1]])

    def cells(self, ngrams: Ngrams) -> Indices:
        """Where the present contexts lie in the flattened habits: [short table, choice]."""
        rows = self._starts + [ngrams.contexts[at] for at in self.tables]
        offsets = (np.arange(self._choices) - ngrams.anchors[self.tables, None]) % self._choices
        cells: Indices = rows[:, None] * self._choices + offsets
        return cells
