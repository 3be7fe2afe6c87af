"""Training a network backwards from the end of the game, in steps that can be resumed."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from playhall_bots.games.avalon.deeprole.files import save_network
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.stages import STAGES, Stage
from playhall_bots.games.avalon.deeprole.training.model import TiedValueNetwork
from playhall_bots.games.avalon.deeprole.training.situations import Situations
from playhall_bots.games.avalon.deeprole.tree import Leaf
from playhall_bots.games.avalon.deeprole.values import HeuristicValues, ValueNetwork
from playhall_protocol.errors import PlayhallError, quoted

BATCH = 512
LEARNING_RATE = 4e-3
FIRST_FIT_FACTOR = 5  # the first fit starts from nothing, so it takes this many times the steps
FINAL_FIT_FACTOR = 20  # the same for the fit that ends a round
MIN_LOSS_WEIGHT = 0.003  # an assignment off the strategy's path still needs accurate values


@dataclass(frozen=True)
class DeepRoleSettings:
    seed: int
    rounds: int  # each plays the last one's network, and labels every stage afresh
    situations: int  # for each stage and round
    iterations: int  # of the solve that labels them
    steps: int  # of the optimiser, after each stage


def pick_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise PlayhallError(f"--device is cpu, cuda or auto, not {quoted(name)}")
    if name == "cuda" and not torch.cuda.is_available():
        raise PlayhallError("torch finds no CUDA device here; use --device cpu")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


class Training:
    """A training run. Each task has its own seed and checkpoint, so resuming changes nothing."""

    def __init__(
        self, setup: RoleSetup, settings: DeepRoleSettings, device: torch.device, out: Path
    ) -> None:
        self._setup, self._settings, self.device, self._out = setup, settings, device, out
        self.folder = out.with_name(f"{out.name}.checkpoint")
        self._situations = Situations(setup, device, settings.iterations)
        torch.manual_seed(settings.seed)
        self._model = TiedValueNetwork(setup).to(device)
        self._network = ValueNetwork(setup, self._situations.backend, {})
        self._pools: dict[Stage, Tensor] = {}
        # [stage, situation, belief or value, assignment]
        self._labelled = torch.zeros(
            len(STAGES), settings.situations, 2, len(setup.assignments), device=device
        )
        self._identity = {"table": setup.name, "shooter": setup.rules.shooter, **asdict(settings)}
        self.tasks: list[Callable[[], str]] = []
        for number in range(settings.rounds):
            self.tasks.append(partial(self._play, first=number == 0))
            for place in reversed(range(1, len(STAGES))):
                self.tasks.append(partial(self._learn, place, first=number == 0))
            self.tasks.append(self._final_fit)
        self.done = 0
        if (self.folder / "model.pt").exists():
            self._resume()

    def run(self) -> Iterator[str]:
        """Run the remaining tasks, and yield a line of progress after each."""
        while self.done < len(self.tasks):
            torch.manual_seed(self._settings.seed * 1_000_003 + self.done + 1)
            report = self.tasks[self.done]()
            self.done += 1
            state = {"run": self._identity, "done": self.done, "model": self._model.state_dict()}
            self._store("model", state)
            yield report
        shutil.rmtree(self.folder)

    def _play(self, *, first: bool) -> str:
        leaf = HeuristicValues(self._setup, self._situations.backend) if first else self._leaf()
        self._pools = self._situations.self_play(leaf, self._settings.situations)
        self._store("pools", [self._pools[stage] for stage in STAGES[1:]])
        return f"played {'by rule of thumb' if first else 'with the network'}"

    def _learn(self, place: int, *, first: bool) -> str:
        stage = STAGES[place]
        beliefs = self._situations.perturbed(self._pools[stage], share=0.4)
        values = self._situations.values(stage, beliefs, self._leaf())
        self._labelled[place] = torch.stack([beliefs, values], 1)
        self._store(f"stage{place}", self._labelled[place].clone())
        report = f"score {stage.successes}-{stage.fails}, proposal {stage.rejections + 1}"
        steps = self._settings.steps
        if not first:
            report += f": error {self._error(place):.3f} on new situations"
        elif place + 1 < len(STAGES):
            self._model.copy_stage(place + 1, place)
        else:
            steps *= FIRST_FIT_FACTOR
        # In later rounds, the earlier stages still hold the last round's labels.
        self._fit(steps, place if first else 1, focus=place)
        return f"{report}, {self._error(place):.3f} fitted"

    def _final_fit(self) -> str:
        self._fit(FINAL_FIT_FACTOR * self._settings.steps, 1, focus=None)
        weights = {name: tensor.detach().cpu().numpy() for name, tensor in self._model().items()}
        save_network(self._out, self._setup, weights, asdict(self._settings))
        errors = [self._error(place) for place in range(1, len(STAGES))]
        return f"all stages: error {sum(errors) / len(errors):.3f} fitted"

    def _fit(self, steps: int, earliest: int, focus: int | None) -> None:
        """Fit the network. Half of each batch is from the stage `focus`, and half is replayed."""
        optimiser = torch.optim.AdamW(self._model.parameters(), LEARNING_RATE, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, LEARNING_RATE, total_steps=steps + 1, pct_start=0.1, cycle_momentum=False
        )
        draw = partial(torch.randint, size=(steps, BATCH), device=self.device)
        places, rows = draw(earliest, len(STAGES)), draw(0, self._settings.situations)
        if focus is not None:
            places[:, : BATCH // 2] = focus
        for place, row in zip(places, rows, strict=True):
            beliefs, values = self._labelled[place, row].unbind(1)
            self._network.weights = self._model()
            weight = beliefs.sqrt() + MIN_LOSS_WEIGHT * (beliefs > 0)
            logits = self._network.logits(place, beliefs)
            loss = binary_cross_entropy_with_logits(logits, values, weight)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()

    def _leaf(self) -> Leaf:
        self._network.weights = {name: tensor.detach() for name, tensor in self._model().items()}
        return self._network

    def _error(self, place: int) -> float:
        """Return the root mean square error in P(good wins), weighted by the belief."""
        beliefs, values = self._labelled[place].unbind(1)
        squares = (self._leaf()(STAGES[place], beliefs) - values) ** 2
        return float((beliefs * squares).sum(1).mean().sqrt())

    def _store(self, name: str, content: object) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        unfinished = self.folder / "partial"
        torch.save(content, unfinished)
        unfinished.replace(self.folder / f"{name}.pt")

    def _load(self, name: str) -> Any:
        path = self.folder / f"{name}.pt"
        try:
            return torch.load(path, map_location=self.device)
        except Exception:  # torch has no one error for a bad file
            raise PlayhallError(f"{path} is damaged; delete its folder to start again") from None

    def _resume(self) -> None:
        state = self._load("model")
        for name, value in self._identity.items():
            if state["run"].get(name) != value:
                raise PlayhallError(
                    f"{self.folder} holds a run with {name} {state['run'].get(name)}, not {value}; "
                    "repeat its options to resume, or delete it to start again"
                )
        self.done = state["done"]
        self._model.load_state_dict(state["model"])
        self._pools = dict(zip(STAGES[1:], self._load("pools"), strict=True))
        for place in range(max(1, len(STAGES) + 1 - self.done), len(STAGES)):
            self._labelled[place] = self._load(f"stage{place}")
