"""Answers about whom a seat suspects or trusts, from the belief that it claims to hold."""

from playhall_bots.games.werewolf.elder import choices, speech
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.games.werewolf.elder.reasons import (
    WerewolfReason,
    reason_to_trust,
    reasons_against,
)
from playhall_bots.social.answers import Answers
from playhall_bots.social.phrases import Line, line, listed, they_as_you, uses_template
from playhall_bots.social.questions import Question
from playhall_games.werewolf.models import WOLF_SIDE, WerewolfTurn
from playhall_protocol.talk import SideClaim, VoteClaim

SUSPECTED, TRUSTED = 1.25, 0.7  # times the average chance of being a werewolf


class WerewolfOpinions(Answers[WerewolfTurn]):
    def __init__(self, view: Perspective, question: Question) -> None:
        super().__init__(view.turn, question)
        self.view = view
        self.shown = dict(view.facts.shown)
        self.can_vote = view.seat in view.alive and view.turn.table.phase == "vote"

    def chance_evil(self, seat: int) -> float:
        return self.view.claimed.evil(seat)

    def leaning(self, seat: int) -> bool | None:
        view = self.view
        if seat in self.shown:
            return self.shown[seat] in WOLF_SIDE
        average = sum(map(view.claimed.evil, view.others)) / len(view.others)
        if seat == self.vote_target() or view.claimed.evil(seat) > min(SUSPECTED * average, 0.7):
            return True
        werewolf = sum(view.claimed.werewolf[one] for one in view.others) / len(view.others)
        return False if view.claimed.werewolf[seat] < TRUSTED * werewolf else None

    def view_of(self, seat: int) -> list[Line]:
        who, leaning = self.name(seat), self.leaning(seat)
        if seat not in self.view.alive:
            role = f", and proved to be a {self.shown[seat]}" if seat in self.shown else ""
            return self.say("{who} is dead{role}.", who=self.turn.names[seat], role=role)
        if leaning is None:
            return self.say(
                "I have no read on {who} yet: no vote or claim points either way.",
                "I can't tell about {who} yet. I'm waiting for more to go on.",
                who=who,
            )
        claim = SideClaim(seat=seat, evil=leaning)
        if leaning:
            opening = self.words("I suspect {who}.", "I don't trust {who}.", who=self.facing(seat))
            return [line(f"{opening} {self.case_against(seat)}", claim)]
        trusting = ("I trust {who}: {why}.", "I lean good on {who}: {why}.")
        return self.say(*trusting, claim=claim, who=who, why=self.case_for(seat))

    def choice(self) -> list[Line]:
        dead = [seat for seat in self.question.about if seat not in self.view.alive]
        return self.opinion() if dead else super().choice()

    def facing(self, seat: int) -> str:
        """Return a name to go before a reason, which will use the name again."""
        name = self.turn.names[seat]
        return f"you, {name}" if seat == self.question.asker else name

    def case_against(self, seat: int) -> str:
        """Return a reason that it has not given yet, or else its odds."""
        own = [said.text for said in self.talk if said.seat == self.turn.seat]
        own = [text for text in own if self.turn.names[seat] in text]
        for reason in reasons_against(self.view, seat):
            given = any(uses_template(text, one) for text in own for one in reason.templates)
            if not (given or (reason.is_a_guess and not self._is_top_suspect(seat))):
                return self.worded(reason, seat)
        return f"{self._grounds(seat)} {self.odds_of(seat)}"

    def _is_top_suspect(self, seat: int) -> bool:
        return self.question.topic != "why" and seat == self.top_suspect()

    def _grounds(self, seat: int) -> str:
        """Say what its suspicion rests on, when it has no new reason."""
        view = self.view
        if not reasons_against(view, seat)[0].is_a_guess:
            return "That evidence is all I have, and it counts."
        callers = [one for one, target in view.evidence.calls.items() if target == seat]
        if others := [self.name(one) for one in callers if one != view.seat]:
            return f"I'm going along with {listed(others)}, as a split vote helps the wolves."
        if view.facts.ballots or view.evidence.power_claims:
            return "I have no proof: the claims and votes just clear the others more."
        return "Nobody has claimed or voted yet, so it's a hunch, and we must start somewhere."

    def case_for(self, seat: int) -> str:
        why = reason_to_trust(self.view, seat) or "the evidence points elsewhere"
        return they_as_you(why) if seat == self.question.asker else why

    def worded(self, reason: WerewolfReason, seat: int) -> str:
        return self.view.phrase(reason.templates, seat, **reason.blanks)

    def vote_target(self) -> int | None:
        """Return the seat that it says it will vote for."""
        return None

    def top_suspect(self) -> int:
        target, view = self.vote_target(), self.view
        if target is None and view.seat not in view.alive:
            return max(view.alive, key=view.claimed.werewolf.__getitem__)
        return choices.claimed_suspect(view) if target is None else target

    def suspects(self) -> list[Line]:
        view, suspect = self.view, self.top_suspect()
        if self.question.has("else|other|second|another") and len(view.others) > 1:
            rest = [seat for seat in view.others if seat != suspect]
            second = max(rest, key=view.claimed.werewolf.__getitem__)
            return self.say(
                "My next guess would be {who}.",
                who=self.name(second),
                claim=SideClaim(seat=second, evil=True),
            )
        reason = reasons_against(view, suspect)[0]
        if suspect == self.vote_target():
            return [line(speech.urge(view, suspect, reason), VoteClaim(seat=suspect))]
        text = self.worded(reason, suspect)
        if not reason.is_a_guess:
            text = f"I suspect {self.facing(suspect)}. {text}"
        return [line(text, SideClaim(seat=suspect, evil=True))]

    def trusts(self) -> list[Line]:
        trusted = [seat for seat in self.view.others if self.leaning(seat) is False]
        if not trusted:
            return self.say(
                "Nobody has earned my trust yet.", "Only myself, until somebody is cleared."
            )
        return self.view_of(min(trusted, key=self.chance_evil))
