"""The `oga` bot: where the network is in doubt, it tries its best moves in many sampled games."""

import numpy as np

from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.dqn.cards import Array, action_of
from playhall_bots.games.whot.oga.playouts import Playouts
from playhall_bots.games.whot.oga.reading import read_hands
from playhall_bots.games.whot.oga.worlds import Worlds
from playhall_games.whot.models import WhotMove, WhotTurn

MOST_CANDIDATES = 4
DOUBT = 0.04  # a move whose chance is further below the best is not tried
SETTLED = 0.98  # nor is any, when the chance of a win or of a loss is above this
PRIOR_WEIGHT = 0.25  # of the network's own chance for a move, beside that of the playouts
MOST_WORLDS = 512
ROUND_MOVES = 512  # games in a round of playouts, times their players
WORK = 3500  # network evaluations, or their like, after which no round begins
CLEARLY_WORSE = 1.3  # standard errors behind the leader, at which a move is dropped
NEGLIGIBLE = 0.002  # a gain in the chance of winning that is not worth another round
HURRIED = 1.0  # seconds on the clock, below which it plays the network's move


class OgaBot(DqnBot):
    def choose(self, turn: WhotTurn) -> WhotMove:
        hurried = turn.seconds_left is not None and turn.seconds_left < HURRIED
        if len(turn.moves) == 1 or hurried:
            return super().choose(turn)
        by_action = {action_of(move): move for move in turn.moves[::-1]}  # calls come first
        chances = self.action_chances(turn)
        best = chances.max()
        ranked = sorted(by_action, key=lambda action: -chances[action])[:MOST_CANDIDATES]
        actions = [action for action in ranked if chances[action] >= best - DOUBT]
        if not 1 - SETTLED < best < SETTLED or len(actions) == 1:
            return by_action[actions[0]]
        return self._search(turn, [by_action[action] for action in actions], chances[actions])

    def _search(self, turn: WhotTurn, moves: list[WhotMove], priors: Array) -> WhotMove:
        """Race the moves through the same worlds, in rounds, dropping those that fall behind."""
        hands = read_hands(turn)
        worlds = Worlds(turn, hands, MOST_WORLDS)
        # `streak` never holds a card back, so it is no model of a seat that does.
        thinkers = [seat for seat, hand in enumerate(hands) if hand.holds_back]
        network = self.network(turn)
        playouts = Playouts(turn, self.watcher(turn), network, thinkers)
        players = turn.seats - len(turn.table.out)
        scores = np.zeros((len(moves), 0))  # [move, world]
        while len(moves) > 1 and playouts.work < WORK and scores.shape[1] < MOST_WORLDS:
            batch = range(scores.shape[1], MOST_WORLDS)[: ROUND_MOVES // (players * len(moves))]
            games = [worlds.game(world) for _ in moves for world in batch]
            values = playouts.values(games, [move for move in moves for _ in batch])
            values = values.reshape(len(moves), len(batch))
            scores = np.hstack([scores, values + PRIOR_WEIGHT * (priors[:, None] - values)])
            kept = _contenders(scores)
            moves, priors, scores = [moves[at] for at in kept], priors[kept], scores[kept]
        return moves[int(scores.mean(1).argmax())]


def _contenders(scores: Array) -> list[int]:
    """The leader, and the moves that may yet prove better. `scores` is [move, world]."""
    leader = int(scores.mean(1).argmax())
    leads = scores - scores[leader]
    hopes = leads.mean(1) + CLEARLY_WORSE * leads.std(1) / np.sqrt(scores.shape[1])
    return [leader, *np.flatnonzero(hopes > NEGLIGIBLE).tolist()]
