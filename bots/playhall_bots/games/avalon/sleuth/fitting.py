"""Fitting the model of people by maximum likelihood. Only this module needs torch."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from playhall_bots.games.avalon.sleuth.examples import Examples
from playhall_bots.games.avalon.sleuth.features import MOST_FAILS
from playhall_bots.games.avalon.sleuth.model import TEAM_FEATURES, WIDTHS, HumanModel
from playhall_bots.weights import Tensors
from playhall_protocol.errors import PlayhallError

Progress = Callable[[str, int, float], None]  # the network, the epoch, and its mean loss


@dataclass(frozen=True)
class Settings:
    epochs: int = 10
    seed: int = 0
    learning_rate: float = 0.006
    weight_decay: float = 0.15
    batches_an_epoch: int = 400


def _propose_loss(tastes: Tensor, teams: Tensor, make_ups: Tensor, picked: Tensor) -> Tensor:
    public, secret = tastes[:, :TEAM_FEATURES], tastes[:, TEAM_FEATURES:]
    scores = (teams.float() * public[:, None]).sum(dim=2) + secret.gather(1, make_ups)
    return functional.cross_entropy(scores, picked, reduction="sum")


def _vote_loss(scores: Tensor, approved: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        scores[:, 0], approved.float(), reduction="sum"
    )


def _quest_loss(scores: Tensor, aboard: Tensor, fails: Tensor) -> Tensor:
    impossible = torch.arange(MOST_FAILS + 1) > aboard[:, None]
    possible_scores = scores.masked_fill(impossible, -torch.inf)
    return functional.cross_entropy(possible_scores, fails, reduction="sum")


_LOSSES: dict[str, Callable[..., Tensor]] = {
    "propose": _propose_loss,
    "vote": _vote_loss,
    "quest": _quest_loss,
}


def fit(examples: Examples, settings: Settings, progress: Progress) -> HumanModel:
    torch.manual_seed(settings.seed)
    torch.set_num_threads(1)  # the networks are too small to gain from more
    tensors: Tensors = {}
    for network, widths in WIDTHS.items():
        groups = [
            [torch.from_numpy(column) for column in columns]
            for (name, _), columns in examples.items()
            if name == network
        ]
        if not groups:
            raise PlayhallError(f"there is no Avalon game with a {network} move to learn from")
        layers = [nn.Linear(*pair) for pair in pairwise(widths)]
        _descend(network, layers, groups, settings, progress)
        for index, layer in enumerate(layers):
            tensors[f"{network}.{index}.weight"] = layer.weight.detach().T.contiguous().numpy()
            tensors[f"{network}.{index}.bias"] = layer.bias.detach().numpy()
    return HumanModel(tensors)


def _descend(
    network: str,
    layers: list[nn.Linear],
    groups: list[list[Tensor]],
    settings: Settings,
    progress: Progress,
) -> None:
    stack = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    count = sum(len(columns[0]) for columns in groups)
    batch_size = max(32, count // settings.batches_an_epoch)
    optimiser = torch.optim.AdamW(stack.parameters(), weight_decay=settings.weight_decay)
    for epoch in range(settings.epochs):
        batches = [
            (columns, rows)
            for columns in groups
            for rows in torch.split(torch.randperm(len(columns[0])), batch_size)
        ]
        total = 0.0
        for done, index in enumerate(torch.randperm(len(batches)).tolist()):
            left = 1 - (epoch + done / len(batches)) / settings.epochs
            optimiser.param_groups[0]["lr"] = settings.learning_rate * left
            columns, rows = batches[index]
            features, *outcome = (column[rows] for column in columns)
            loss = _LOSSES[network](stack(features.float()), *outcome)
            optimiser.zero_grad()
            torch.autograd.backward(loss / batch_size)
            optimiser.step()
            total += loss.item()
        progress(network, epoch + 1, total / count)
