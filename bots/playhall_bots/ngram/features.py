"""The n-gram tables that the mixer keeps, and the features made from their counts."""

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.ngram.counts import THEIRS, TOTAL, Alphabet, NgramCounts, NgramTable

_ORDERS = {
    Alphabet.THEIRS: (0, 1, 2, 3, 4, 5, 6, 8, 12, 20),
    Alphabet.THEIR_STEPS: (0, 1, 2, 3, 4, 6),
    Alphabet.MINE: (1, 2, 3, 4, 6, 12),
    Alphabet.BOTH: (1, 2, 3, 4, 6, 12),
    Alphabet.OUTCOMES: (1, 2, 3),
    Alphabet.STEPS_AND_OUTCOMES: (1, 2, 3),
    Alphabet.MY_STEPS: (0, 1, 2),
}
TABLES = tuple(
    NgramTable(alphabet, order) for alphabet, orders in _ORDERS.items() for order in orders
)

# For each of these alphabets, the longest context that has come up before acts as one more table.
_MATCHED = (Alphabet.THEIRS, Alphabet.MINE, Alphabet.BOTH)
_MATCH_LENGTHS = np.array(  # [matched alphabet, table]
    [
        [(table.order + 1) * (table.alphabet == alphabet) for table in TABLES]
        for alphabet in _MATCHED
    ]
)
SOURCES = (*(table.alphabet for table in TABLES), *_MATCHED)

_TRANSFORMS = 3  # the log of the total counts, the log of the decayed ones, and which total leads
FEATURE_SHAPE = (len(SOURCES), _TRANSFORMS, 2)  # [source, transform, side]
FEATURES = len(SOURCES) * _TRANSFORMS * 2

_SMOOTHING = 1.0
_LEAD = 0.7  # puts a lead on the scale of the logs
_ORACLE_TABLE = TABLES.index(NgramTable(Alphabet.THEIRS, 4))
_ORACLE_LEAD = 2.0
_MAX_CONTEXTS = 1100  # in one table; a larger one has too few people in each context


def count_features(ngrams: NgramCounts) -> Floats:
    """Return how much each feature favours each choice, centred on zero: [feature, choice].

    Counts of my own choices are features too, since an opponent who predicts me relies on them.
    """
    counts = ngrams.counts()  # [table, memory, side, choice]
    seen = counts[:, TOTAL, THEIRS].any(axis=1)
    longest = (_MATCH_LENGTHS * seen).argmax(axis=1)
    counts = np.concatenate([counts, counts[longest]])
    totals = counts[:, TOTAL : TOTAL + 1]
    leads = totals == totals.max(axis=-1, keepdims=True)
    transforms = np.concatenate([np.log(counts + _SMOOTHING), _LEAD * leads], axis=1)
    features = transforms.reshape(FEATURES, ngrams.choices)
    centred: Floats = features - features.mean(axis=1, keepdims=True)
    return centred


def oracle_feature(ngrams: NgramCounts) -> Floats:
    """Return the prediction of Aaronson's oracle as a feature: [1, choice].

    It has no weight in the prior. It is there to predict programs that are built on that oracle.
    """
    feature = np.full((1, ngrams.choices), -_ORACLE_LEAD / ngrams.choices)
    feature[0, ngrams.most_common(_ORACLE_TABLE)] += _ORACLE_LEAD
    return feature


class ContextIndex:
    """Maps each context of the low-order n-gram tables to its row of learnt biases."""

    def __init__(self, choices: int) -> None:
        sizes = {at: table.contexts(choices) for at, table in enumerate(TABLES)}
        self.tables = [at for at, size in sizes.items() if size <= _MAX_CONTEXTS]
        ends = np.cumsum([sizes[at] for at in self.tables])
        self.rows = int(ends[-1])
        self._choices = choices
        self._starts = np.concatenate([[0], ends[:-1]])

    def cells(self, ngrams: NgramCounts) -> Ints:
        """Return indices into the flattened biases for the current contexts: [table, choice]."""
        rows = self._starts + [ngrams.contexts[at] for at in self.tables]
        offsets = (np.arange(self._choices) - ngrams.anchors[self.tables, None]) % self._choices
        cells: Ints = rows[:, None] * self._choices + offsets
        return cells
