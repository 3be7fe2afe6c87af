"""The `ngram` bot's trained parameters, and the file that holds them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.common.weights import check_shapes, load_weights, save_weights
from playhall_bots.games.whot.ngram.opponent_model import BIASES
from playhall_bots.games.whot.ngram.policy import NgramValueNetwork
from playhall_bots.ngram.mixer import MixerPrior
from playhall_games.duel.models import CHOICES

SHIPPED = Path(__file__).with_name("prior.safetensors")
_LAYOUT = 1


@dataclass(frozen=True)
class Prior:
    duels: dict[str, MixerPrior]  # by game
    biases: Floats  # [context]: where the model of each Whot! opponent starts
    value_network: NgramValueNetwork

    def tensors(self) -> dict[str, Floats]:
        """Return the tensors under the names that they have in the file."""
        tensors = {f"judge.{name}": tensor for name, tensor in self.value_network._asdict().items()}
        tensors["shifts"] = self.biases
        for game, duel in self.duels.items():
            tensors |= {f"{game}.weights": duel.weights, f"{game}.habits": duel.biases}
        return tensors


def save_prior(path: Path, prior: Prior) -> None:
    tensors = {name: tensor.astype(np.float32) for name, tensor in prior.tensors().items()}
    save_weights(path, "ngram", _LAYOUT, tensors)


@cache
def shipped_prior() -> Prior:
    return load_prior(SHIPPED)


def load_prior(path: Path) -> Prior:
    stored, _ = load_weights(path, "ngram", _LAYOUT)
    blanks = {game: MixerPrior.blank(len(choices)) for game, choices in CHOICES.items()}
    blank = Prior(blanks, np.zeros(BIASES), NgramValueNetwork.untrained())
    check_shapes(path, stored, {name: tensor.shape for name, tensor in blank.tensors().items()})
    tensors = {name: tensor.astype(np.float64) for name, tensor in stored.items()}
    duels = {
        game: MixerPrior(tensors[f"{game}.weights"], tensors[f"{game}.habits"]) for game in CHOICES
    }
    network = NgramValueNetwork(*(tensors[f"judge.{name}"] for name in NgramValueNetwork._fields))
    return Prior(duels, tensors["shifts"], network)
