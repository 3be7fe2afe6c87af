"""Fitting a duel's prior to recorded people, by softmax regression on the n-gram features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playhall_bots.common.arrays import Flags, Floats, Ints, softmax
from playhall_bots.games.duel.ngram.people import Person
from playhall_bots.ngram.adam import Adam
from playhall_bots.ngram.counts import THEIRS, Alphabet, NgramCounts
from playhall_bots.ngram.features import (
    FEATURE_SHAPE,
    FEATURES,
    SOURCES,
    TABLES,
    ContextIndex,
    count_features,
)
from playhall_bots.ngram.mixer import MixerPrior

_EPOCHS = 8
_BATCH = 512
_LEARNING_RATE = 0.004
_WEIGHT_DECAY = 0.01
_BIAS_DECAY = 0.004
_UNOPPOSED_ALPHABETS = (Alphabet.THEIRS, Alphabet.THEIR_STEPS)


@dataclass(frozen=True)
class Examples:
    """What was known before each round, and what the person then chose."""

    features: NDArray[np.float32]  # [round, choice, feature]
    cells: NDArray[np.int32]  # [round, short table, choice], into the flattened biases
    chosen: Ints  # [round]


def fit_duel(people: Sequence[Person], choices: int, seed: int) -> MixerPrior:
    examples = _examples(people, choices)
    prior = MixerPrior.blank(choices)
    # Without a real opponent, whatever depends on one keeps a weight of zero.
    feature_mask, table_mask = _trainable(choices, all(person.opposed for person in people))
    cells = examples.cells[:, table_mask]
    optimiser = Adam(prior)
    rng = np.random.default_rng(seed)
    steps = 1 + _EPOCHS * len(examples.chosen) // _BATCH
    for step in range(steps):
        rounds = rng.integers(len(examples.chosen), size=_BATCH)
        batch = Examples(examples.features[rounds], cells[rounds], examples.chosen[rounds])
        by_weight, by_bias = _gradients(prior, batch)
        by_weight = by_weight * feature_mask[:, None] - _WEIGHT_DECAY * prior.weights
        by_bias -= _BIAS_DECAY * prior.biases
        optimiser.ascend((by_weight, by_bias), _LEARNING_RATE * (1 - step / steps))
    return prior


def _examples(people: Sequence[Person], choices: int) -> Examples:
    index = ContextIndex(choices)
    rounds = sum(len(person.rounds) for person in people)
    examples = Examples(
        np.empty((rounds, choices, FEATURES), np.float32),
        np.empty((rounds, len(index.tables), choices), np.int32),
        np.empty(rounds, np.intp),
    )
    at = 0
    for person in people:
        ngrams = NgramCounts(TABLES, choices)
        for theirs, mine in person.rounds:
            examples.features[at] = count_features(ngrams).T
            examples.cells[at] = index.cells(ngrams)
            examples.chosen[at] = theirs
            ngrams.observe(theirs, mine)
            at += 1
    return examples


def _trainable(choices: int, opposed: bool) -> tuple[Flags, Flags]:
    """Return masks of the features and of the short tables that the data can fit."""
    sources = np.array([opposed or alphabet in _UNOPPOSED_ALPHABETS for alphabet in SOURCES])
    features = np.full(FEATURE_SHAPE, opposed)
    features[sources, :, THEIRS] = True
    return features.ravel(), sources[ContextIndex(choices).tables]


def _gradients(prior: MixerPrior, batch: Examples) -> tuple[Floats, Floats]:
    """Return the gradients of the mean log likelihood for the weights and the biases."""
    size, choices, _ = batch.features.shape
    features = batch.features.reshape(size * choices, FEATURES)
    votes = (features @ prior.weights.astype(np.float32)).reshape(size, choices, choices)
    # A feature of one choice, turned by a rotation, votes for the choice that far past it.
    logits = sum(np.roll(votes[:, :, turn], turn, axis=1) for turn in range(choices))
    logits += prior.biases.ravel()[batch.cells].sum(axis=1)
    error = (np.eye(choices)[batch.chosen] - softmax(logits)) / size  # [round, choice]

    rotated_back = np.stack([np.roll(error, -turn, axis=1) for turn in range(choices)], axis=-1)
    by_weight = features.T @ rotated_back.reshape(size * choices, choices).astype(np.float32)
    by_cell = np.broadcast_to(error[:, None], batch.cells.shape)
    by_bias = np.bincount(batch.cells.ravel(), by_cell.ravel(), minlength=prior.biases.size)
    return by_weight.astype(np.float64), by_bias.reshape(prior.biases.shape).astype(np.float64)
