"""The dueling Q-network in torch."""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn

from playhall_bots.common.weights import save_weights
from playhall_bots.games.whot.dqn.cards import ACTIONS
from playhall_bots.games.whot.dqn.encoder import FEATURES, LAYOUT
from playhall_bots.games.whot.dqn.network import BLOCKS, KIND, read_tensors
from playhall_bots.games.whot.dqn.training.tensor_ops import assign, rows_with


class TorchQNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(FEATURES, width)
        self.blocks = nn.ModuleList(nn.Linear(width, width) for _ in range(BLOCKS))
        self.last = nn.Linear(width, ACTIONS + 1)

    def forward(self, features: Tensor) -> Tensor:
        """Map [game, feature] to the log odds of winning, [game, action]; -inf if illegal."""
        hidden = self.first(features).relu()
        for block in self.blocks:
            hidden = hidden + block(hidden).relu()
        advantage, value = self.last(hidden).split(ACTIONS, dim=1)
        legal = features[:, :ACTIONS]
        mean = (advantage * legal).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
        logits: Tensor = value + advantage - mean
        return logits.masked_fill(legal == 0, -torch.inf)

    @property
    def width(self) -> int:
        return self.first.out_features

    def best_actions(self, features: Tensor, wanted: Tensor, others: Tensor) -> Tensor:
        """Return the greedy action where `wanted`, and elsewhere the action in `others`."""
        rows, actions = rows_with(wanted), others.clone()
        assign(actions, rows, wanted[rows], self(features[rows]).argmax(1))
        return actions

    def save(self, path: Path, notes: Mapping[str, str]) -> None:
        tensors = {name: tensor.half().cpu().numpy() for name, tensor in self.state_dict().items()}
        save_weights(path, KIND, LAYOUT, tensors, notes)

    @classmethod
    def load(cls, path: Path) -> "TorchQNetwork":
        tensors = {name: torch.tensor(array) for name, array in read_tensors(path).items()}
        model = cls(len(tensors["first.bias"]))
        model.load_state_dict(tensors)
        return model
