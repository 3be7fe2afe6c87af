"""The answers of a living `elder`, which go beyond what is public."""

from playhall_bots.games.werewolf.elder import choices, speech
from playhall_bots.games.werewolf.elder.answers import WerewolfAnswers
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.social.phrases import Line, claims_in
from playhall_bots.social.questions import SMALL_TALK, Question
from playhall_games.werewolf.models import DayVote
from playhall_protocol.talk import RoleClaim

_ANSWERED_BY_A_CLAIM = {"role", "checks", "who_has_role"}


class ElderAnswers(WerewolfAnswers):
    """A living `elder`'s answers in public, which tell its vote and make its claims."""

    def __init__(self, view: Perspective, question: Question, boldness: float) -> None:
        self._news: list[Line] = []
        if view.turn.table.phase == "vote" and question.topic not in (*SMALL_TALK, "remark"):
            cornered = speech.is_cornered(view) or _is_put_up(view, question)
            self._news = speech.claim_and_report(view, boldness, cornered=cornered)
            view = view.after_saying(*claims_in(self._news)) if self._news else view
        super().__init__(view, question)

    def lines(self) -> list[Line]:
        about_itself = self.view.seat in self.subjects()
        disputes = any(
            isinstance(claim, RoleClaim) and claim.role == self.question.role
            for claim in claims_in(self._news)
        )
        if self._news and (about_itself or disputes or self.question.topic in _ANSWERED_BY_A_CLAIM):
            return self._news
        return [*self._news, *super().lines()]  # the answer may rest on the news

    def vote_target(self) -> int | None:
        if not self.can_vote:
            return None
        cast = self.turn.private.pending
        return cast.target if isinstance(cast, DayVote) else choices.vote_to_urge(self.view)

    def side(self) -> list[Line]:
        return self.role() if self.view.confessed else super().side()

    def role(self) -> list[Line]:
        if self.view.confessed:
            return self.say("I've told you: I'm with the wolves, and we have the votes.")
        return super().role()

    def defence(self) -> list[Line]:
        claim = self.view.claim
        if claim is None or self.view.confessed:
            return self.role() if self.view.confessed else super().defence()
        return self.say(
            "I'm the {role}, {you}. Vote me out, and you do the wolves' work.",
            "You're accusing your own {role}, {you}.",
            claim=RoleClaim(role=claim.role),
            role=claim.role,
        )

    def remark(self) -> list[Line]:
        return self.suspects() if self.can_vote else []


def _is_put_up(view: Perspective, question: Question) -> bool:
    """Return whether a person calls for its death, and no other seat has more calls."""
    called = list(view.evidence.calls.values())
    is_called = question.topic == "order" and view.seat in called
    return is_called and called.count(view.seat) == max(map(called.count, called))
