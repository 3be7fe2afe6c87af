"""Answers about whom a seat suspects or trusts, from the belief that a servant would hold."""

from functools import cached_property

from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.speech import ServantBelief, Speech, Verdict, speech_of
from playhall_bots.social.answers import Answers
from playhall_bots.social.phrases import Line, they_as_you
from playhall_bots.social.questions import Question
from playhall_games.avalon.models import (
    AvalonTurn,
)
from playhall_protocol.talk import SideClaim


class AvalonOpinions(Answers[AvalonTurn]):
    def __init__(self, turn: AvalonTurn, question: Question, servant_belief: ServantBelief) -> None:
        super().__init__(turn, question)
        self._servant_belief = servant_belief
        self.public = public_history(turn.seats, turn.rules, turn.history)

    @cached_property
    def any_speech(self) -> Speech | None:
        return speech_of(self.turn, self._servant_belief)

    @property
    def speech(self) -> Speech:
        assert self.any_speech
        return self.any_speech

    @property
    def others(self) -> list[int]:
        return [seat for seat in range(self.turn.seats) if seat != self.turn.seat]

    def chance_evil(self, seat: int) -> float:
        return float(self.speech.suspicion[seat])

    def leaning(self, seat: int) -> bool | None:
        verdict = self.speech.verdict_on(seat)
        return verdict.evil if verdict else None

    def view_of(self, seat: int) -> list[Line]:
        if verdict := self.speech.verdict_on(seat):
            return self.tell(verdict)
        reasons = self.speech.reasons
        known = reasons.against(seat) or reasons.in_favour(seat)
        if known is None:
            why = (
                "they haven't been on a quest" if self.public.quests else "no quest has been played"
            )
            return self.say(*templates.NO_READ, who=self.name(seat), why=self.addressed(seat, why))
        return self.say(
            *templates.UNSURE_OF_SEAT, who=self.name(seat), why=self.addressed(seat, known.text)
        )

    def tell(self, verdict: Verdict) -> list[Line]:
        seat, evil, why = verdict
        claim = SideClaim(seat=seat, evil=evil)
        return self.say(
            *templates.VERDICTS[evil],
            claim=claim,
            who=self.name(seat),
            why=self.addressed(seat, why.text),
        )

    def addressed(self, seat: int, reason: str) -> str:
        return they_as_you(reason) if seat == self.question.asker else reason

    def suspects(self) -> list[Line]:
        speech = self.speech
        verdicts = speech.suspects(range(self.turn.seats))
        if self.question.has("else|other|second|another"):
            verdicts = [one for one in verdicts if one.seat != self.last_discussed()]
        if verdicts:
            return self.tell(verdicts[0])
        if not any(fails for _, fails in self.public.quests):
            return self.say(*templates.NO_IDEA)
        worst = max(self.others, key=self.chance_evil)
        return self.say("Nobody stands out, but if I must guess, it's {who}.", who=self.name(worst))

    def trusts(self) -> list[Line]:
        if verdicts := self.speech.trusted(self.others):
            return self.tell(verdicts[0])
        if not self.public.quests:
            return self.say("Only myself, until we've seen a quest.", "Nobody has earned it yet.")
        best = min(self.others, key=self.chance_evil)
        return self.say("I'm sure of nobody, but I worry least about {who}.", who=self.name(best))
