"""Truncated rollouts of many sampled games, with the network's evaluations batched."""

from collections.abc import Collection, Sequence

import numpy as np

from playhall_bots.common.arrays import Array, sigmoid
from playhall_bots.games.whot.dqn.cards import KIND_OF, action_of, playable_kinds
from playhall_bots.games.whot.dqn.encoder import ruled_out_by_draw, ruled_out_by_play, was_held_back
from playhall_bots.games.whot.dqn.network import NumpyQNetwork
from playhall_bots.games.whot.dqn.observer import MoverView, WhotObserver, encode_views
from playhall_bots.games.whot.streak import streak_move
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import Play, WhotMove, WhotTurn

DEPTH = 3  # of the searcher's own later choices; the network's chance at the last is the value
MOVE_WORK = 0.3  # the cost of a move in the engine, against that of one evaluation


class WhotRollouts:
    """The network plays the searcher and `network_seats`, and `streak` plays the other seats.

    No seat is shown more than it could see in its own game.
    """

    def __init__(
        self,
        turn: WhotTurn,
        observer: WhotObserver,
        network: NumpyQNetwork,
        network_seats: Collection[int],
    ) -> None:
        """`observer` must have followed the game up to this turn."""
        self.work = 0.0  # counted, not timed, so that a seeded game repeats
        self._seat, self._rules = turn.seat, turn.rules
        self._players = turn.seats - len(turn.table.out)
        self._observer = observer
        self._network = network
        self._network_seats = {turn.seat, *network_seats}

    def values(self, games: Sequence[Whot], first_moves: Sequence[WhotMove]) -> Array:
        """Return the searcher's chance of winning the deal after each game's first move."""
        observer = self._observer
        self._ruled_out = np.tile(observer.ruled_out, (len(games), 1, 1))  # [game, seat, kind]
        self._held_back = np.tile(observer.held_back, (len(games), 1))  # [game, seat]
        values, choices = np.zeros(len(games)), [0] * len(games)
        moves = dict(enumerate(first_moves))  # of the games that go on
        while moves:
            self._apply_moves(games, moves)
            going_on, moves, asking = list(moves), {}, []
            for row in going_on:
                game = games[row]
                if game.result or len(game.live) < self._players:
                    values[row] = self._win_share(game)
                    continue
                legal = game.moves(game.turn)
                if len(legal) == 1:
                    moves[row] = legal[0]
                elif game.turn in self._network_seats:
                    asking.append(row)
                else:
                    hand = game.hands[game.turn]
                    moves[row] = streak_move(legal, hand, self._rules, self._players)
            for row, (move, chance) in zip(asking, self._network_moves(games, asking), strict=True):
                choices[row] += games[row].turn == self._seat
                if choices[row] == DEPTH:
                    values[row] = chance
                else:
                    moves[row] = move
        return values

    def _win_share(self, game: Whot) -> float:
        if self._rules.knockout:
            return self._seat in game.live
        assert game.result
        return (self._seat in game.result.winners) / len(game.result.winners)

    def _apply_moves(self, games: Sequence[Whot], moves: dict[int, WhotMove]) -> None:
        """Make one move in each of these games, and update what it reveals about the hand."""
        facts, playable = [], []
        for row, move in moves.items():
            game = games[row]
            played = KIND_OF[move.card] if type(move) is Play else -1
            facts.append((row, game.turn, played, len(game.hands[game.turn])))
            playable.append(playable_kinds(game))
            game.apply(game.turn, move)
        self.work += MOVE_WORK * len(moves)

        rows, seat, kind, sizes = np.array(facts).T
        ruled_out, held = self._ruled_out[rows, seat], sizes[:, None].astype(np.float32)
        of_played = self._ruled_out[rows, seat, kind]
        self._held_back[rows, seat] += (kind >= 0) & was_held_back(of_played, sizes - 1)
        self._ruled_out[rows, seat] = np.where(
            kind[:, None] < 0,
            ruled_out_by_draw(ruled_out, np.array(playable), held),
            ruled_out_by_play(ruled_out, of_played[:, None], held - 1),
        )

    def _network_moves(
        self, games: Sequence[Whot], rows: list[int]
    ) -> list[tuple[WhotMove, float]]:
        """Return the network's move in each of these games, with its Q-value."""
        if not rows:
            return []
        self.work += len(rows)
        asked = [games[row] for row in rows]
        # Reversed, so that of two moves with one action the first, which has the call, is kept.
        moves = [{action_of(move): move for move in game.moves(game.turn)[::-1]} for game in asked]
        views = [
            MoverView(game.table(), game.hands[game.turn], game.pile, by_action)
            for game, by_action in zip(asked, moves, strict=True)
        ]
        features = encode_views(views, self._rules, self._ruled_out[rows], self._held_back[rows])
        logits = self._network.logits(features)
        best, chances = logits.argmax(1).tolist(), sigmoid(logits.max(1).astype(float)).tolist()
        return [
            (by_action[action], chance)
            for by_action, action, chance in zip(moves, best, chances, strict=True)
        ]
