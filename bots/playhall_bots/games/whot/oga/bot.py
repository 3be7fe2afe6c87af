"""The `oga` bot, which compares the network's best moves by rollouts when they are close."""

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.dqn.cards import action_of
from playhall_bots.games.whot.oga.beliefs import infer_hands
from playhall_bots.games.whot.oga.determinizations import WhotDeterminizations
from playhall_bots.games.whot.oga.rollouts import WhotRollouts
from playhall_games.whot.models import WhotMove, WhotTurn

MAX_CANDIDATES = 4
CANDIDATE_MARGIN = 0.04  # a move whose chance is further below the best is not tried
DECIDED_CHANCE = 0.98  # there is no search when a win or a loss is likelier than this
PRIOR_WEIGHT = 0.25  # of the network's own chance for a move, beside that of the rollouts
MAX_SAMPLES = 512
ROUND_MOVES = 512  # games in a round of rollouts, times their players
WORK_BUDGET = 3500  # network evaluations, or their like, after which no round begins
CONFIDENCE_WIDTH = 1.3  # standard errors behind the leader, at which a move is dropped
MIN_GAIN = 0.002  # a gain in the chance of winning that is not worth another round
MIN_SEARCH_SECONDS = 1.0  # with less on the clock, it plays the network's move


class OgaBot(DqnBot):
    def choose(self, turn: WhotTurn) -> WhotMove:
        short_of_time = turn.seconds_left is not None and turn.seconds_left < MIN_SEARCH_SECONDS
        if len(turn.moves) == 1 or short_of_time:
            return super().choose(turn)
        by_action = {action_of(move): move for move in turn.moves[::-1]}  # calls come first
        chances = self.action_chances(turn)
        best = chances.max()
        ranked = sorted(by_action, key=lambda action: -chances[action])[:MAX_CANDIDATES]
        actions = [action for action in ranked if chances[action] >= best - CANDIDATE_MARGIN]
        if not 1 - DECIDED_CHANCE < best < DECIDED_CHANCE or len(actions) == 1:
            return by_action[actions[0]]
        return self._search(turn, [by_action[action] for action in actions], chances[actions])

    def _search(self, turn: WhotTurn, moves: list[WhotMove], priors: Array) -> WhotMove:
        """Roll the moves out in the same determinizations, dropping weak ones after each round."""
        hands = infer_hands(turn)
        samples = WhotDeterminizations(turn, hands, MAX_SAMPLES)
        # `streak` never holds a card back, so it is no model of a seat that does.
        network_seats = [seat for seat, hand in enumerate(hands) if hand.holds_back]
        network = self.network(turn)
        rollouts = WhotRollouts(turn, self.observer(turn), network, network_seats)
        players = turn.seats - len(turn.table.out)
        scores = np.zeros((len(moves), 0))  # [move, sample]
        while len(moves) > 1 and rollouts.work < WORK_BUDGET and scores.shape[1] < MAX_SAMPLES:
            batch = range(scores.shape[1], MAX_SAMPLES)[: ROUND_MOVES // (players * len(moves))]
            games = [samples.game(sample) for _ in moves for sample in batch]
            values = rollouts.values(games, [move for move in moves for _ in batch])
            values = values.reshape(len(moves), len(batch))
            scores = np.hstack([scores, values + PRIOR_WEIGHT * (priors[:, None] - values)])
            kept = _contenders(scores)
            moves, priors, scores = [moves[at] for at in kept], priors[kept], scores[kept]
        return moves[int(scores.mean(1).argmax())]


def _contenders(scores: Array) -> list[int]:
    """Return the leader and the moves that may yet beat it. `scores` is [move, sample]."""
    leader = int(scores.mean(1).argmax())
    leads = scores - scores[leader]
    upper_bounds = leads.mean(1) + CONFIDENCE_WIDTH * leads.std(1) / np.sqrt(scores.shape[1])
    return [leader, *np.flatnonzero(upper_bounds > MIN_GAIN).tolist()]
