"""Fitting `ngram`'s opponent model and value network for Whot!, from games between bots."""

import random
from collections import deque
from collections.abc import Mapping
from typing import cast

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.whot.ngram.afterstates import FEATURES
from playhall_bots.games.whot.ngram.opponent_model import BIASES, OpponentTracker
from playhall_bots.games.whot.ngram.policy import Candidate, NgramValueNetwork, candidates
from playhall_bots.kit.bot import Bot
from playhall_bots.ngram.adam import Adam
from playhall_engine.engine import AnyEngine
from playhall_engine.turn import turn_at
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import WhotMove, WhotRules, WhotTurn

_BIAS_RATE = 0.04
_NETWORK_RATE = 0.004
_EPSILON = 0.08
_LAMBDA = 0.7
_REPLAY_GAMES = 3000
_GAMES_PER_UPDATE = 200
_STEPS_PER_UPDATE = 120
_BATCH = 256
_SEATS = (2,) * 12 + (3, 3, 4, 4, 5, 6)
_RULES = (WhotRules(),) * 12 + (
    WhotRules(reshuffles=2),
    WhotRules(specials=(), hand_size=5),
    WhotRules(defence="none", finish_on_special="refused", reshuffles=1),
)

Baselines = Mapping[type[Bot], float]  # the bots to play against, and their shares of the seats


def _draw_bots(baselines: Baselines, count: int, rng: random.Random) -> list[Bot]:
    return [bot() for bot in rng.choices(list(baselines), list(baselines.values()), k=count)]


def _play(rules: WhotRules, bots: list[Bot], rng: random.Random) -> AnyEngine:
    """Play one game. Unlike the arena it trusts the bots, and does not ask for forced moves."""
    game = WHOT_GAME.start(len(bots), rules, rng.randbytes(32))
    while game.result is None:
        (seat,) = game.to_move()
        moves = game.moves(seat)
        move = moves[0] if len(moves) == 1 else bots[seat].choose(turn_at(game, seat, rng))
        game.play(seat, cast(WhotMove, move))
    return game


def fit_biases(baselines: Baselines, games: int, seed: int) -> Floats:
    """Learn the biases as in play, but with one set shared by every seat of every game."""
    rng, rules = random.Random(seed), WhotRules()
    biases = [0.0] * BIASES
    for number in range(games):
        seats = rng.choice(_SEATS)
        tracker = OpponentTracker(seats, rules, biases, _BIAS_RATE * (1 - number / games))
        for opponent in tracker.opponents:
            opponent.biases = biases
        tracker.catch_up(_play(rules, _draw_bots(baselines, seats, rng), rng).events)
    return np.array(biases)


class _EpsilonGreedyBot(Bot):
    """Plays ε-greedily by the value network, and records each choice with the greedy one."""

    def __init__(self, tracker: OpponentTracker, network: NgramValueNetwork) -> None:
        self._tracker, self._network = tracker, network
        self._decisions: list[tuple[Candidate, Candidate]] = []

    def choose(self, turn: WhotTurn) -> WhotMove:
        choices = candidates(turn, self._tracker, self._network)
        if turn.rng.random() < _EPSILON:
            move = turn.rng.choice(choices).move
            taken = _best([choice for choice in choices if choice.move is move])
        else:
            taken = _best(choices)
        self._decisions.append((taken, _best(choices)))
        return taken.move

    def examples(self, result: float) -> Floats:
        """Return each afterstate that it chose with its λ-return: [decision, feature + 1]."""
        rows, target = [], result
        for taken, best in reversed(self._decisions):
            if isinstance(taken.ending, dict):
                rows.append((*taken.ending.values(), target))
            trace = _LAMBDA if taken is best else 0  # what follows a random move is not its play
            target = trace * target + (1 - trace) * best.chance
        return np.array(rows, float).reshape(-1, FEATURES + 1)


def _best(choices: list[Candidate]) -> Candidate:
    return max(choices, key=lambda choice: choice.chance)


def fit_value_network(
    baselines: Baselines, games: int, biases: Floats, seed: int
) -> NgramValueNetwork:
    """Fit the value network by TD(λ), from games against the baselines."""
    rng, batches = random.Random(seed), np.random.default_rng(seed)
    network, start = NgramValueNetwork.untrained(seed), biases.tolist()
    optimiser = Adam(network)
    recent: deque[Floats] = deque(maxlen=_REPLAY_GAMES)
    for number in range(1, games + 1):
        seats, rules = rng.choice(_SEATS), rng.choice(_RULES)
        learner = _EpsilonGreedyBot(OpponentTracker(seats, rules, start), network)
        result = _play(rules, [learner, *_draw_bots(baselines, seats - 1, rng)], rng).result
        assert result is not None
        recent.append(learner.examples((0 in result.winners) / len(result.winners)))
        if number % _GAMES_PER_UPDATE == 0:
            examples = np.concatenate(recent)
            for _ in range(_STEPS_PER_UPDATE):
                batch = examples[batches.integers(len(examples), size=_BATCH)]
                optimiser.ascend(_gradients(network, batch), _NETWORK_RATE * (1 - number / games))
    return network


def _gradients(network: NgramValueNetwork, examples: Floats) -> NgramValueNetwork:
    """Return the gradient of the mean log likelihood for each of the network's tensors."""
    afterstates, targets = examples[:, :-1], examples[:, -1]
    units = network.units(afterstates)  # [example, unit]
    error = (targets - network.chances(afterstates)) / len(examples)  # [example]
    by_unit = np.outer(error, network.out) * (units > 0)
    return NgramValueNetwork(
        hidden=afterstates.T @ by_unit, bias=by_unit.sum(axis=0), out=error @ units
    )
