"""Fitting a duel's prior to recorded people: a softmax regression on clues and habits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playhall_bots.games.duel.ngram.adam import Adam
from playhall_bots.games.duel.ngram.clues import (
    CLUE_SHAPE,
    CLUES,
    SOURCES,
    TABLES,
    HabitIndex,
    clues_from,
)
from playhall_bots.games.duel.ngram.counts import THEIRS, Floats, Indices, Ngrams, Stream
from playhall_bots.games.duel.ngram.mixer import softmax
from playhall_bots.games.duel.ngram.people import Person
from playhall_bots.games.duel.ngram.prior import DuelPrior

_EPOCHS = 8
_BATCH = 512
_LEARNING_RATE = 0.004
_WEIGHT_DECAY = 0.01
_HABIT_DECAY = 0.004
_UNOPPOSED_STREAMS = (Stream.THEIRS, Stream.THEIR_STEPS)


@dataclass(frozen=True)
class Examples:
    """What was known before each round, and what the person then chose."""

    clues: NDArray[np.float32]  # [round, choice, clue]
    cells: NDArray[np.int32]  # [round, short table, choice], into the flattened habits
    chosen: Indices  # [round]


def fit_duel(people: Sequence[Person], choices: int, seed: int) -> DuelPrior:
    examples = _examples(people, choices)
    prior = DuelPrior.blank(choices)
    # Without a real opponent, whatever depends on one keeps a weight of zero.
    clue_mask, table_mask = _usable(choices, all(person.opposed for person in people))
    cells = examples.cells[:, table_mask]
    optimisers = Adam(prior.weights), Adam(prior.habits)
    rng = np.random.default_rng(seed)
    steps = 1 + _EPOCHS * len(examples.chosen) // _BATCH
    for step in range(steps):
        rounds = rng.integers(len(examples.chosen), size=_BATCH)
        batch = Examples(examples.clues[rounds], cells[rounds], examples.chosen[rounds])
        by_weight, by_habit = _gradients(prior, batch)
        rate = _LEARNING_RATE * (1 - step / steps)
        optimisers[0].climb(by_weight * clue_mask[:, None] - _WEIGHT_DECAY * prior.weights, rate)
        optimisers[1].climb(by_habit - _HABIT_DECAY * prior.habits, rate)
    return prior


def _examples(people: Sequence[Person], choices: int) -> Examples:
    index = HabitIndex(choices)
    rounds = sum(len(person.rounds) for person in people)
    examples = Examples(
        np.empty((rounds, choices, CLUES), np.float32),
        np.empty((rounds, len(index.tables), choices), np.int32),
        np.empty(rounds, np.intp),
    )
    at = 0
    for person in people:
        ngrams = Ngrams(TABLES, choices)
        for theirs, mine in person.rounds:
            examples.clues[at] = clues_from(ngrams).T
            examples.cells[at] = index.cells(ngrams)
            examples.chosen[at] = theirs
            ngrams.observe(theirs, mine)
            at += 1
    return examples


def _usable(choices: int, opposed: bool) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Masks over the clues and over the short tables."""
    sources = np.array([opposed or stream in _UNOPPOSED_STREAMS for stream in SOURCES])
    clues = np.full(CLUE_SHAPE, opposed)
    clues[sources, :, THEIRS] = True
    return clues.ravel(), sources[HabitIndex(choices).tables]


def _gradients(prior: DuelPrior, batch: Examples) -> tuple[Floats, Floats]:
    """Of the mean log likelihood, by the weights and by the habits."""
    size, choices, _ = batch.clues.shape
    clues = batch.clues.reshape(size * choices, CLUES)
    votes = (clues @ prior.weights.astype(np.float32)).reshape(size, choices, choices)
    # A clue to one choice, turned by a rotation, votes for the choice that far past it.
    logits = sum(np.roll(votes[:, :, turn], turn, axis=1) for turn in range(choices))
    logits += prior.habits.ravel()[batch.cells].sum(axis=1)
    surprise = (np.eye(choices)[batch.chosen] - softmax(logits)) / size  # [round, choice]

    turned_back = np.stack([np.roll(surprise, -turn, axis=1) for turn in range(choices)], axis=-1)
    by_weight = clues.T @ turned_back.reshape(size * choices, choices).astype(np.float32)
    by_cell = np.broadcast_to(surprise[:, None], batch.cells.shape)
    by_habit = np.bincount(batch.cells.ravel(), by_cell.ravel(), minlength=prior.habits.size)
    return by_weight.astype(np.float64), by_habit.reshape(prior.habits.shape).astype(np.float64)
