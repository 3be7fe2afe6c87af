"""The things that a seat can say, from the belief that it is pretending to hold.

That belief is a servant's in the same seat. Nothing here is given the seat's role, so its lines
tell no more than its moves do.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playhall_bots.games.avalon.people.dossier import Dossier, Round
from playhall_bots.games.avalon.people.roles import evil_members
from playhall_bots.games.avalon.talk import wordings
from playhall_bots.games.avalon.talk.lady import LadyReports
from playhall_bots.games.avalon.talk.reasons import Force, Reason, Reasons
from playhall_bots.social.arrays import Floats
from playhall_bots.social.claims import claims_made
from playhall_bots.social.phrases import Line, fresh_phrase, line
from playhall_games.avalon.models import EVIL_SEATS, MAX_REJECTIONS
from playhall_protocol.talk import Chat, SawClaim, SideClaim

STANDING_OUT = 0.1  # how far from the average a seat's suspicion must be, to be worth a word
LIKELY, SURE = 0.7, 0.97


class Verdict(NamedTuple):
    seat: int
    evil: bool
    why: Reason


@dataclass(frozen=True)
class Speech:
    seat: int
    names: Sequence[str]
    talk: Sequence[Chat]
    dossier: Dossier
    reports: LadyReports
    cover: Floats  # [evil team]
    rng: random.Random

    @cached_property
    def suspicion(self) -> Floats:
        """[seat]"""
        return self.cover @ evil_members(len(self.names))

    def opinion(self, only_news: bool) -> Line | None:
        """Whom it suspects, or else trusts, and why. It prefers what it has not said already."""
        everyone = range(len(self.names))
        verdicts = self._suspects(everyone)[: EVIL_SEATS[len(everyone)]]
        verdicts += self._friends(everyone)[:1]
        for verdict in verdicts:
            is_new = self._stances.get(verdict.seat) != verdict.evil
            if is_new and not (only_news and self._said_before(verdict)):
                return self._about(self._tone(verdict), verdict)
        if only_news or not verdicts:
            return None
        return self._about(wordings.STILL[verdicts[0].evil], verdicts[0])

    def pitch(self, team: Sequence[int]) -> Line | None:
        """A leader's case for one of its team."""
        for verdict in self._friends(team):
            if not self._said_before(verdict):
                return self._about(wordings.PITCHES, verdict)
        return None

    def objection(self, team: Sequence[int], only_news: bool) -> Line | None:
        for verdict in self._suspects(team):
            is_news = self.suspicion[verdict.seat] > LIKELY and not self._said_before(verdict)
            if is_news or not only_news:
                return self._about(wordings.OBJECTIONS, verdict)
        return None

    def view_of_team(self, team: Sequence[int]) -> Line:
        """On a proposal that it has yet to vote on. It promises no vote."""
        trusted = all(self.suspicion[seat] < self._average for seat in team)
        ways = wordings.NO_OBJECTION if trusted else wordings.UNSURE_OF_TEAM
        return self.objection(team, only_news=False) or line(self._words(ways))

    def account_of_vote(self, voted: Round, rejections: int, missions: int) -> Line:
        """Why it voted so, after that many `rejections` and `missions`."""
        approved, team = bool(voted.approvals[self.seat]), np.flatnonzero(voted.team).tolist()
        verb = "approved" if approved else "rejected"
        vote = f"I {verb} {self.names[voted.leader]}'s team"
        earlier = self.dossier.missions[:missions]  # only what was known then can be the reason
        suspects = self._suspects(team, Reasons(self.seat, self.names, earlier, self.reports))
        if voted.leader == self.seat:
            ways = wordings.OWN_TEAM if approved else wordings.OWN_TEAM_REJECTED
        elif rejections == MAX_REJECTIONS - 1 and approved:
            ways = wordings.LAST_CHANCE
        elif suspects:
            ways = wordings.DESPITE_SEAT if approved else wordings.AGAINST_SEAT
            if suspects[0].seat == voted.leader:  # so as not to name them twice
                vote = f"I {verb} that team"
            return self._about(ways, suspects[0], vote=vote)
        elif not approved:
            ways = wordings.WANTED_MORE if self.seat in team else wordings.LEFT_OUT
        elif any(fails for _, fails in earlier) and not any(
            fails and sent.team @ voted.team for sent, fails in earlier
        ):
            ways = wordings.UNSTAINED
        elif self.seat in team:
            ways = wordings.ABOARD
        else:
            ways = wordings.GOOD_ENOUGH if earlier else wordings.NOTHING_KNOWN
        return line(self._words(ways, vote=vote))

    @property
    def _average(self) -> float:
        return EVIL_SEATS[len(self.names)] / (len(self.names) - 1)

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.seat, self.names, self.dossier.missions, self.reports)

    @cached_property
    def _stances(self) -> dict[int, bool]:
        """By seat, whether its latest word was that the seat is evil."""
        own = (claim for speaker, claim in claims_made(self.talk) if speaker == self.seat)
        return {claim.seat: claim.evil for claim in own if isinstance(claim, SideClaim | SawClaim)}

    def _suspects(self, among: Sequence[int], reasons: Reasons | None = None) -> list[Verdict]:
        """Those who stand out and against whom there is a public reason, worst first."""
        ranked = sorted(among, key=lambda seat: -self.suspicion[seat])
        standing_out = [one for one in ranked if self.suspicion[one] > self._average + STANDING_OUT]
        against = (reasons or self._reasons).against
        return [Verdict(seat, True, why) for seat in standing_out if (why := against(seat))]

    def _friends(self, among: Sequence[int]) -> list[Verdict]:
        """Best first. It does not vouch for one whom it has proof against, such as a lie."""
        friends = []
        for seat in sorted(set(among) - {self.seat}, key=lambda seat: self.suspicion[seat]):
            why, against = self._reasons.in_favour(seat), self._reasons.against(seat)
            disproved = against is not None and against.force == Force.PROOF
            if why and not disproved and self.suspicion[seat] < self._average - STANDING_OUT:
                friends.append(Verdict(seat, False, why))
        return friends

    def _tone(self, verdict: Verdict) -> Sequence[str]:
        """The wordings that are as sure as both its belief and its reason."""
        if verdict.seat in self._stances:
            return wordings.CHANGED_MIND[verdict.evil]
        if not verdict.evil:
            return wordings.TRUSTING
        chance = float(self.suspicion[verdict.seat])
        force = min(verdict.why.force, (chance > LIKELY) + (chance > SURE))
        return (wordings.DOUBTFUL, wordings.LIKELY, wordings.SURE)[force]

    def _said_before(self, verdict: Verdict) -> bool:
        name, why = self.names[verdict.seat], verdict.why.text
        return any(why in said.text and name in said.text for said in self.talk)

    def _about(self, ways: Sequence[str], verdict: Verdict, **blanks: str) -> Line:
        text = self._words(ways, who=self.names[verdict.seat], why=verdict.why.text, **blanks)
        return line(text, SideClaim(seat=verdict.seat, evil=verdict.evil))

    def _words(self, ways: Sequence[str], **blanks: object) -> str:
        return fresh_phrase(ways, self.talk, self.rng, **blanks)
