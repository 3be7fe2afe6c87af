"""The exact posterior over role assignments, from public events alone."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.games.avalon.people.features import round_features
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.people.public_history import (
    ProposalStep,
    PublicHistory,
    VoteStep,
    public_history,
)
from playhall_bots.games.avalon.people.roles import Deals, deals_of, evil_teams
from playhall_games.avalon.models import AvalonEvent, AvalonRules
from playhall_protocol.errors import PlayhallError

# Seats think in threads of their own. With this lock, the first fills the cache for the rest.
_CACHE_LOCK = threading.Lock()


@dataclass(frozen=True)
class PublicBelief:
    deals: Deals
    probabilities: Floats  # [deal], summing to 1; shared between seats, and so read-only
    log_evidence: float  # of the proposals, votes and fail counts, under the human model
    view_log_likelihood: Floats  # [view]: the log-likelihood of that seat's own moves

    def evil_chances(self) -> Floats:
        """Return the chance of each of `evil_teams(seats)`."""
        return self.deals.by_evil_team(self.probabilities)

    def without_own_moves(self, seat: int, among: Ints) -> Floats:
        """Return the odds of the deals `among`, leaving out the evidence of a seat's own moves."""
        own_moves = self.view_log_likelihood[self.deals.view_of[seat, among]]
        odds: Floats = self.probabilities[among] * np.exp(-own_moves)
        return odds


def public_belief(
    seats: int, rules: AvalonRules, history: Sequence[AvalonEvent], model: HumanModel | None = None
) -> PublicBelief:
    """Return a spectator's posterior. Only a fail count ever rules an assignment out."""
    with _CACHE_LOCK:
        return _belief(model or shipped_model(), public_history(seats, rules, history))


BeliefMixture = Sequence[tuple[float, PublicBelief]]  # each with its weight


def belief_mixture(model: HumanModel, public: PublicHistory) -> BeliefMixture:
    """Return the posteriors of a table that talks and of one that does not, with weights.

    Each model is weighted by how well it has predicted the moves.
    """
    with _CACHE_LOCK:
        talking, independent = (_belief(one, public) for one in (model, model.independent))
    weight = (1 + math.tanh((talking.log_evidence - independent.log_evidence) / 2)) / 2
    return [(weight, talking), (1 - weight, independent)]


@dataclass(frozen=True)
class _LogLikelihoods:
    """The log-likelihoods so far. A deal's is the sum of its seats' views' and its evil team's."""

    by_view: Floats
    by_evil_team: Floats


@lru_cache(maxsize=24)  # 1.2 MB each at ten seats with every role
def _belief(model: HumanModel, public: PublicHistory) -> PublicBelief:
    deals, evidence = deals_of(public.cast), _log_likelihoods(model, public)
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


@lru_cache(maxsize=512)  # about 60 kB each at ten seats with every role
def _log_likelihoods(model: HumanModel, public: PublicHistory) -> _LogLikelihoods:
    """Add the last step to the cached result before it, so that each step costs one update."""
    views = deals_of(public.cast).views
    if not public.steps:
        return _LogLikelihoods(np.zeros(len(views.seat)), np.zeros(len(evil_teams(public.seats))))
    previous, step = public.previous, public.steps[-1]
    before = _log_likelihoods(model, previous)
    if isinstance(step, ProposalStep):
        features, leading = round_features(previous, step.leader), views.span(step.leader)
        by_view = before.by_view.copy()
        by_view[leading] += np.log(model.proposals(features, views[leading])[:, public.team_index])
        return _LogLikelihoods(by_view, before.by_evil_team)
    if isinstance(step, VoteStep):
        features = round_features(previous.previous, public.leader)
        chances = model.votes(features, views, public.team_index, public.rounds[-1].approvals)
        return _LogLikelihoods(before.by_view + np.log(chances), before.by_evil_team)
    chances = model.fails(previous, *public.rounds[-1])
    with np.errstate(divide="ignore"):
        by_evil_team = before.by_evil_team + np.log(chances[:, step.fails])
    return _LogLikelihoods(before.by_view, by_evil_team)
