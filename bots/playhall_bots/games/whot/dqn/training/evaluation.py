"""Win rates in batched games, without exploration and on fresh deals."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import Streak, random_action
from playhall_bots.games.whot.dqn.training.games import Games
from playhall_bots.games.whot.dqn.training.graphs import Graphed
from playhall_bots.games.whot.dqn.training.league import Player
from playhall_bots.games.whot.dqn.training.model import Model
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_games.whot.models import WhotRules


class Trial(NamedTuple):
    table: Table
    opponent: Player  # in every seat but one


def curve_trials(rules: WhotRules, with_rival: bool = False) -> dict[str, Trial]:
    """The lines of a learning curve."""
    baselines = {
        "v random": Trial(Table(2, rules), Player.RANDOM),
        "v streak": Trial(Table(2, rules), Player.STREAK),
        "v 3 streak": Trial(Table(4, rules), Player.STREAK),
    }
    return baselines | ({"v rival": Trial(Table(2, rules), Player.RIVAL)} if with_rival else {})


class Evaluation:
    """Plays `model` at so many `tables` for each trial."""

    def __init__(
        self,
        model: Model,
        rival: Model | None,
        trials: Mapping[str, Trial],
        tables: int,
        device: torch.device,
    ) -> None:
        self._model, self._rival, self._trials = model, rival, trials
        each = [trial for trial in trials.values() for _ in range(tables)]
        self._games = Games([trial.table for trial in each], device)
        seats = self._games.tables.seats
        self._players = league.seating(torch.tensor([trial.opponent for trial in each]), seats)
        self._own_seats = league.own_seats(seats)
        self._streak = Streak(self._games)
        self._games_left = torch.zeros(len(each), dtype=torch.long, device=device)
        self._wins = torch.zeros(len(each), device=device)
        self._move = Graphed(self._play_one_move, device)

    def wins(self, games: int) -> dict[str, Tensor]:
        """[table] for each trial.

        Each table plays the same number of games, so that short ones weigh no more than long ones.
        """
        self._games.deal(self._games_left.fill_(games) > 0)
        self._wins.zero_()
        while self._games_left.any():
            self._move()
        return dict(zip(self._trials, self._wins.view(len(self._trials), -1).clone(), strict=True))

    def win_rates(self) -> dict[str, float]:
        return {trial: wins.mean().item() for trial, wins in self.wins(games=1).items()}

    @torch.inference_mode()
    def _play_one_move(self) -> None:
        games, playing = self._games, self._games_left > 0
        view, features = games.observe()
        player = self._players[games.index, games.turn]
        action = torch.where(
            player == Player.RANDOM, random_action(view.legal), self._streak.action(view)
        )
        chooses = playing & (view.legal.sum(1) > 1)
        for network, role in ((self._model, Player.LEARNER), (self._rival, Player.RIVAL)):
            if network:
                action = network.best_actions(features, (player == role) & chooses, action)
        ended, wins = games.step(action)
        self._wins += wins[games.index, self._own_seats] * (ended & playing)
        self._games_left -= (ended & playing).long()
