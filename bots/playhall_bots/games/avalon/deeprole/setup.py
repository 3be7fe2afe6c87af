"""The role assignments and information sets of a table, given its size and roles."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.games.avalon.people.roles import evil_teams
from playhall_games.avalon.models import EVIL_ROLES, EVIL_SEATS, AvalonRules, Role, can_see
from playhall_protocol.errors import PlayhallError

Assignment = tuple[Role, ...]  # by seat


class RoleView(NamedTuple):
    """An information set, or view: all that one seat is told at the deal."""

    seat: int
    role: Role
    sees: tuple[int, ...]


def _view(roles: Assignment, seat: int) -> RoleView:
    others = (other for other in range(len(roles)) if other != seat)
    sees = tuple(other for other in others if can_see(roles[seat], roles[other]))
    return RoleView(seat, roles[seat], sees)


class RoleSetup:
    """A table's assignments and views. The shooter's views come first, then the rest of evil's."""

    def __init__(self, seats: int, rules: AvalonRules) -> None:
        if EVIL_SEATS.get(seats) != 2:
            raise PlayhallError(f"deeprole needs two evil players, so 5 or 6 seats, not {seats}")
        self.seats = seats
        self.rules = rules
        self.assignments: list[Assignment] = sorted(set(permutations(rules.cast(seats))))
        self.number_of = {roles: number for number, roles in enumerate(self.assignments)}

        dealt = [[_view(roles, seat) for roles in self.assignments] for seat in range(seats)]
        self.views = sorted(
            {view for views in dealt for view in views},
            key=lambda view: (view.role != rules.shooter, view.role not in EVIL_ROLES, view),
        )
        self.evil_views = sum(view.role in EVIL_ROLES for view in self.views)
        self.shooter_views = sum(view.role == rules.shooter for view in self.views)
        # [seat, assignment]
        self.view_of: Ints = np.array([[self.views.index(one) for one in row] for row in dealt])
        self.is_evil = self.view_of < self.evil_views
        pairs = (tuple(np.flatnonzero(column)) for column in self.is_evil.T)
        self.evil_team_of = np.array([evil_teams(seats).index(pair) for pair in pairs])
        # [seat, assignment, view]: one-hot
        self.holds: Floats = np.eye(len(self.views))[self.view_of]

        # [shooter's view, target]: the seats that the shooter does not know to be evil
        self.targets = [
            [seat for seat in range(seats) if seat != view.seat and seat not in view.sees]
            for view in self.views[: self.shooter_views]
        ]
        self.hits = self._hits()
        # [leader, assignment]: `belief[rotations[leader]]` renumbers the seats from the leader
        self.rotations: Ints = np.array(
            [
                [self.number_of[roles[-leader:] + roles[:-leader]] for roles in self.assignments]
                for leader in range(seats)
            ]
        )

    def _hits(self) -> Floats:
        """Return 1 for each shot that finds Merlin: [assignment, target, shooter's view]."""
        targets = max(map(len, self.targets), default=0)
        hits = np.zeros((len(self.assignments), targets, self.shooter_views))
        if self.rules.shooter:
            for number, roles in enumerate(self.assignments):
                view = self.view_of[roles.index(self.rules.shooter), number]
                hits[number, self.targets[view].index(roles.index("merlin")), view] = 1
        return hits

    @property
    def name(self) -> str:
        """The table's name, such as `5-assassin-merlin`. Tables of one name share a network."""
        return f"{self.seats}-{'-'.join(sorted(self.rules.roles)) or 'resistance'}"


def setup_for(seats: int, rules: AvalonRules) -> RoleSetup:
    """Return the shared `RoleSetup` for a table, ignoring the order of its roles and the Lady."""
    return _setup(seats, AvalonRules(roles=tuple(sorted(rules.roles)), shooter=rules.shooter))


_setup = cache(RoleSetup)
