"""What `ngram` knows before a match begins, and the file that holds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from playhall_bots.ngram.clues import CLUES, HabitIndex
from playhall_bots.ngram.counts import Floats
from playhall_bots.ngram.whot_reader import SHIFTS
from playhall_bots.weights import check_shapes, load_weights, save_weights
from playhall_protocol.games.duel import CHOICES

SHIPPED = Path(__file__).with_name("prior.safetensors")
_LAYOUT = 1


@dataclass(frozen=True)
class DuelPrior:
    weights: Floats  # [clue, rotation]
    habits: Floats  # [row of `HabitIndex`, offset]: what people at large do, as log odds

    @classmethod
    def blank(cls, choices: int) -> "DuelPrior":
        return cls(np.zeros((CLUES, choices)), np.zeros((HabitIndex(choices).rows, choices)))


@dataclass(frozen=True)
class Prior:
    duels: dict[str, DuelPrior]  # by game
    whot: Floats  # [context]: see `whot_reader`

    def tensors(self) -> dict[str, Floats]:
        tensors = {"whot": self.whot}
        for game, duel in self.duels.items():
            tensors |= {f"{game}.weights": duel.weights, f"{game}.habits": duel.habits}
        return tensors


def save_prior(path: Path, prior: Prior) -> None:
    tensors = {name: tensor.astype(np.float32) for name, tensor in prior.tensors().items()}
    save_weights(path, "ngram", _LAYOUT, tensors)


@cache
def shipped_prior() -> Prior:
    return load_prior(SHIPPED)


def load_prior(path: Path) -> Prior:
    stored, _ = load_weights(path, "ngram", _LAYOUT)
    blank = Prior({game: DuelPrior.blank(len(CHOICES[game])) for game in CHOICES}, np.zeros(SHIFTS))
    check_shapes(path, stored, {name: tensor.shape for name, tensor in blank.tensors().items()})
    tensors = {name: tensor.astype(np.float64) for name, tensor in stored.items()}
    duels = {
        game: DuelPrior(tensors[f"{game}.weights"], tensors[f"{game}.habits"]) for game in CHOICES
    }
    return Prior(duels, tensors["whot"])
