"""What `ngram` knows before a match begins, and the file that holds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from playhall_bots.common.weights import check_shapes, load_weights, save_weights
from playhall_bots.games.duel.ngram.clues import CLUES, HabitIndex
from playhall_bots.games.duel.ngram.counts import Floats
from playhall_bots.games.whot.ngram.player import Judge
from playhall_bots.games.whot.ngram.reader import SHIFTS
from playhall_games.duel.models import CHOICES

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
    shifts: Floats  # [context]: what Whot! players' signs usually mean
    judge: Judge

    def tensors(self) -> dict[str, Floats]:
        tensors = {f"judge.{name}": tensor for name, tensor in self.judge._asdict().items()}
        tensors["shifts"] = self.shifts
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
    blanks = {game: DuelPrior.blank(len(choices)) for game, choices in CHOICES.items()}
    blank = Prior(blanks, np.zeros(SHIFTS), Judge.untrained())
    check_shapes(path, stored, {name: tensor.shape for name, tensor in blank.tensors().items()})
    tensors = {name: tensor.astype(np.float64) for name, tensor in stored.items()}
    duels = {
        game: DuelPrior(tensors[f"{game}.weights"], tensors[f"{game}.habits"]) for game in CHOICES
    }
    judge = Judge(*(tensors[f"judge.{name}"] for name in Judge._fields))
    return Prior(duels, tensors["shifts"], judge)
