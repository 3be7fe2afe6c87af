"""The likelihood of the claims made so far, given the roles."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.games.avalon.people.roles import IS_EVIL, ROLES, Deals, evil_members
from playhall_bots.games.avalon.talk.lady import LadyReports
from playhall_bots.social.claims import SeatClaim, opinions
from playhall_bots.social.likelihood import (
    ClaimRates,
    claim_log_likelihood,
    opinions_log_likelihood,
)
from playhall_games.avalon.models import EVIL_ROLES
from playhall_protocol.talk import RoleClaim, SawClaim, SideClaim

# The recorded games have no talk, so these are judgements and not fits.
OPINION_ACCURACY = 0.58  # the chance that a good seat's opinion is right, beyond the moves
_REPORTS = {  # of the Lady, by whether the report is "evil"
    True: ClaimRates(good_if_true=0.99, good_if_false=0.01, evil_if_true=0.15, evil_if_false=0.35),
    False: ClaimRates(good_if_true=0.99, good_if_false=0.01, evil_if_true=0.65, evil_if_false=0.85),
}
# The odds that a role is claimed by its holder, by another good seat, and by an evil one.
_ROLE_CLAIMS = {"percival": (1, 0.1, 0.4), "merlin": (1, 0.4, 0.6), "servant": (1, 1, 1)}
_EVIL_ROLE_CLAIM = (1, 0.1, 1)


@dataclass(frozen=True)
class ClaimLikelihood:
    """The log-likelihoods of each speaker's claims."""

    by_evil_team: Floats  # [speaker, evil team]
    by_role: dict[int, Floats]  # for those who claim a role: [the speaker's true role]

    def odds(self, deals: Deals, among: Ints, ignoring: int) -> Floats:
        """Return the likelihood of the deals `among`, from every speaker but `ignoring`."""
        by_team = np.exp(self.by_evil_team.sum(axis=0) - self.by_evil_team[ignoring])
        odds: Floats = by_team.take(deals.evil_team_of.take(among))
        for speaker, weights in self.by_role.items():
            if speaker != ignoring:
                odds *= np.exp(weights)[deals.roles[speaker, among]]
        return odds


@lru_cache(maxsize=64)
def claim_likelihood(
    seats: int, claims: tuple[SeatClaim, ...], reports: LadyReports
) -> ClaimLikelihood:
    evil = evil_members(seats).T > 0  # [seat, evil team]
    by_evil_team, by_role = np.zeros(evil.shape), {}
    for speaker, report in reports:
        true = evil[report.seat] == report.evil
        by_evil_team[speaker] += claim_log_likelihood(_REPORTS[report.evil], evil[speaker], true)

    views = []
    for speaker, claim in claims:
        if isinstance(claim, RoleClaim):
            by_role[speaker] = _role_claim_log_likelihood(claim.role)
        elif not isinstance(claim, SawClaim):
            views.append(SeatClaim(speaker, claim))
        elif (speaker, claim) not in reports:  # with no Lady behind it, it is only an opinion
            views.append(SeatClaim(speaker, SideClaim(seat=claim.seat, evil=claim.evil)))
    for opinion in opinions(views):
        by_evil_team[opinion.speaker] += opinions_log_likelihood([opinion], evil, OPINION_ACCURACY)
    return ClaimLikelihood(by_evil_team, by_role)


def _role_claim_log_likelihood(claimed: str) -> Floats:
    holder, good, evil = _EVIL_ROLE_CLAIM if claimed in EVIL_ROLES else _ROLE_CLAIMS[claimed]
    holds = [role == claimed for role in ROLES]
    return np.log(np.where(holds, holder, np.where(IS_EVIL, evil, good)))
