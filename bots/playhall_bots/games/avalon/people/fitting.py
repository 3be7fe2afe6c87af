"""Fitting the models of people by maximum likelihood. Only this module needs torch."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.examples import Examples
from playhall_bots.games.avalon.people.features import MOST_FAILS
from playhall_bots.games.avalon.people.networks import FINDER_NETWORKS, TEAM_FEATURES, WIDTHS, run
from playhall_protocol.errors import PlayhallError

Progress = Callable[[str, int, float], None]  # the network, the epoch, and its mean loss

LEARNING_RATE = 0.006
WEIGHT_DECAY = 0.15
BATCHES_PER_EPOCH = 400


def _propose_loss(weights: Tensor, teams: Tensor, compositions: Tensor, picked: Tensor) -> Tensor:
    public, secret = weights[:, :TEAM_FEATURES], weights[:, TEAM_FEATURES:]
    scores = (teams.float() * public[:, None]).sum(dim=2) + secret.gather(1, compositions)
    return functional.cross_entropy(scores, picked, reduction="sum")


def _yes_or_no_loss(scores: Tensor, yes: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores[:, 0], yes.float(), reduction="sum")


def _quest_loss(scores: Tensor, on_team: Tensor, fails: Tensor) -> Tensor:
    impossible = torch.arange(MOST_FAILS + 1) > on_team[:, None]
    possible_scores = scores.masked_fill(impossible, -torch.inf)
    return functional.cross_entropy(possible_scores, fails, reduction="sum")


def _target_loss(scores: Tensor, picked: Tensor) -> Tensor:
    return functional.cross_entropy(scores[..., 0], picked, reduction="sum")


def _finder_loss(scores: Tensor, log_chances: Tensor, merlin: Tensor) -> Tensor:
    return functional.cross_entropy(scores[..., 0] + log_chances, merlin, reduction="sum")


_LOSSES: dict[str, Callable[..., Tensor]] = {
    "propose": _propose_loss,
    "vote": _yes_or_no_loss,
    "quest": _quest_loss,
    "policy.propose": _propose_loss,
    "policy.vote": _yes_or_no_loss,
    "policy.card": _yes_or_no_loss,
    "policy.lady": _target_loss,
    "policy.shot": _target_loss,
    "outlook": _yes_or_no_loss,
    "finder": _finder_loss,
    "finder.bots": _yes_or_no_loss,
}


# Games may lack these decisions. Such a network is left at zero, and so favours no seat.
_OPTIONAL = ("policy.lady", "policy.shot", *FINDER_NETWORKS)


def fit(
    examples: Examples,
    networks: Iterable[str],
    epochs: int = 10,
    seed: int = 0,
    progress: Progress = lambda *_: None,
) -> Tensors:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # the networks are too small to gain from more
    tensors: Tensors = {}
    for network in networks:
        module, groups = _layers(network), _groups(examples, network)
        if groups:
            _optimise(network, module, groups, epochs, progress)
        elif network in _OPTIONAL:
            for parameter in module.parameters():
                nn.init.zeros_(parameter)
        else:
            raise PlayhallError(f"there is no Avalon game with a {network} move to learn from")
        for index, layer in enumerate(one for one in module if isinstance(one, nn.Linear)):
            tensors[f"{network}.{index}.weight"] = layer.weight.detach().T.contiguous().numpy()
            tensors[f"{network}.{index}.bias"] = layer.bias.detach().numpy()
    return tensors


def log_losses(tensors: Tensors, examples: Examples) -> Iterator[tuple[str, int, float, float]]:
    """Yield each network's name, count of examples, mean log loss, and a uniform guess's loss."""
    for network in dict.fromkeys(name for name, _ in examples):
        count, total, even = 0, 0.0, 0.0
        for (name, choices), (features, *outcome) in examples.items():
            if name == network:
                scores = torch.from_numpy(run(tensors, network, features.astype("float32")))
                total += _LOSSES[network](scores, *map(torch.from_numpy, outcome)).item()
                count += len(features)
                even += len(features) * math.log(choices)
        yield network, count, total / count, even / count


def _layers(network: str) -> nn.Sequential:
    layers = [nn.Linear(*pair) for pair in pairwise(WIDTHS[network])]
    return nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])


def _groups(examples: Examples, network: str) -> list[list[Tensor]]:
    return [
        [torch.from_numpy(column) for column in columns]
        for (name, _), columns in examples.items()
        if name == network
    ]


def _optimise(
    network: str, module: nn.Sequential, groups: list[list[Tensor]], epochs: int, progress: Progress
) -> None:
    count = sum(len(columns[0]) for columns in groups)
    batch_size = max(32, count // BATCHES_PER_EPOCH)
    optimiser = torch.optim.AdamW(module.parameters(), weight_decay=WEIGHT_DECAY)
    for epoch in range(epochs):
        batches = [
            (columns, rows)
            for columns in groups
            for rows in torch.split(torch.randperm(len(columns[0])), batch_size)
        ]
        total = 0.0
        for done, index in enumerate(torch.randperm(len(batches)).tolist()):
            left = 1 - (epoch + done / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * left
            columns, rows = batches[index]
            features, *outcome = (column[rows] for column in columns)
            loss = _LOSSES[network](module(features.float()), *outcome)
            optimiser.zero_grad()
            torch.autograd.backward(loss / batch_size)
            optimiser.step()
            total += loss.item()
        progress(network, epoch + 1, total / count)
