"""Fitting the reader's weights.

A label says what a line asserts of a seat, and not at which of its references. So the chance for a
seat is that of any of its references asserting it (a noisy-or), and the fit finds out which did.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from playhall_engine.reader.claims import read_by_rule
from playhall_engine.reader.features import features
from playhall_engine.reader.model import Weights
from playhall_engine.reader_training.examples import Example, Item, items_of
from playhall_engine.reader_training.written import written_lines

KINDS = ("against", "for", "ask")  # in the order of `Stance`
WORDINGS, WRITTEN_WEIGHT = (
    30,
    0.25,
)  # of each written line, and each one's weight against a person's
PENALTY = 0.8  # on the sum of the squared weights
STEPS, STEP_SIZE = 200, 0.1
SMALLEST_KEPT = 0.05


class _Bag(NamedTuple):
    """All of one line's references to one seat."""

    references: list[list[str]]  # each one's features
    targets: list[bool]  # by kind
    weights: list[float]  # by kind: 0 where the label is `maybe`


def fit(people: Iterable[Example], seed: int = 0) -> Weights:
    """Return weights fitted to these lines and to the written ones."""
    bags = [bag for example in people for bag in _bags(example, 1.0)]
    for example, _ in written_lines(WORDINGS, seed):
        bags += _bags(example, WRITTEN_WEIGHT)
    rows = [row for bag in bags for row in bag.references]
    counts = Counter(feature for row in rows for feature in row)
    columns = {name: at for at, name in enumerate(sorted(f for f in counts if counts[f] > 1))}
    cells = np.array([(at, columns[f]) for at, row in enumerate(rows) for f in row if f in columns])
    owners = np.repeat(np.arange(len(bags)), [len(bag.references) for bag in bags])
    targets = np.array([bag.targets for bag in bags])
    weights = np.array([bag.weights for bag in bags])
    fitted = [_regress(cells, owners, targets[:, kind], weights[:, kind]) for kind in range(3)]
    table = np.stack(fitted, axis=1).round(2) + 0.0  # which turns -0.0 into 0.0
    return {
        name: table[at].tolist()
        for name, at in columns.items()
        if np.abs(table[at]).max() >= SMALLEST_KEPT
    }


def _bags(example: Example, weight: float) -> Iterator[_Bag]:
    game = example.game
    reading = read_by_rule(
        example.text,
        example.speaker,
        example.names,
        example.roles,
        game.claims,
        game.vocabulary,
        example.recent,
    )
    yes: set[Item] = set(example.yes)
    maybe: set[Item] = {*example.maybe, *items_of(reading.claims)}
    for items in (yes, maybe):
        if ("role", game.vocabulary.plain_role) in items:
            items.add(("for", example.speaker))
    by_seat: dict[int, list[list[str]]] = {}
    for reference in reading.unread:
        row = features(
            reading.clauses,
            reference,
            reading.context,
            voting="vote" in game.claims,
            private=example.private,
        )
        for seat in reference.seats:
            by_seat.setdefault(seat, []).append(row)
    for seat, rows in by_seat.items():
        targets = [(kind, seat) in yes for kind in KINDS]
        yield _Bag(rows, targets, [weight * ((kind, seat) not in maybe) for kind in KINDS])


def _regress(
    cells: np.ndarray, owners: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Minimise the bags' weighted log loss with Adam. `cells` are (reference, feature) pairs."""
    rows, columns = np.ascontiguousarray(cells.T)
    fitted, mean, square = np.zeros((3, columns.max() + 1))
    for step in range(1, STEPS + 1):
        logits = np.bincount(rows, fitted[columns], len(owners))
        hazards = np.logaddexp(0, logits)  # each -log(1 - chance), which add up over a bag
        slopes = weights * np.where(targets, -1 / np.expm1(np.bincount(owners, hazards)), 1)
        by_row = slopes[owners] * np.exp(logits - hazards)
        gradient = np.bincount(columns, by_row[rows]) + PENALTY * fitted
        mean = 0.9 * mean + 0.1 * gradient
        square = 0.99 * square + 0.01 * gradient**2
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        fitted = fitted - STEP_SIZE * (1 - step / STEPS) * direction
    return np.asarray(fitted)


def save_weights(path: Path, weights: Weights) -> None:
    """Write weights as JSON, one feature to a line."""
    rows = (f"{json.dumps(name)}: {json.dumps(row)}" for name, row in weights.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n")
