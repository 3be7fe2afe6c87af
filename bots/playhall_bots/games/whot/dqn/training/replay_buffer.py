"""The replay buffer: the last few moves at every table, and the λ-return of each."""

from typing import NamedTuple

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import MAX_SEATS
from playhall_bots.games.whot.dqn.encoder import FEATURES

LENGTH = 64
# Of the newest moves, only those that ended a game have a known return yet. To learn from those
# alone would overrate endings, so all wait until their seats have had time to move again.
MIN_AGE = 24


class Transition(NamedTuple):
    """One move in every game. `ReplayBuffer` stacks them along a first axis of time."""

    features: Tensor  # [game, feature]
    seat: Tensor  # [game], as are the rest but the last
    action: Tensor
    learner: Tensor  # whether the learner made it
    greedy: Tensor  # whether it was the best move known
    value: Tensor  # the win chance after the best move known
    discount: Tensor  # the share of its return that is left after the move's own cost
    ended: Tensor
    wins: Tensor  # [game, seat]


class ReplayBuffer:
    def __init__(self, games: int, device: torch.device) -> None:
        def zeros(dtype: torch.dtype, *shape: int) -> Tensor:
            return torch.zeros(LENGTH, games, *shape, dtype=dtype, device=device)

        self.steps = Transition(
            features=zeros(torch.half, FEATURES),
            seat=zeros(torch.long),
            action=zeros(torch.long),
            learner=zeros(torch.bool),
            greedy=zeros(torch.bool),
            value=zeros(torch.float),
            discount=zeros(torch.float),
            ended=zeros(torch.bool),
            wins=zeros(torch.float, MAX_SEATS),
        )
        self.returns = zeros(torch.float)
        self.usable = zeros(torch.bool)
        self._oldest = torch.zeros(1, dtype=torch.long, device=device)

    def add(self, step: Transition) -> None:
        for column, new in zip(self.steps, step, strict=True):
            column.index_copy_(0, self._oldest, new[None].to(column.dtype))
        self._oldest.add_(1).remainder_(LENGTH)

    def compute_returns(self, trace: float) -> None:
        """Compute the λ-returns, from the newest move to the oldest.

        Each seat has its own chain, since a seat can move twice running or be skipped. A chain is
        cut at an exploratory move, which says nothing of how the best move would have done.
        """
        times = (self._oldest + torch.arange(LENGTH, device=self._oldest.device)) % LENGTH
        steps = self.steps
        seat, greedy, value = steps.seat[times, :, None], steps.greedy[times], steps.value[times]
        ended, wins = steps.ended[times, :, None], steps.wins[times]
        discount = steps.discount[times]
        returns = torch.empty_like(value)  # [time, game]; NaN until the seat's next move is known
        ahead = torch.full_like(wins[0], torch.nan)  # [game, seat]
        for time in reversed(range(LENGTH)):
            ahead = torch.where(ended[time], wins[time], ahead)
            returns[time] = future_return = ahead.gather(1, seat[time])[:, 0] * discount[time]
            blended = torch.lerp(value[time], future_return, trace)
            passed_back = torch.where(greedy[time] & ~future_return.isnan(), blended, value[time])
            ahead.scatter_(1, seat[time], passed_back[:, None])
        returns[-MIN_AGE:].fill_(torch.nan)
        self.returns[times] = returns
        self.usable.copy_(steps.learner & ~self.returns.isnan())

    def batch(self, indices: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the features, actions and returns at indices into the flattened [time, game]."""
        features = self.steps.features.flatten(0, 1)[indices].float()
        return features, self.steps.action.flatten()[indices], self.returns.flatten()[indices]
