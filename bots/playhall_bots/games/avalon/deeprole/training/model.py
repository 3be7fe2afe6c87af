"""The value network in training, with weights tied under permutations of the seats.

Apart from who leads next, the game does not depend on how seats are numbered. So each unit stands
for some seats (a seat, a pair, an assignment), and connections that a permutation maps onto each
other share a weight. Each also has a small untied part. The sums are saved as plain matrices.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations, permutations

import numpy as np
import torch
from torch import Tensor, nn

from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.values import ValueNetwork

# A unit's family, and a label for each seat.
Unit = tuple[Hashable, tuple[str, ...]]

FREE_SCALE = 0.3  # the free part learns more slowly than the tied part


def hidden_units(seats: int) -> list[Unit]:
    def marked(chosen: Sequence[int], marks: str) -> tuple[str, ...]:
        return tuple(marks[chosen.index(seat)] if seat in chosen else "" for seat in range(seats))

    families = (
        6 * [[marked((), "")]]
        + 6 * [[marked((seat,), "a") for seat in range(seats)]]
        + 4 * [[marked(pair, "aa") for pair in combinations(range(seats), 2)]]
        + [[marked(pair, "ab") for pair in permutations(range(seats), 2)]]
    )
    return [(number, marks) for number, family in enumerate(families) for marks in family]


def _shot_units(setup: RoleSetup) -> list[Unit]:
    """Return a unit for each column of `MerlinPosterior`, in the same order."""
    units: list[Unit] = []
    for targets in zip(*setup.targets, strict=True):
        for view, target in zip(setup.views, targets, strict=False):
            marks = {view.seat: "shooter", target: "target", **dict.fromkeys(view.sees, "ally")}
            units.append(("shot", tuple(marks.get(seat, "") for seat in range(setup.seats))))
    return units


class TiedMatrix(nn.Module):
    ties: Tensor  # [row × column]: which shared weight each entry uses

    def __init__(self, rows: Sequence[Unit], columns: Sequence[Unit], spread: float) -> None:
        super().__init__()
        numbers: dict[Hashable, int] = {}
        relations = (
            (row_family, column_family, *sorted(zip(row, column, strict=True)))
            for row_family, row in rows
            for column_family, column in columns
        )
        ties = [numbers.setdefault(relation, len(numbers)) for relation in relations]
        self.register_buffer("ties", torch.tensor(ties, dtype=torch.long), persistent=False)
        self.shared = nn.Parameter(spread * torch.randn(len(numbers)))
        self.free = nn.Parameter(torch.zeros(len(rows), len(columns)))

    def forward(self) -> Tensor:
        tied = self.shared.index_select(0, self.ties).view_as(self.free)
        return tied.add(self.free, alpha=FREE_SCALE)


class TiedValueNetwork(nn.Module):
    def __init__(self, setup: RoleSetup) -> None:
        super().__init__()
        assignments: list[Unit] = [("assignment", roles) for roles in setup.assignments]
        hidden, shots = hidden_units(setup.seats), _shot_units(setup)
        spread = 0.5 / float(np.sqrt(len(hidden)))
        self.matrices = nn.ModuleDict(
            {
                "from_belief": TiedMatrix(assignments, hidden, 0.3),
                "from_exposure": TiedMatrix(shots, hidden, 0.05),
                "middle": TiedMatrix(hidden, hidden, spread),
                "out": TiedMatrix(hidden, assignments, spread),
                "shortcut": TiedMatrix(shots, assignments, 0),
            }
        )
        shapes = ValueNetwork.shapes(setup, len(hidden))
        starts = {"first_bias": 0.1, "second_bias": 0.1, "out_bias": 0.0, "shortcut_gain": 1.0}
        self.by_stage = nn.ParameterDict(
            {name: nn.Parameter(torch.full(shapes[name], start)) for name, start in starts.items()}
        )

    def forward(self) -> dict[str, Tensor]:
        """Return the weights of a plain `ValueNetwork`."""
        return {name: matrix() for name, matrix in self.matrices.items()} | dict(self.by_stage)

    @torch.no_grad()
    def copy_stage(self, source: int, target: int) -> None:
        for parameter in self.by_stage.values():
            parameter[target] = parameter[source]
