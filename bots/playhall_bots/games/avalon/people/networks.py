"""The small networks that the models are made of: their shapes, their files, and running them."""

from collections.abc import Iterable
from itertools import pairwise
from math import prod
from pathlib import Path

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.common.weights import Tensors, check_shapes, load_weights
from playhall_bots.games.avalon.people.features import COMPOSITIONS, MOST_FAILS

LAYOUT = 1
SHIPPED = Path(__file__).with_name("weights")

TEAM_FEATURES = 23
_PROPOSE = (63, 48, TEAM_FEATURES + prod(COMPOSITIONS))
_VOTE = (102, 64, 32, 1)
# Each network's widths, from its input to its output.
WIDTHS = {
    "propose": _PROPOSE,
    "vote": _VOTE,
    "quest": (24, 24, MOST_FAILS + 1),
    "policy.propose": _PROPOSE,
    "policy.vote": _VOTE,
    "policy.card": (26, 16, 1),
    "policy.lady": (24, 12, 1),
    "policy.shot": (24, 12, 1),
    "outlook": (24, 24, 1),  # the value network, under the name that the files store
    "finder": (60, 48, 24, 1),
    "finder.bots": (46, 32, 1),
}
LIKELIHOOD_NETWORKS = ("propose", "vote", "quest")
FINDER_NETWORKS = ("finder", "finder.bots")
POLICY_NETWORKS = tuple(network for network in WIDTHS if network.startswith("policy."))


def read_networks(path: Path, bot: str, networks: Iterable[str], defaults: Tensors) -> Tensors:
    """Return these networks' tensors from a file, taking any that it lacks from `defaults`."""
    tensors = defaults | load_weights(path, bot, LAYOUT)[0]
    shapes: dict[str, tuple[int, ...]] = {}
    for network in networks:
        for layer, (inputs, outputs) in enumerate(pairwise(WIDTHS[network])):
            shapes[f"{network}.{layer}.weight"] = (inputs, outputs)
            shapes[f"{network}.{layer}.bias"] = (outputs,)
    check_shapes(path, tensors, shapes)
    return {name: tensors[name].astype(np.float32) for name in shapes}


def run(tensors: Tensors, network: str, values: Floats) -> Floats:
    """Run a network, from [..., input] to [..., output]."""
    for layer in range(len(WIDTHS[network]) - 1):
        if layer:
            np.maximum(values, 0, out=values)
        values = values @ tensors[f"{network}.{layer}.weight"]
        values += tensors[f"{network}.{layer}.bias"]
    return values
