"""The things that a seat can say, from the belief that it is pretending to hold.

That belief is a servant's in the same seat. Nothing here is given the seat's role, so its lines
tell no more than its moves do.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.people.dossier import Dossier, Round
from playhall_bots.games.avalon.people.roles import Floats, evil_members
from playhall_bots.games.avalon.talk import wordings
from playhall_bots.games.avalon.talk.reasons import Reasons
from playhall_bots.social.claims import Said, claims_made
from playhall_bots.social.phrases import Line, fresh_phrase, line
from playhall_games.avalon.models import EVIL_SEATS, MAX_REJECTIONS
from playhall_protocol.talk import Chat, SawClaim, SideClaim

STANDING_OUT = 0.1  # how far from the average a seat's suspicion must be, to be worth a word
LIKELY, SURE = 0.7, 0.97


@dataclass(frozen=True)
class Speech:
    seat: int
    names: Sequence[str]
    talk: Sequence[Chat]
    dossier: Dossier
    reports: Sequence[tuple[int, SawClaim]]  # of the Lady, each with its maker
    cover: Floats  # [evil team]
    rng: random.Random

    @cached_property
    def suspicion(self) -> Floats:
        """[seat]"""
        return self.cover @ evil_members(len(self.names))

    def opinion(self, only_news: bool) -> Line | None:
        """Whom it suspects, or else trusts, and why. It prefers what it has not said already."""
        said = claims_made(self.talk)
        suspects = [(seat, True, why) for seat, why in self._suspects(range(len(self.names)))]
        friends = [(seat, False, why) for seat, why in self._friends(range(len(self.names)))]
        views = suspects[: EVIL_SEATS[len(self.names)]] + friends[:1]
        news = [
            (seat, evil, why)
            for seat, evil, why in views
            if Said(self.seat, SideClaim(seat=seat, evil=evil)) not in said
            and not (only_news and self._said_before(seat, why))
        ]
        for seat, evil, why in news:
            chance = self.suspicion[seat]
            accusing = wordings.SURE if chance > SURE else wordings.LIKELY
            ways = accusing if chance > LIKELY else wordings.DOUBTFUL
            return self._about(ways if evil else wordings.TRUSTING, seat, evil, why)
        if only_news or not views:
            return None
        seat, evil, why = views[0]
        return self._about(wordings.STILL[evil], seat, evil, why)

    def pitch(self, team: Sequence[int]) -> Line | None:
        """A leader's case for one of its team."""
        for seat, why in self._friends(team):
            if not self._said_before(seat, why):
                return self._about(wordings.PITCHES, seat, False, why)
        return None

    def objection(self, team: Sequence[int], only_news: bool) -> Line | None:
        for seat, why in self._suspects(team):
            if not only_news or (
                self.suspicion[seat] > LIKELY and not self._said_before(seat, why)
            ):
                return self._about(wordings.OBJECTIONS, seat, True, why)
        return None

    def view_of_team(self, team: Sequence[int]) -> Line:
        """On a proposal that it has yet to vote on. It promises no vote."""
        trusted = all(self.suspicion[seat] < self._average for seat in team)
        ways = wordings.NO_OBJECTION if trusted else wordings.UNSURE_OF_TEAM
        return self.objection(team, only_news=False) or line(self.words(ways))

    def account_of_vote(self, voted: Round, rejections: int, missions: int) -> Line:
        """Why it voted so, after that many `rejections` and `missions`."""
        approved, team = bool(voted.approvals[self.seat]), np.flatnonzero(voted.team).tolist()
        vote = f"I {'approved' if approved else 'rejected'} {self.names[voted.leader]}'s team"
        earlier = self.dossier.missions[:missions]
        if voted.leader == self.seat:
            ways = wordings.OWN_TEAM if approved else wordings.OWN_TEAM_REJECTED
        elif not approved:
            # Only what was known then can be the reason.
            reasons = Reasons(self.seat, self.names, earlier, self.reports)
            for seat, why in self._suspects(team, reasons):
                return self._about(wordings.AGAINST_SEAT, seat, True, why, vote=vote)
            ways = wordings.WANTED_MORE if self.seat in team else wordings.LEFT_OUT
        elif rejections == MAX_REJECTIONS - 1:
            ways = wordings.LAST_CHANCE
        elif any(fails for _, fails in earlier) and not any(
            fails and sent.team @ voted.team for sent, fails in earlier
        ):
            ways = wordings.UNSTAINED
        elif self.seat in team:
            ways = wordings.ABOARD
        else:
            ways = wordings.GOOD_ENOUGH if earlier else wordings.NOTHING_KNOWN
        return line(self.words(ways, vote=vote))

    def words(self, ways: Sequence[str], **blanks: object) -> str:
        return fresh_phrase(ways, self.talk, self.rng, **blanks)

    @property
    def _average(self) -> float:
        return EVIL_SEATS[len(self.names)] / (len(self.names) - 1)

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.seat, self.names, self.dossier.missions, self.reports)

    def _suspects(
        self, among: Sequence[int], reasons: Reasons | None = None
    ) -> list[tuple[int, str]]:
        """Those who stand out and against whom there is a public reason, worst first."""
        ranked = sorted(among, key=lambda seat: -self.suspicion[seat])
        standing_out = [one for one in ranked if self.suspicion[one] > self._average + STANDING_OUT]
        against = (reasons or self._reasons).against
        return [(seat, why) for seat in standing_out if (why := against(seat))]

    def _friends(self, among: Sequence[int]) -> list[tuple[int, str]]:
        ranked = sorted(set(among) - {self.seat}, key=lambda seat: self.suspicion[seat])
        standing_out = [one for one in ranked if self.suspicion[one] < self._average - STANDING_OUT]
        return [(seat, why) for seat in standing_out if (why := self._reasons.in_favour(seat))]

    def _said_before(self, seat: int, why: str) -> bool:
        return any(why in said.text and self.names[seat] in said.text for said in self.talk)

    def _about(self, ways: Sequence[str], seat: int, evil: bool, why: str, **blanks: str) -> Line:
        text = self.words(ways, who=self.names[seat], why=why, **blanks)
        return line(text, SideClaim(seat=seat, evil=evil))
