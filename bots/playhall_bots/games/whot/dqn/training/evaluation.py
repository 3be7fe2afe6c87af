"""Win rates during training, without exploration and on fresh deals."""

import torch

from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import Streak, random_action
from playhall_bots.games.whot.dqn.training.games import Games
from playhall_bots.games.whot.dqn.training.graphs import Graphed
from playhall_bots.games.whot.dqn.training.league import Player
from playhall_bots.games.whot.dqn.training.model import Model
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_games.whot.models import WhotRules

# Seats, and who holds the others.
BASELINE_TRIALS = {
    "v random": (2, Player.RANDOM),
    "v streak": (2, Player.STREAK),
    "v 3 streak": (4, Player.STREAK),
}
RIVAL_TRIAL = {"v rival": (2, Player.RIVAL)}


class Evaluation:
    def __init__(
        self, model: Model, rival: Model | None, rules: WhotRules, games: int, device: torch.device
    ) -> None:
        self._model, self._rival = model, rival
        self._trials = BASELINE_TRIALS | (RIVAL_TRIAL if rival else {})
        each = [trial for trial in self._trials.values() for _ in range(games)]
        self._games = Games([Table(seats, rules) for seats, _ in each], device)
        seats = self._games.tables.seats
        self._players = league.seating(torch.tensor([player for _, player in each]), seats)
        self._own_seats = league.own_seats(seats)
        self._streak = Streak(self._games)
        self._playing = torch.ones(len(each), dtype=torch.bool, device=device)
        self._wins = torch.zeros(len(each), device=device)
        self._move = Graphed(self._play_one_move, device)

    def win_rates(self) -> dict[str, float]:
        """Each table counts one game, so that short games weigh no more than long ones."""
        self._games.deal(self._playing.fill_(True))
        self._wins.zero_()
        while self._playing.any():
            self._move()
        rates = self._wins.view(len(self._trials), -1).mean(1).tolist()
        return dict(zip(self._trials, rates, strict=True))

    @torch.inference_mode()
    def _play_one_move(self) -> None:
        games = self._games
        view, features = games.observe()
        player = self._players[games.index, games.turn]
        action = torch.where(
            player == Player.RANDOM, random_action(view.legal), self._streak.action(view)
        )
        for network, role in ((self._model, Player.LEARNER), (self._rival, Player.RIVAL)):
            if network:
                action = network.best_actions(features, (player == role) & self._playing, action)
        ended, wins = games.step(action)
        self._wins += wins[games.index, self._own_seats] * (ended & self._playing)
        self._playing &= ~ended
