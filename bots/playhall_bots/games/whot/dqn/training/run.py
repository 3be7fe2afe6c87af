"""A training run and its folder of weights, checkpoint and learning curve."""

import pickle
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import torch

from playhall_bots.games.whot.dqn.training.curve import CurvePoint, write_curve
from playhall_bots.games.whot.dqn.training.evaluation import Evaluation, curve_matchups
from playhall_bots.games.whot.dqn.training.league import first_rules
from playhall_bots.games.whot.dqn.training.learner import DqnLearner
from playhall_bots.games.whot.dqn.training.settings import FLAGS, DqnSettings
from playhall_protocol.errors import PlayhallError

MAX_EVALUATION_GAMES = 8192
MIN_EVALUATION_INTERVAL = 50  # in rounds, or evaluating would take most of a short run


class DqnRun:
    """A training run, which resumes from its folder's checkpoint if there is one."""

    def __init__(self, settings: DqnSettings, folder: Path, device: torch.device) -> None:
        if device.type == "cuda":
            torch.set_float32_matmul_precision("high")
        self.settings = settings
        self.weights = folder / "whot.safetensors"
        self.curve: list[CurvePoint] = []
        self._folder = folder
        self._checkpoint = folder / "checkpoint.pt"
        self._seconds = 0.0
        self._learner = learner = DqnLearner(settings, device)
        rival = learner.rival if settings.against else None
        matchups = curve_matchups(first_rules(settings.presets), with_rival=rival is not None)
        games = min(settings.tables // 4, MAX_EVALUATION_GAMES)
        self._evaluation = Evaluation(learner.target_network, rival, matchups, games, device)
        folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            self._resume()

    @property
    def moves(self) -> int:
        return self._learner.rounds * self.settings.steps * self.settings.tables

    def rounds(self) -> Iterator[CurvePoint | None]:
        """Train to the end. After each round, yield its evaluation or None."""
        learner, settings = self._learner, self.settings
        started = time.monotonic() - self._seconds
        interval = max(MIN_EVALUATION_INTERVAL, settings.rounds // settings.evaluations)
        while learner.rounds < settings.rounds:
            learner.play_round()
            self._seconds = time.monotonic() - started
            if (settings.rounds - learner.rounds) % interval:
                yield None
                continue
            point = {"moves": self.moves, "seconds": round(self._seconds, 1)}
            self.curve.append(point | self._evaluation.win_rates())
            learner.keep_snapshot()
            self.save()
            write_curve(self._folder, self.curve)
            yield self.curve[-1]

    def save(self) -> None:
        notes = {name: str(value) for name, value in asdict(self.settings).items()}
        self._learner.target_network.save(self.weights, notes | {"moves_played": str(self.moves)})
        checkpoint = {
            "settings": asdict(self.settings),
            "learner": self._learner.state(),
            "curve": self.curve,
            "seconds": self._seconds,
        }
        partial = self._checkpoint.with_suffix(".partial")
        torch.save(checkpoint, partial)
        partial.replace(self._checkpoint)

    def _resume(self) -> None:
        try:
            saved = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
            self._check_settings(saved["settings"])
            self._learner.restore(saved["learner"])
            self.curve, self._seconds = saved["curve"], saved["seconds"]
        except (pickle.UnpicklingError, EOFError, LookupError, OSError, RuntimeError, TypeError):
            advice = "delete it to start again, or choose another --out"
            raise PlayhallError(f"{self._checkpoint} is damaged; {advice}") from None

    def _check_settings(self, saved: dict[str, object]) -> None:
        saved = {"start": None, "presets": (), "league": (), "hurry": 0} | saved  # for older runs
        for name in FLAGS:
            if saved[name] != (value := getattr(self.settings, name)):
                raise PlayhallError(
                    f"{self._folder} holds a run with {name} {saved[name]}, not {value}; "
                    "repeat its options to carry on, or choose another --out"
                )
