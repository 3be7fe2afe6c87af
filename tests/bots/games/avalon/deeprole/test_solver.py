from functools import partial

import numpy as np
import pytest
import torch

from playhall_bots.common.arrays import normalised
from playhall_bots.games.avalon.deeprole.backend import NUMPY, Backend
from playhall_bots.games.avalon.deeprole.setup import RoleView, setup_for
from playhall_bots.games.avalon.deeprole.solver import floored, solve
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.deeprole.tree import YES, Tree
from playhall_bots.games.avalon.deeprole.values import HeuristicValues
from playhall_games.avalon.models import AvalonRules
from tests.bots.games.avalon.deeprole.reference import Reference, every_decision

DOUBLE = Backend(np, partial(np.asarray, dtype=np.float64))


def table(seats, roles, **options):
    return setup_for(seats, AvalonRules(roles=tuple(roles.split()), **options))


BASE = table(5, "merlin assassin")


def evil_seats(setup):
    return [tuple(np.flatnonzero(column)) for column in setup.is_evil.T]


@pytest.mark.parametrize(
    ("seats", "roles", "assignments", "views_a_seat"),
    [
        (5, "merlin assassin", 60, 15),
        (5, "merlin assassin percival morgana", 120, 21),
        (5, "", 10, 5),
        (6, "merlin assassin", 120, 21),
    ],
)
def test_assignments_and_views_come_from_the_roles(seats, roles, assignments, views_a_seat):
    setup = table(seats, roles)
    assert (len(setup.assignments), len(setup.views)) == (assignments, seats * views_a_seat)


@pytest.mark.parametrize(
    ("setup", "track"),
    [
        (BASE, (2, 2, 4)),
        (BASE, (2, 1, 3)),
        (table(5, "merlin percival morgana oberon"), (2, 1, 0)),
        (table(5, ""), (1, 1, 2)),
        (table(6, "merlin mordred"), (1, 2, 3)),
    ],
    ids=["last", "shot", "oberon", "resistance", "six"],
)
@pytest.mark.slow
def test_the_solver_agrees_with_a_slow_reference(setup, track):
    rng = np.random.default_rng(1)
    count = len(setup.assignments)
    possible = rng.choice(count, min(count, 8 if setup.seats == 5 else 3), replace=False)
    belief = np.zeros(count)
    belief[possible] = rng.dirichlet(np.ones(len(possible)))
    slopes = rng.normal(size=(count, count))

    def leaf(stage, reach):
        return 0.5 + 0.5 * np.sin(normalised(reach) @ slopes + np.dot(stage, (1, 2, 3)))

    def slow_leaf(track, weights):
        reach = np.array([weights.get(roles, 0.0) for roles in setup.assignments])
        return dict(zip(setup.assignments, leaf(track, reach).tolist(), strict=True))

    tree = Tree(setup, Stage(*track), DOUBLE)
    solution = solve(tree, belief[None], leaf, iterations=4)
    weights = {setup.assignments[number]: float(belief[number]) for number in possible}
    values, strategy = Reference(weights, setup.rules.shooter, track, slow_leaf).solve(4)

    assert solution.value[0, possible] == pytest.approx(list(values.values()), abs=1e-8)
    compared = set()
    for decision, action, chance in every_decision(tree, solution.strategy):
        if decision in strategy:
            assert abs(chance - strategy[decision][action]) < 1e-6, decision
            compared.add(decision)
    assert compared == set(strategy)


def solve_the_last_proposal(pairs):
    belief = floored(NUMPY.floats([[pair in pairs for pair in evil_seats(BASE)]]))
    tree = Tree(BASE, Stage(2, 2, 4), NUMPY)
    solution = solve(tree, belief, leaf=None, iterations=200)
    return tree, solution.strategy, float((belief * solution.value).sum())


def test_with_evil_known_good_wins_unless_a_blind_shot_hits():
    tree, strategy, value = solve_the_last_proposal({(3, 4)})
    assert value == pytest.approx(2 / 3, abs=0.025)
    servant = BASE.views.index(RoleView(0, "servant", ()))
    assert strategy.propose[0, tree.teams.index((0, 1, 2)), servant] > 0.98


def test_the_known_equilibrium_of_merlins_dilemma():
    """Evil is seats 1 and 2, or 3 and 4. A servant who leads guesses right half the time.

    If a leading Merlin picks right with chance p, the right team goes with Merlin leading p/3 of
    the time, and with him in either other seat 1/6 each. The shot takes the largest of the three.
    So good wins 1/3 for any p of 1/2 or more, and less otherwise.
    """
    tree, strategy, value = solve_the_last_proposal({(1, 2), (3, 4)})
    assert value == pytest.approx(1 / 3, abs=0.015)
    right, merlin = tree.teams.index((0, 1, 2)), BASE.views.index(RoleView(0, "merlin", (3, 4)))
    assert strategy.propose[0, right, merlin] > 0.45
    assassin = BASE.views.index(RoleView(1, "assassin", (2,)))
    assert strategy.card[0, right, -1, YES, assassin] > 0.98


def test_torch_and_numpy_solve_alike_and_a_batch_does_not_mix():
    beliefs = np.random.default_rng(2).dirichlet(np.ones(60), size=3)
    doubles = Backend(torch, partial(torch.as_tensor, dtype=torch.float64))

    def solved(backend, belief):
        tree = Tree(BASE, Stage(2, 1, 1), backend)
        return solve(tree, backend.floats(belief), HeuristicValues(BASE, backend), iterations=4)

    together = solved(doubles, beliefs)
    for row, belief in enumerate(beliefs):
        alone = solved(DOUBLE, belief[None])
        np.testing.assert_allclose(together.value[row], alone.value[0], atol=1e-9)
        np.testing.assert_allclose(together.strategy.vote[row], alone.strategy.vote[0], atol=1e-7)
