"""One proposal's solve, read in the table's own seat numbers."""

from collections.abc import Iterable, Sequence

from playhall_bots.games.avalon.deeprole.arrays import Floats
from playhall_bots.games.avalon.deeprole.planner import Planner, tree_for
from playhall_bots.games.avalon.deeprole.setup import Setup, View
from playhall_bots.games.avalon.deeprole.solver import NOISE
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.deeprole.tree import Decisions


class Proposal:
    """It is solved when first read. `team` and `approvals` are filled in as they are shown."""

    def __init__(
        self, setup: Setup, planner: Planner, stage: Stage, leader: int, belief: Floats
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
            self._solved = self._planner(self.stage, self._belief[self._setup.turned[self.leader]])
        return self._solved

    def chance_of_votes(self) -> Floats:
        """[assignment]: of this team being proposed, and then getting these votes."""
        tree = tree_for(self._setup, self.stage)
        chances, ballot = tree.chances(self._strategy), self._ballot()
        if ballot in tree.passing:
            votes = chances.passing[0, self._team(), tree.passing.index(ballot)]
        else:
            votes = chances.rejecting[0, self._team(), tree.rejecting.index(ballot)]
        return self._turned_back(chances.proposal[0, self._team(), 0] * votes)

    def chance_of_fails(self, count: int) -> Floats:
        """[assignment]: exactly zero where the team holds too few evil players."""
        tree = tree_for(self._setup, self.stage)
        by_ballot = tree.chances(self._strategy).fail_cards[count][0, self._team()]
        return self._turned_back(by_ballot[tree.passing.index(self._ballot())])

    def teams(self, view: View) -> dict[tuple[int, ...], float]:
        """The leader's weight for each team."""
        seats, teams = self._setup.seats, tree_for(self._setup, self.stage).teams
        seated = (tuple(sorted((seat + self.leader) % seats for seat in team)) for team in teams)
        weights = _without_noise(self._strategy.propose[0, :, self._view(view)])
        return dict(zip(seated, weights, strict=True))

    def votes(self, view: View) -> list[float]:
        """The weights of rejecting and of approving."""
        return _without_noise(self._strategy.vote[0, self._team(), :, self._view(view)])

    def cards(self, view: View) -> list[float]:
        """An evil player's weights for a success and for a fail."""
        ballot = tree_for(self._setup, self.stage).passing.index(self._ballot())
        return _without_noise(self._strategy.card[0, self._team(), ballot, :, self._view(view)])

    def _from_leader(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted((seat - self.leader) % self._setup.seats for seat in seats))

    def _view(self, view: View) -> int:
        (seat,) = self._from_leader([view.seat])
        return self._setup.views.index(View(seat, view.role, self._from_leader(view.sees)))

    def _team(self) -> int:
        return tree_for(self._setup, self.stage).teams.index(self._from_leader(self.team))

    def _ballot(self) -> tuple[bool, ...]:
        return (*self.approvals[self.leader :], *self.approvals[: self.leader])

    def _turned_back(self, by_assignment: Floats) -> Floats:
        in_table_order: Floats = by_assignment[self._setup.turned[-self.leader]]
        return in_table_order


def _without_noise(chances: Floats) -> list[float]:
    return [max(0.0, chance - NOISE / len(chances)) for chance in chances.tolist()]
