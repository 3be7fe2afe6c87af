"""The Q-network's forward pass in numpy, and its files. `TorchQNetwork` is the same in torch."""

from pathlib import Path

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.common.weights import Tensors, check_shapes, load_weights
from playhall_bots.games.whot.dqn.cards import ACTIONS
from playhall_bots.games.whot.dqn.encoder import FEATURES, LAYOUT, OLDER_FEATURES
from playhall_games.whot.models import WhotRules

KIND = "dqn"
GENERAL = Path(__file__).with_name("whot.safetensors")
RACE = Path(__file__).with_name("whot-race.safetensors")
HOUSE = Path(__file__).with_name("whot-house.safetensors")
SHIPPED = (GENERAL, RACE, HOUSE)
BLOCKS = 3


def shipped_for(rules: WhotRules) -> Path:
    """Return the file of the network fine-tuned on rules like these, or else the general one."""
    is_race = rules.reshuffles is None and rules.defence == "cancel"
    if is_race or rules.double_decking:
        return RACE
    no_mercy = rules.defence == "none" and rules.finish_on_special == "refused"
    british = not rules.specials
    if (no_mercy or british) and rules.reshuffles == 0 and not rules.knockout:
        return HOUSE
    return GENERAL


def widened(first_weight: Array) -> Array:
    """Pad an older first layer, [unit, feature], with zeros for the features that it lacks."""
    if first_weight.ndim != 2 or first_weight.shape[1] != OLDER_FEATURES:
        return first_weight
    return np.pad(first_weight, [(0, 0), (0, FEATURES - first_weight.shape[1])])


def read_tensors(path: Path) -> Tensors:
    """Return a file's layers as float32. The hidden layers may have any one width."""
    tensors, _ = load_weights(path, KIND, LAYOUT)
    if "first.weight" in tensors:
        tensors["first.weight"] = widened(tensors["first.weight"])
    width = tensors["first.bias"].size if "first.bias" in tensors else 0
    layers = {"first": (width, FEATURES), "last": (ACTIONS + 1, width)}
    layers |= {f"blocks.{block}": (width, width) for block in range(BLOCKS)}
    shapes: dict[str, tuple[int, ...]] = {}
    for layer, (outputs, inputs) in layers.items():
        shapes |= {f"{layer}.bias": (outputs,), f"{layer}.weight": (outputs, inputs)}
    check_shapes(path, tensors, shapes)
    return {name: tensors[name].astype(np.float32) for name in shapes}


class NumpyQNetwork:
    def __init__(self, path: Path) -> None:
        self._tensors = read_tensors(path)

    def logits(self, features: Array) -> Array:
        """Map [game, feature] to the log odds of winning, [game, action]; -inf if illegal."""
        hidden = self._layer("first", features).clip(min=0)
        for block in range(BLOCKS):
            hidden = hidden + self._layer(f"blocks.{block}", hidden).clip(min=0)
        outputs = self._layer("last", hidden)
        advantage, value, legal = outputs[:, :ACTIONS], outputs[:, ACTIONS:], features[:, :ACTIONS]
        mean = (advantage * legal).sum(1, keepdims=True) / legal.sum(1, keepdims=True)
        return np.where(legal > 0, value + advantage - mean, -np.inf)

    def _layer(self, name: str, inputs: Array) -> Array:
        return inputs @ self._tensors[f"{name}.weight"].T + self._tensors[f"{name}.bias"]
