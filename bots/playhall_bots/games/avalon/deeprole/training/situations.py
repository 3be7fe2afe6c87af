"""Training situations: beliefs that self-play reaches, and random ones near them.

A belief here is numbered as the network sees it, with the next leader in seat 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import torch
from torch import Tensor

from playhall_bots.games.avalon.deeprole.backend import Backend
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.solver import Solution, floored, solve
from playhall_bots.games.avalon.deeprole.stages import STAGES, Stage
from playhall_bots.games.avalon.deeprole.tree import Leaf, Tree

# Numbers in one tensor of a batched solve: what suits a CPU's cache, and what fills a GPU.
BATCH_ELEMENTS = {"cpu": 100_000, "cuda": 40_000_000}
# Outcomes are drawn by this power of their chance, since the solver asks about rare ones too.
SAMPLING_POWER = 0.5
FAN_OUT = 4  # situations kept for each one that self-play solves


def torch_backend(device: torch.device) -> Backend:
    return Backend(torch, partial(torch.as_tensor, dtype=torch.float32, device=device))


class Situations:
    def __init__(self, setup: RoleSetup, device: torch.device, iterations: int) -> None:
        self._setup, self._device, self._iterations = setup, device, iterations
        self.backend = torch_backend(device)
        self._rotations = torch.as_tensor(setup.rotations, device=device)
        self._holds = self.backend.floats(setup.holds.sum(0).T)  # [view, assignment]
        self._is_evil = self.backend.floats(setup.is_evil)  # [seat, assignment]

    def self_play(self, leaf: Leaf, count: int) -> dict[Stage, Tensor]:
        """Return `count` beliefs for each stage after the first."""
        arrivals: dict[Stage, list[Tensor]] = defaultdict(list)
        pools = {}
        opening = torch.ones(1, len(self._setup.assignments), device=self._device)
        for stage in STAGES:
            beliefs = floored(opening)
            if stage != STAGES[0]:
                arrived = torch.cat(arrivals.pop(stage))
                pools[stage] = arrived[torch.randint(len(arrived), (count,), device=self._device)]
                beliefs = self.perturbed(pools[stage][: max(1, count // FAN_OUT)], share=0.25)
            tree = Tree(self._setup, stage, self.backend)
            for batch, solution in self._solved(tree, beliefs, leaf):
                draws = max(1, count // len(beliefs))
                for later, reached in self._outcomes(tree, batch, solution, draws):
                    arrivals[later].append(reached)
        return pools

    def perturbed(self, beliefs: Tensor, share: float) -> Tensor:
        """Add noise to a share of the beliefs, as other players would. Zeros stay zero."""
        uniform = partial(torch.rand, len(beliefs), 1, device=self._device)
        normal = partial(torch.randn, len(beliefs), device=self._device)
        tilt = uniform() ** 2 * (normal(len(self._holds)) @ self._holds)
        tilt += 1.5 * uniform() * (normal(len(self._is_evil)) @ self._is_evil)
        blurred = beliefs ** (0.01 + uniform() ** 2) * tilt.exp()
        mixed: Tensor = floored(torch.where(uniform() < share, blurred, beliefs))
        return mixed

    def values(self, stage: Stage, beliefs: Tensor, leaf: Leaf) -> Tensor:
        """Return the solved values, which are the labels: [situation, assignment]."""
        solved = self._solved(Tree(self._setup, stage, self.backend), beliefs, leaf)
        return torch.cat([solution.value for _, solution in solved])[:, self._rotations[-1]]

    def _solved(self, tree: Tree, beliefs: Tensor, leaf: Leaf) -> Iterator[tuple[Tensor, Solution]]:
        """Yield batches of beliefs, renumbered from their leader, with their solutions."""
        each = len(tree.teams) * len(tree.rejecting) * beliefs.shape[1]
        size = max(1, BATCH_ELEMENTS[self._device.type] // each)
        for batch in beliefs[:, self._rotations[1]].split(size):  # type: ignore[no-untyped-call]
            yield batch, solve(tree, batch, leaf, self._iterations)

    @staticmethod
    def _outcomes(
        tree: Tree, beliefs: Tensor, solution: Solution, draws: int
    ) -> Iterator[tuple[Stage, Tensor]]:
        """Yield each stage that can follow, with `draws` beliefs there for each situation."""
        chances = tree.chances(solution.strategy)
        proposed = beliefs[:, None, None] * chances.proposal
        none, one, two = (proposed * chances.passing * cards for cards in chances.fail_cards)
        branches = {None: proposed * chances.rejecting, 0: none, 1: torch.cat([one, two], 1)}
        for fail_cards, reach in branches.items():
            if (later := tree.stage.after(fail_cards)) in STAGES:
                leaves = reach.flatten(1, 2)  # [situation, leaf, assignment]
                drawn = torch.multinomial(leaves.sum(-1) ** SAMPLING_POWER, draws, replacement=True)
                yield later, floored(leaves.take_along_dim(drawn[..., None], 1).flatten(0, 1))
