"""Measuring win rates in batched games, without exploration and on fresh deals."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import BatchedStreak, random_action
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.batched_whot import BatchedWhot
from playhall_bots.games.whot.dqn.training.cuda_graph import CudaGraphStep
from playhall_bots.games.whot.dqn.training.league import SeatPolicy
from playhall_bots.games.whot.dqn.training.torch_network import TorchQNetwork
from playhall_games.whot.models import WhotRules


class DqnMatchup(NamedTuple):
    table: WhotSetup
    opponent: SeatPolicy  # in every seat but one


def curve_matchups(rules: WhotRules, with_rival: bool = False) -> dict[str, DqnMatchup]:
    """Return the matchups that the learning curve plots, by label."""
    matchups = {
        "v random": DqnMatchup(WhotSetup(2, rules), SeatPolicy.RANDOM),
        "v streak": DqnMatchup(WhotSetup(2, rules), SeatPolicy.STREAK),
        "v 3 streak": DqnMatchup(WhotSetup(4, rules), SeatPolicy.STREAK),
    }
    if with_rival:
        matchups["v rival"] = DqnMatchup(WhotSetup(2, rules), SeatPolicy.RIVAL)
    return matchups


class Evaluation:
    """Plays `model` in each matchup, at `tables` tables at once."""

    def __init__(
        self,
        model: TorchQNetwork,
        rival: TorchQNetwork | None,
        matchups: Mapping[str, DqnMatchup],
        tables: int,
        device: torch.device,
    ) -> None:
        self._model, self._rival, self._labels = model, rival, list(matchups)
        each = [matchup for matchup in matchups.values() for _ in range(tables)]
        self._games = BatchedWhot([matchup.table for matchup in each], device)
        seats = self._games.tables.seats
        self._players = league.seating(torch.tensor([matchup.opponent for matchup in each]), seats)
        self._own_seats = league.own_seats(seats)
        self._streak = BatchedStreak(self._games)
        self._games_left = torch.zeros(len(each), dtype=torch.long, device=device)
        self._wins = torch.zeros(len(each), device=device)
        self._move = CudaGraphStep(self._play_one_move, device)

    def wins(self, games: int) -> dict[str, Tensor]:
        """Play `games` at each table, and return the wins at each table for each matchup.

        Each table plays the same number of games, so that short ones weigh no more than long ones.
        """
        self._games.deal(self._games_left.fill_(games) > 0)
        self._wins.zero_()
        while self._games_left.any():
            self._move()
        return dict(zip(self._labels, self._wins.view(len(self._labels), -1).clone(), strict=True))

    def win_rates(self) -> dict[str, float]:
        return {matchup: wins.mean().item() for matchup, wins in self.wins(games=1).items()}

    @torch.inference_mode()
    def _play_one_move(self) -> None:
        games, playing = self._games, self._games_left > 0
        obs, features = games.observe()
        player = self._players[games.index, games.turn]
        action = torch.where(
            player == SeatPolicy.RANDOM, random_action(obs.legal), self._streak.action(obs)
        )
        chooses = playing & (obs.legal.sum(1) > 1)
        for network, role in ((self._model, SeatPolicy.LEARNER), (self._rival, SeatPolicy.RIVAL)):
            if network:
                action = network.best_actions(features, (player == role) & chooses, action)
        ended, wins = games.step(action)
        self._wins += wins[games.index, self._own_seats] * (ended & playing)
        self._games_left -= (ended & playing).long()
