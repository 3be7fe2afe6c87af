"""The search tree: multiple-observer ISMCTS (Cowling, Powley and Whitehouse, 2012).

A seat's node is found by the public events so far and by its own moves. So no seat can react to
a choice that another made in secret.
"""

import math
import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from playhall_bots.search.budget import Budget
from playhall_bots.search.playout import Playout, random_move
from playhall_bots.search.spread import Spread
from playhall_protocol.base import Wire

KEYS_PER_STEP = 6  # looking up this many moves costs about as much as making one
EXPLORATION = 1.0  # in standard deviations of the values seen
# Others cannot see this seat's secrets, though every sample has the same ones. If they always
# made the tree's best reply, they would seem to.
OTHERS_RANDOM_RATE = 0.5


@dataclass(slots=True)
class Edge:
    """One move at one node."""

    visits: int = 0
    total: float = 0.0
    available: int = 1  # the visits to its node in which it was legal


@dataclass(slots=True)
class Node:
    """One seat's information set."""

    visits: int = 0
    edges: dict[Hashable, Edge] = field(default_factory=dict)


@dataclass(slots=True)
class PublicState:
    """A run of public events, with each seat's nodes there by the moves that it has made."""

    nodes: dict[tuple[Hashable, ...], Node] = field(default_factory=dict)
    after: dict[Hashable, "PublicState"] = field(default_factory=dict)  # by event


Path = list[tuple[int, Edge]]


class InformationSetTree:
    """What follows the moves of the seat that searches."""

    def __init__(self, seat: int, budget: Budget) -> None:
        self._seat = seat
        self._budget = budget
        self._root = PublicState()
        self._values = Spread()

    def descend(self, playout: Playout, move: Any) -> Path:
        """Make the seat's move in a sample, and play on to the first node that is new."""
        state, seat, key = self._root, self._seat, key_of(move)
        own_moves: list[tuple[Hashable, ...]] = [(one,) for one in range(playout.engine.seats)]
        path: Path = []
        is_new = False
        while True:
            events = playout.play(seat, move)
            if is_new or not playout.can_go_on():
                return path
            own_moves[seat] += (key,)
            for event in map(key_of, events):
                state = state.after.get(event) or state.after.setdefault(event, PublicState())
            seat, moves = playout.next_prompt()
            self._budget.spent += 1 + len(moves) / KEYS_PER_STEP
            node = state.nodes.get(own_moves[seat])
            if node is None:
                is_new, node = True, state.nodes.setdefault(own_moves[seat], Node())
            move = self._select(node, seat, moves, playout.rng)
            key = key_of(move)
            path.append((seat, node.edges.get(key) or node.edges.setdefault(key, Edge())))

    def back_up(self, path: Path, values: Sequence[float]) -> None:
        """Credit each move on a path with what the playout was worth to the seat that made it."""
        for seat, edge in path:
            edge.visits += 1
            edge.total += values[seat]
        self._values.add(values[self._seat])

    def _select(self, node: Node, seat: int, moves: Sequence[Any], rng: random.Random) -> Any:
        """Choose by UCB1, with progressive widening so that many moves do not swamp a node."""
        node.visits += 1
        if not node.edges or (seat != self._seat and rng.random() < OTHERS_RANDOM_RATE):
            return random_move(moves, rng)
        weight = EXPLORATION * self._values.deviation
        untried, best, best_bound = [], None, -math.inf
        for move in moves:
            edge = node.edges.get(key_of(move))
            if edge is None or not edge.visits:
                untried.append(move)
                continue
            edge.available += 1
            doubt = math.sqrt(math.log(edge.available) / edge.visits)
            if (bound := edge.total / edge.visits + weight * doubt) > best_bound:
                best, best_bound = move, bound
        if untried and len(moves) - len(untried) < 1 + math.sqrt(node.visits):
            return random_move(untried, rng)
        return best


def key_of(model: Wire) -> Hashable:
    """Return what tells a move or an event from any other, even if it holds lists."""
    fields = tuple(vars(model).values())
    try:
        hash(fields)
    except TypeError:
        return to_json(model)
    return fields
