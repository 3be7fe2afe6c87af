"""The last few moves at every table, and the return that followed each."""

from typing import NamedTuple

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import MOST_SEATS
from playhall_bots.games.whot.dqn.encoder import FEATURES

LENGTH = 64
# Of the newest moves, only those that ended a game have a known sequel yet. To learn from those
# alone would overrate endings, so all wait until their seats have had time to move again.
SETTLING = 24


class Step(NamedTuple):
    """One move in every game. `ReplayBuffer` stacks them along a first axis of time."""

    features: Tensor  # [game, feature]
    seat: Tensor  # [game], as are the rest but the last
    action: Tensor
    learner: Tensor  # whether the learner made it
    greedy: Tensor  # whether it was the best move known
    value: Tensor  # the win chance after the best move known
    kept: Tensor  # the share of its return that is left after the move's own cost
    ended: Tensor
    wins: Tensor  # [game, seat]


class ReplayBuffer:
    def __init__(self, games: int, device: torch.device) -> None:
        def zeros(dtype: torch.dtype, *shape: int) -> Tensor:
            return torch.zeros(LENGTH, games, *shape, dtype=dtype, device=device)

        self.steps = Step(
            features=zeros(torch.half, FEATURES),
            seat=zeros(torch.long),
            action=zeros(torch.long),
            learner=zeros(torch.bool),
            greedy=zeros(torch.bool),
            value=zeros(torch.float),
            kept=zeros(torch.float),
            ended=zeros(torch.bool),
            wins=zeros(torch.float, MOST_SEATS),
        )
        self.returns = zeros(torch.float)
        self.usable = zeros(torch.bool)
        self._oldest = torch.zeros(1, dtype=torch.long, device=device)

    def add(self, step: Step) -> None:
        for column, new in zip(self.steps, step, strict=True):
            column.index_copy_(0, self._oldest, new[None].to(column.dtype))
        self._oldest.add_(1).remainder_(LENGTH)

    def look_back(self, trace: float) -> None:
        """Work out λ-returns, from the newest move to the oldest.

        Each seat has its own chain, since a seat can move twice running or be skipped. A chain is
        cut at an exploratory move, which says nothing of how the best move would have done.
        """
        times = (self._oldest + torch.arange(LENGTH, device=self._oldest.device)) % LENGTH
        steps = self.steps
        seat, greedy, value = steps.seat[times, :, None], steps.greedy[times], steps.value[times]
        kept, ended, wins = steps.kept[times], steps.ended[times, :, None], steps.wins[times]
        returns = torch.empty_like(value)  # [time, game]; NaN until the seat's sequel is known
        ahead = torch.full_like(wins[0], torch.nan)  # [game, seat]
        for time in reversed(range(LENGTH)):
            ahead = torch.where(ended[time], wins[time], ahead)
            returns[time] = sequel = ahead.gather(1, seat[time])[:, 0] * kept[time]
            blended = torch.lerp(value[time], sequel, trace)
            passed_back = torch.where(greedy[time] & ~sequel.isnan(), blended, value[time])
            ahead.scatter_(1, seat[time], passed_back[:, None])
        returns[-SETTLING:].fill_(torch.nan)
        self.returns[times] = returns
        self.usable.copy_(steps.learner & ~self.returns.isnan())

    def batch(self, picks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The features, actions and returns at these indices into the flattened [time, game]."""
        features = self.steps.features.flatten(0, 1)[picks].float()
        return features, self.steps.action.flatten()[picks], self.returns.flatten()[picks]
