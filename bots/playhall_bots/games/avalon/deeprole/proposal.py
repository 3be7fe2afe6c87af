"""The solved strategy for one proposal, translated into the table's own seat numbers."""

from collections.abc import Iterable, Sequence

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.deeprole.planner import Planner, tree_for
from playhall_bots.games.avalon.deeprole.setup import RoleSetup, RoleView
from playhall_bots.games.avalon.deeprole.solver import NOISE_RATE
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.deeprole.tree import Decisions
from playhall_games.avalon.models import Quested, Voted


class SolvedProposal:
    """A proposal, solved on first use. `team` and `approvals` are set as they become known."""

    def __init__(
        self, setup: RoleSetup, planner: Planner, stage: Stage, leader: int, belief: Floats
    ) -> None:
        self._setup, self._planner, self._belief = setup, planner, belief
        self.stage, self.leader = stage, leader
        self.team: Sequence[int] = ()
        self.approvals: Sequence[bool] = ()
        self._solved: Decisions | None = None

    @property
    def _strategy(self) -> Decisions:
        # Python 3.11's cached_property has one lock for all instances, and would stall other rooms.
        if self._solved is None:
            self._solved = self._planner(
                self.stage, self._belief[self._setup.rotations[self.leader]]
            )
        return self._solved

    def likelihood(self, event: Voted | Quested) -> Floats:
        """Return the probability of an event under the solved strategy: [assignment].

        A vote's includes that of the team. A quest's is zero where too few evil players went.
        """
        tree, team, ballot = tree_for(self._setup, self.stage), self._team(), self._ballot()
        chances = tree.chances(self._strategy)
        proposed = chances.proposal[0, team, 0]
        if isinstance(event, Quested):
            from_leader = chances.fail_cards[event.fails][0, team, tree.passing.index(ballot)]
        elif ballot in tree.passing:
            from_leader = proposed * chances.passing[0, team, tree.passing.index(ballot)]
        else:
            from_leader = proposed * chances.rejecting[0, team, tree.rejecting.index(ballot)]
        in_table_order: Floats = from_leader[self._setup.rotations[-self.leader]]
        return in_table_order

    def teams(self, view: RoleView) -> dict[tuple[int, ...], float]:
        """Return the leader's weight for each team."""
        seats, teams = self._setup.seats, tree_for(self._setup, self.stage).teams
        seated = (tuple(sorted((seat + self.leader) % seats for seat in team)) for team in teams)
        weights = _without_noise(self._strategy.propose[0, :, self._view(view)])
        return dict(zip(seated, weights, strict=True))

    def votes(self, view: RoleView) -> list[float]:
        """Return the weights of rejecting and of approving."""
        return _without_noise(self._strategy.vote[0, self._team(), :, self._view(view)])

    def cards(self, view: RoleView) -> list[float]:
        """Return an evil player's weights for a success and for a fail."""
        ballot = tree_for(self._setup, self.stage).passing.index(self._ballot())
        return _without_noise(self._strategy.card[0, self._team(), ballot, :, self._view(view)])

    def _from_leader(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted((seat - self.leader) % self._setup.seats for seat in seats))

    def _view(self, view: RoleView) -> int:
        (seat,) = self._from_leader([view.seat])
        return self._setup.views.index(RoleView(seat, view.role, self._from_leader(view.sees)))

    def _team(self) -> int:
        return tree_for(self._setup, self.stage).teams.index(self._from_leader(self.team))

    def _ballot(self) -> tuple[bool, ...]:
        return (*self.approvals[self.leader :], *self.approvals[: self.leader])


def _without_noise(chances: Floats) -> list[float]:
    return [max(0.0, chance - NOISE_RATE / len(chances)) for chance in chances.tolist()]
