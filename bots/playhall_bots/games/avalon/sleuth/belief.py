"""The exact posterior over role assignments, from public events alone."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playhall_bots.games.avalon.people.dossier import (
    Ballot,
    Proposal,
    Step,
    dossier_of,
    steps_of,
)
from playhall_bots.games.avalon.people.features import round_of
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.people.roles import Deals, deals_of, evil_teams
from playhall_bots.social.arrays import Floats, Ints
from playhall_games.avalon.models import AvalonEvent, AvalonRules, Role
from playhall_protocol.errors import PlayhallError

# Seats think in threads of their own. Taking turns lets the first do the work for all the rest.
_TURNS = threading.Lock()


@dataclass(frozen=True)
class PublicBelief:
    deals: Deals
    probabilities: Floats  # [deal], summing to 1; shared between seats, and so read-only
    log_evidence: float  # of the proposals, votes and fail counts, under the human model
    view_evidence: Floats  # [view]: the log-likelihood of that seat's own moves

    @property
    def assignments(self) -> tuple[tuple[Role, ...], ...]:
        """The roles by seat, in the order of `probabilities`."""
        return self.deals.assignments

    def evil_chances(self) -> Floats:
        """The chance of each of `evil_teams(seats)`."""
        return self.deals.by_evil_team(self.probabilities)

    def by_evil_team(self) -> dict[tuple[int, ...], float]:
        return dict(zip(evil_teams(self.deals.seats), self.evil_chances().tolist(), strict=True))

    def held_by(self, seat: int, among: Ints) -> Floats:
        """The odds of the deals `among`, to a seat that learns nothing from its own moves."""
        own_moves = self.view_evidence[self.deals.view_of[seat, among]]
        odds: Floats = self.probabilities[among] * np.exp(-own_moves)
        return odds


def public_belief(
    seats: int, rules: AvalonRules, history: Sequence[AvalonEvent], model: HumanModel | None = None
) -> PublicBelief:
    """What a spectator should believe. Only a fail count ever rules an assignment out."""
    with _TURNS:
        return _belief(model or shipped_model(), tuple(rules.cast(seats)), steps_of(history))


Readings = Sequence[tuple[float, PublicBelief]]  # each with its share of the trust


def readings_after(model: HumanModel, cast: tuple[Role, ...], steps: tuple[Step, ...]) -> Readings:
    """Two explanations of a table: that it talks before it moves, and that each decides alone.

    Each is trusted by how well it has foretold the moves.
    """
    with _TURNS:
        talking, quiet = (_belief(one, cast, steps) for one in (model, model.quiet))
    trust = (1 + math.tanh((talking.log_evidence - quiet.log_evidence) / 2)) / 2
    return [(trust, talking), (1 - trust, quiet)]


@dataclass(frozen=True)
class _Evidence:
    """Log-likelihoods so far. A deal's is the sum of its seats' views' and its evil team's."""

    by_view: Floats
    by_evil_team: Floats


@lru_cache(maxsize=24)  # 1.2 MB each at the richest table
def _belief(model: HumanModel, cast: tuple[Role, ...], steps: tuple[Step, ...]) -> PublicBelief:
    deals, evidence = deals_of(cast), _evidence(model, cast, steps)
    log_likelihood = evidence.by_evil_team.take(deals.evil_team_of)  # [deal]
    for views in deals.view_of:
        log_likelihood += evidence.by_view.take(views)
    best = log_likelihood.max()
    if best == -np.inf:
        raise PlayhallError("no assignment of the roles explains these fail counts")
    odds = np.exp(log_likelihood - best)
    probabilities = odds / odds.sum()
    probabilities.flags.writeable = False
    log_evidence = float(best + np.log(odds.mean()))
    return PublicBelief(deals, probabilities, log_evidence, evidence.by_view)


@lru_cache(maxsize=512)  # about 60 kB each at the richest table
def _evidence(model: HumanModel, cast: tuple[Role, ...], steps: tuple[Step, ...]) -> _Evidence:
    """Built on the evidence before the last step, so that a game costs one update a step."""
    seats, views = len(cast), deals_of(cast).views
    if not steps:
        return _Evidence(np.zeros(len(views.seat)), np.zeros(len(evil_teams(seats))))
    before, step = _evidence(model, cast, steps[:-1]), steps[-1]
    dossier = dossier_of(cast, steps[:-1])
    if isinstance(step, Proposal):
        features, leading = round_of(cast, steps[:-1], step.leader), views.span(step.leader)
        chances = model.proposals(features, views[leading])[:, dossier_of(cast, steps).team_index]
        by_view = before.by_view.copy()
        by_view[leading] += np.log(chances)
        return _Evidence(by_view, before.by_evil_team)
    if isinstance(step, Ballot):
        features = round_of(cast, steps[:-2], dossier.leader)
        approvals = np.array(step.approvals, np.float32)
        chances = model.votes(features, views, dossier.team_index, approvals)
        return _Evidence(before.by_view + np.log(chances), before.by_evil_team)
    with np.errstate(divide="ignore"):
        by_evil_team = before.by_evil_team + np.log(model.fails(dossier)[:, step.fails])
    return _Evidence(before.by_view, by_evil_team)
