"""Fitting the Whot! reader and judge. No games by people are to hand, so bots play them."""

import random
from collections import deque
from typing import cast

import numpy as np

from playhall_bots.games.duel.ngram.adam import Adam
from playhall_bots.games.duel.ngram.counts import Floats
from playhall_bots.games.whot.ngram.outlooks import Outlook
from playhall_bots.games.whot.ngram.player import Judge, Option, options
from playhall_bots.games.whot.ngram.reader import SHIFTS, TableReader
from playhall_bots.games.whot.streak import StreakBot
from playhall_bots.kit.bot import Bot
from playhall_bots.random_bot import RandomBot
from playhall_engine.engine import AnyEngine
from playhall_engine.turn import turn_at
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import WhotMove, WhotRules, WhotTurn

_SHIFT_RATE = 0.04
_JUDGE_RATE = 0.004
_EXPLORING = 0.08
_TRACE = 0.7  # the λ of the λ-returns
_GAMES_REPLAYED = 3000
_GAMES_A_LESSON = 200
_STEPS_A_LESSON = 120
_BATCH = 256
_SEATS = (2,) * 12 + (3, 3, 4, 4, 5, 6)
_RULES = (WhotRules(),) * 12 + (
    WhotRules(reshuffles=2),
    WhotRules(specials=(), hand_size=5),
    WhotRules(defence="none", finish_on_special="refused", reshuffles=1),
)


def _baselines(count: int, rng: random.Random) -> list[Bot]:
    return [StreakBot() if rng.random() < 0.8 else RandomBot() for _ in range(count)]


def _play(rules: WhotRules, bots: list[Bot], rng: random.Random) -> AnyEngine:
    """Quicker than the arena: it trusts the bots, and does not ask them for a forced move."""
    game = WHOT_GAME.start(len(bots), rules, rng.randbytes(32))
    while game.result is None:
        (seat,) = game.to_move()
        moves = game.moves(seat)
        move = moves[0] if len(moves) == 1 else bots[seat].choose(turn_at(game, seat, rng))
        game.play(seat, cast(WhotMove, move))
    return game


def fit_shifts(games: int, seed: int) -> Floats:
    """Learn as in play, but with one set of shifts for every seat of every game."""
    rng, rules = random.Random(seed), WhotRules()
    shifts = [0.0] * SHIFTS
    for number in range(games):
        seats = rng.choice(_SEATS)
        reader = TableReader(seats, rules, shifts, _SHIFT_RATE * (1 - number / games))
        for opponent in reader.opponents:
            opponent.shifts = shifts
        reader.catch_up(_play(rules, _baselines(seats, rng), rng).events)
    return np.array(shifts)


class _Pupil(Bot):
    """Plays by the judge, now and then at random, and notes what it took and what was best."""

    def __init__(self, reader: TableReader, judge: Judge) -> None:
        self._reader, self._judge = reader, judge
        self._decisions: list[tuple[Option, Option]] = []

    def choose(self, turn: WhotTurn) -> WhotMove:
        ways = options(turn, self._reader, self._judge)
        if turn.rng.random() < _EXPLORING:
            move = turn.rng.choice(ways).move
            taken = _best([way for way in ways if way.move is move])
        else:
            taken = _best(ways)
        self._decisions.append((taken, _best(ways)))
        return taken.move

    def lessons(self, result: float) -> Floats:
        """Each outlook that it took, then its λ-return: [decision, field + 1]."""
        rows, target = [], result
        for taken, best in reversed(self._decisions):
            if isinstance(taken.ending, Outlook):
                rows.append((*taken.ending, target))
            trace = _TRACE if taken is best else 0  # what follows a random move is not its play
            target = trace * target + (1 - trace) * best.chance
        return np.array(rows, float).reshape(-1, len(Outlook._fields) + 1)


def _best(ways: list[Option]) -> Option:
    return max(ways, key=lambda way: way.chance)


def fit_judge(games: int, shifts: Floats, seed: int) -> Judge:
    """Temporal-difference learning, from games against the baselines."""
    rng, batches = random.Random(seed), np.random.default_rng(seed)
    judge, start = Judge.untrained(seed), shifts.tolist()
    optimisers = [Adam(tensor) for tensor in judge]
    recent: deque[Floats] = deque(maxlen=_GAMES_REPLAYED)
    for number in range(1, games + 1):
        seats, rules = rng.choice(_SEATS), rng.choice(_RULES)
        pupil = _Pupil(TableReader(seats, rules, start), judge)
        result = _play(rules, [pupil, *_baselines(seats - 1, rng)], rng).result
        assert result is not None
        recent.append(pupil.lessons((0 in result.winners) / len(result.winners)))
        if number % _GAMES_A_LESSON == 0:
            lessons = np.concatenate(recent)
            for _ in range(_STEPS_A_LESSON):
                batch = lessons[batches.integers(len(lessons), size=_BATCH)]
                for optimiser, gradient in zip(optimisers, _gradients(judge, batch), strict=True):
                    optimiser.climb(gradient, _JUDGE_RATE * (1 - number / games))
    return judge


def _gradients(judge: Judge, lessons: Floats) -> Judge:
    """Of the mean log likelihood, by each of the judge's tensors."""
    outlooks, targets = lessons[:, :-1], lessons[:, -1]
    units = judge.units(outlooks)  # [lesson, unit]
    surprise = (targets - judge.chances(outlooks)) / len(lessons)  # [lesson]
    by_unit = np.outer(surprise, judge.out) * (units > 0)
    return Judge(hidden=outlooks.T @ by_unit, bias=by_unit.sum(axis=0), out=surprise @ units)
