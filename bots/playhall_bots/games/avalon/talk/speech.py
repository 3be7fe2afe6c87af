"""The lines that a seat can say, from the belief that a servant in its place would hold.

Nothing here is given the seat's role, so its lines reveal no more than its moves do.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.people.public_history import PublicHistory, Round, public_history
from playhall_bots.games.avalon.people.roles import evil_members
from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.lady import LadyReports, lady_reports
from playhall_bots.games.avalon.talk.reasons import AvalonReason, PublicReasons, Strength
from playhall_bots.social.claims import claims_made
from playhall_bots.social.phrases import Line, fill_template, line
from playhall_games.avalon.models import EVIL_SEATS, MAX_REJECTIONS, AvalonTurn
from playhall_protocol.talk import Chat, SawClaim, SideClaim

SUSPICION_MARGIN = 0.1  # how far from the average a seat's suspicion must be, to be mentioned
LIKELY, SURE = 0.7, 0.97

# Over evil teams, or None once the seat is proved evil.
ServantBelief = Callable[[AvalonTurn], Floats | None]


class Verdict(NamedTuple):
    seat: int
    evil: bool
    why: AvalonReason


@dataclass(frozen=True)
class Speech:
    seat: int
    names: Sequence[str]
    talk: Sequence[Chat]
    public: PublicHistory
    reports: LadyReports
    servant_belief: Floats  # [evil team]
    rng: random.Random

    @cached_property
    def suspicion(self) -> Floats:
        """The chance that each seat is evil: [seat]."""
        return self.servant_belief @ evil_members(len(self.names))

    def opinion(self, only_news: bool) -> Line | None:
        """Say whom it suspects, or else trusts, and why. It prefers what it has not yet said."""
        everyone = range(len(self.names))
        verdicts = self.suspects(everyone)[: EVIL_SEATS[len(everyone)]]
        verdicts += self.trusted(everyone)[:1]
        for verdict in verdicts:
            is_new = self._stances.get(verdict.seat) != verdict.evil
            if is_new and not (only_news and self._said_before(verdict)):
                return self._about(self._templates_for(verdict), verdict)
        if only_news or not verdicts:
            return None
        return self._about(templates.STILL[verdicts[0].evil], verdicts[0])

    def pitch(self, team: Sequence[int]) -> Line | None:
        """Return a leader's argument for one member of its team."""
        for verdict in self.trusted(team):
            if not self._said_before(verdict):
                return self._about(templates.PITCHES, verdict)
        return None

    def objection(self, team: Sequence[int], only_news: bool) -> Line | None:
        for verdict in self.suspects(team):
            # Unasked, it objects only where it is sure to reject, unless it is bluffing.
            is_news = self.suspicion[verdict.seat] > SURE and not self._said_before(verdict)
            if is_news or not only_news:
                return self._about(templates.OBJECTIONS, verdict)
        return None

    def verdict_on(self, seat: int) -> Verdict | None:
        return next(iter(self.suspects([seat]) or self.trusted([seat])), None)

    def chance_clean(self, team: Sequence[int]) -> float:
        """Return the chance that nobody on a team is evil."""
        is_clean = ~evil_members(len(self.names))[:, list(team)].any(axis=1)
        return float(self.servant_belief @ is_clean)

    def explain_vote(
        self, voted: Round, rejections: int, quests: int, *, is_open: bool = False
    ) -> Line:
        """Explain its vote after that many `rejections` and `quests`, which may still be open."""
        approved, team = bool(voted.approvals[self.seat]), np.flatnonzero(voted.team).tolist()
        verb = "I approved" if approved else "I rejected"
        if is_open:
            verb = "I'm approving" if approved else "I'm rejecting"
        vote = f"{verb} {self.names[voted.leader]}'s team"
        earlier = self.public.quests[:quests]  # only what was known then can be the reason
        suspects = self.suspects(team, PublicReasons(self.seat, self.names, earlier, self.reports))
        if voted.leader == self.seat:
            options = templates.OWN_TEAM if approved else templates.OWN_TEAM_REJECTED
            vote = f"{verb} my own team"
        elif rejections == MAX_REJECTIONS - 1 and approved:
            options = templates.LAST_CHANCE
        elif suspects:
            options = templates.DESPITE_SEAT if approved else templates.AGAINST_SEAT
            if suspects[0].seat == voted.leader:  # so as not to name them twice
                vote = f"{verb} that team"
            return self._about(options, suspects[0], vote=vote)
        elif not approved:
            options = templates.WANTED_MORE if self.seat in team else templates.LEFT_OUT
        elif any(fails for _, fails in earlier) and not any(
            fails and sent.team @ voted.team for sent, fails in earlier
        ):
            options = templates.CLEAN_RECORD
        elif self.seat in team:
            options = templates.ON_THE_TEAM
        else:
            options = templates.GOOD_ENOUGH if earlier else templates.NOTHING_KNOWN
        return line(self._words(options, vote=vote))

    @property
    def _average(self) -> float:
        return EVIL_SEATS[len(self.names)] / (len(self.names) - 1)

    @cached_property
    def reasons(self) -> PublicReasons:
        return PublicReasons(self.seat, self.names, self.public.quests, self.reports)

    @cached_property
    def _stances(self) -> dict[int, bool]:
        """Whether its latest claim about each seat was that the seat is evil."""
        own = (claim for speaker, claim in claims_made(self.talk) if speaker == self.seat)
        return {claim.seat: claim.evil for claim in own if isinstance(claim, SideClaim | SawClaim)}

    def suspects(self, among: Sequence[int], reasons: PublicReasons | None = None) -> list[Verdict]:
        """Return the suspects against whom there is a public reason, most suspect first."""
        ranked = sorted(among, key=lambda seat: -self.suspicion[seat])
        standing_out = [
            one for one in ranked if self.suspicion[one] > self._average + SUSPICION_MARGIN
        ]
        against = (reasons or self.reasons).against
        return [Verdict(seat, True, why) for seat in standing_out if (why := against(seat))]

    def trusted(self, among: Sequence[int]) -> list[Verdict]:
        """Return trusted seats, best first, leaving out any that it has proof against."""
        trusted = []
        for seat in sorted(set(among) - {self.seat}, key=lambda seat: self.suspicion[seat]):
            why, against = self.reasons.in_favour(seat), self.reasons.against(seat)
            disproved = against is not None and against.strength == Strength.PROOF
            if why and not disproved and self.suspicion[seat] < self._average - SUSPICION_MARGIN:
                trusted.append(Verdict(seat, False, why))
        return trusted

    def _templates_for(self, verdict: Verdict) -> Sequence[str]:
        """Return templates that sound no more certain than its belief and its reason."""
        if verdict.seat in self._stances:
            return templates.CHANGED_MIND[verdict.evil]
        if not verdict.evil:
            return templates.TRUSTING
        chance = float(self.suspicion[verdict.seat])
        strength = min(verdict.why.strength, (chance > LIKELY) + (chance > SURE))
        return (templates.DOUBTFUL, templates.LIKELY, templates.SURE)[strength]

    def _said_before(self, verdict: Verdict) -> bool:
        name, why = self.names[verdict.seat], verdict.why.text
        return any(why in said.text and name in said.text for said in self.talk)

    def _about(self, options: Sequence[str], verdict: Verdict, **blanks: str) -> Line:
        text = self._words(options, who=self.names[verdict.seat], why=verdict.why.text, **blanks)
        return line(text, SideClaim(seat=verdict.seat, evil=verdict.evil))

    def _words(self, options: Sequence[str], **blanks: object) -> str:
        return fill_template(options, self.talk, self.rng, **blanks)


def speech_of(turn: AvalonTurn, servant_belief: ServantBelief) -> Speech | None:
    """Return what a seat can say, or None if it is proved evil."""
    if (belief := servant_belief(turn)) is None:
        return None
    public = public_history(turn.seats, turn.rules, turn.history)
    return Speech(turn.seat, turn.names, turn.talk, public, lady_reports(turn), belief, turn.rng)
