"""What a seat answers in Avalon. Whatever its role, it answers as a servant would."""

import re

from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.lady import lady_reports
from playhall_bots.games.avalon.talk.team_answers import TeamAnswers
from playhall_bots.social.phrases import Line, line, listed
from playhall_bots.social.questions import SMALL_TALK
from playhall_games.avalon.models import (
    EVIL_ROLES,
    Proposed,
    Quested,
)
from playhall_protocol.talk import SideClaim, TeamClaim

_ABOUT_A_TEAM = {"vote", "why_vote", "why_team", "order", "advice", "thoughts", "remark"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NEED_NO_BELIEF = {*SMALL_TALK, "identity", "own_role", "help", "unknown", "rules", "recap"}


class AvalonAnswers(TeamAnswers):
    can_be_asked = "whom I suspect or trust, about a team or a vote, or how a role works"
    evil = "evil"

    def lines(self) -> list[Line]:
        topic = self.question.topic
        if topic in _NEED_NO_BELIEF:
            return super().lines()
        if self.turn.table.phase == "assassinate":
            return [] if topic == "remark" else self.say(*templates.BEFORE_THE_SHOT)
        if self.any_speech is None:
            return self._on_the_quest() if topic == "remark" else self.say(*templates.CAUGHT)
        return super().lines()

    def thoughts(self) -> list[Line]:
        if self.turn.table.phase == "vote":
            return self.vote()
        if self.turn.history and self.turn.history[-1].type == "voted":
            return self.why_vote()
        opinion = self.speech.opinion(only_news=False)
        return [opinion] if opinion else self.suspects()

    def remark(self) -> list[Line]:
        """Comment on the latest event, if it is one that people talk about."""
        if not self.turn.history:
            return self.say(*templates.GOOD_LUCK)
        event = self.turn.history[-1]
        if isinstance(event, Proposed):
            return self.why_team() if event.seat == self.turn.seat else self.vote()
        if isinstance(event, Quested) and (opinion := self.speech.opinion(only_news=True)):
            return [opinion]
        return self._on_the_quest()

    def _on_the_quest(self) -> list[Line]:
        if not isinstance(event := self.turn.history[-1], Quested):
            return []
        team = self.names_of(self.turn.table.quests[-1].team)
        return self.say(
            *(templates.AFTER_A_FAIL if event.fails else templates.AFTER_A_SUCCESS), team=team
        )

    def recap(self) -> list[Line]:
        table, question = self.turn.table, self.question
        if question.has("how many reject\\w*|rejections"):
            return self.say("{n} in a row so far, and five lose the game.", n=table.rejections)
        if question.has("how many (quests|missions|have)|score|winning"):
            won = sum(quest.success for quest in table.quests)
            score = "Good has {won} and evil has {lost}. It takes three quests to win."
            return self.say(score, won=won, lost=len(table.quests) - won)
        if question.has("(was|were|went) on|how many fails|pass|succeed") and table.quests:
            numbered = list(enumerate(table.quests, 1))
            named = (one for one in numbered if question.has(f"{one[0]}|{_ORDINALS[one[0] - 1]}"))
            number, quest = next(named, numbered[-1])
            return self.say(
                "Quest {number} was {team}, with {fails}.",
                number=number,
                team=self.names_of(quest.team),
                fails=("no fail", "one fail", f"{quest.fails} fails")[min(quest.fails, 2)],
            )
        if question.has("leader|leading|leads|picking|picks|choosing|whose pick"):
            if question.has("next"):
                after = (table.leader + 1) % self.turn.seats
                return self.say("The lead passes to {who} next.", who=self.name(after))
            return self.say("The lead is with {who}.", who=self.name(table.leader))
        return super().recap()

    # Its reasons

    def why(self) -> list[Line]:
        question, last = self.question, self.last_line()
        earlier = question.follows.topic if question.follows else None
        seat = next(iter(self.subjects()), self.last_discussed())
        if not question.about:
            if earlier == "unknown":
                return self.help()
            if earlier in ("role", "who_has_role", "role_claim"):
                return self.say("Whatever narrows down the roles helps evil more than us.")
            if earlier in ("side", "card") or (
                last and SideClaim(seat=self.turn.seat, evil=False) in last.claims
            ):
                return [line(self._proof())]
            if last and isinstance(last.claim, TeamClaim):
                return self.odds_of_team(last.claim.team)
        if seat is None:
            return self._why_in_general(earlier)
        if seat == self.turn.seat:
            return self.side()
        if correction := self.misquoted(seat):
            return correction
        given = " ".join(
            said.text
            for said in self.talk
            if said.seat == self.turn.seat and self.name(seat) in said.text
        )
        reasons = self.speech.reasons.all_on(seat, evil=self.leaning(seat) is not False)
        texts = (self.addressed(seat, reason.text) for reason in reasons)
        # Two reasons that name the same quests are much the same.
        cited = set(re.findall(r"\d", given))
        new = (text for text in texts if not cited.intersection(re.findall(r"\d", text)))
        if fresh := next((text for text in new if text not in given), None):
            also = "Also," if given else "Because"
            return [line(f"{also} {fresh}. {self.odds_of(seat)}")]
        return [line(f"I weigh every vote and fail card so far. {self.odds_of(seat)}")]

    def _why_in_general(self, earlier: str | None) -> list[Line]:
        if earlier in _ABOUT_A_TEAM and self.public.proposal:
            return self.odds_of_team(self.public.proposal.team)
        if earlier is None and self.public.rounds:
            return self.why_vote()
        return self.say("I go by votes and fail cards, and so far they say little.")

    # Itself

    def _proof(self) -> str:
        own = self.speech.reasons.in_favour(self.turn.seat)
        if own is None:
            return self.words("I can't prove it, so judge me by my votes.", "Test me on a quest.")
        first_person = own.text.replace("they were", "I was").replace("they", "I")
        return f"Remember, {first_person.replace('cleared them', 'cleared me')}."

    def side(self) -> list[Line]:
        claim = SideClaim(seat=self.turn.seat, evil=False)
        return self.say(
            "I'm good. {proof}",
            "I'm on the good side, {you}. {proof}",
            claim=claim,
            proof=self._proof(),
        )

    def defence(self) -> list[Line]:
        claim = SideClaim(seat=self.turn.seat, evil=False)
        denial = self.words(*templates.DENIALS, who=self.words("{you}"))
        return [line(f"{denial} {self._proof()}", claim)]

    def role(self) -> list[Line]:
        turn = self.turn
        if turn.seat in self.claimants("percival"):
            return self.say("As I said, I'm Percival.")
        if (role := self.question.role) and role not in turn.rules.cast(turn.seats):
            return self.rules()
        answers = (
            templates.ROLE_WITHHELD
            if "merlin" in turn.rules.roles
            else ("I'm good, and there's no more to it.",)
        )
        return self.say(*answers, claim=SideClaim(seat=turn.seat, evil=False))

    def card(self) -> list[Line]:
        turn, question = self.turn, self.question
        failed = [(number, one) for number, one in enumerate(turn.table.quests, 1) if one.fails]
        if question.has("will|going to|do not|promise|please") or (
            turn.table.phase == "quest" and not failed
        ):
            return self.say("I'm good, so I can only play success.")
        if not failed:
            return self.say("Nobody has played a fail yet.")
        number, quest = failed[-1]
        others = [seat for seat in quest.team if seat != turn.seat]
        opening = "I played success" if turn.seat in quest.team else "I wasn't on it"
        likeliest = max(others, key=self.chance_evil)
        return self.say(
            "Quest {number}? {opening}. The fail came from {others}{guess}.",
            number=number,
            opening=opening,
            others=listed(map(self.name, others), "or"),
            guess=f", and my guess is {self.name(likeliest)}" if len(others) > 1 else "",
        )

    def checks(self) -> list[Line]:
        if not self.turn.rules.lady:
            return self.say("I have nothing to report: I go by the votes and the quests.")
        names, verdicts = self.turn.names, {True: "evil", False: "good"}
        told = [
            f"{names[holder]} checked {names[claim.seat]} and said {verdicts[claim.evil]}"
            for holder, claim in lady_reports(self.turn)
        ]
        return [line(f"{listed(told)}." if told else "Nobody has reported on the Lady yet.")]

    # Others' claims

    def who_has_role(self) -> list[Line]:
        role = self.question.role or "percival"
        if role not in self.turn.rules.cast(self.turn.seats):
            return (
                self.rules() if self.question.role else self.say("No claim has told us much yet.")
            )
        if role == "merlin":
            return self.say("I won't guess at Merlin aloud: that only helps the shot.")
        if claimants := self.claimants(role):
            return self.say(
                "The claim to be {role} comes from {who}.",
                role=role.title(),
                who=self.names_of(claimants),
            )
        return self.say("Nobody has claimed to be {role}.", role=role.title())

    def kill(self) -> list[Line]:
        return self.say("Nobody is killed in Avalon. We can only keep people off the quests.")

    why_death = kill

    def role_claim(self) -> list[Line]:
        role = self.question.role
        if role == "merlin":
            return self.say(*templates.TO_A_MERLIN)
        if role in EVIL_ROLES:
            return self.confession()
        if role != "percival":
            return self.plea()
        if rivals := [seat for seat in self.claimants(role) if seat != self.question.asker]:
            return self.say(
                "That makes two Percivals, you and {who}. One is lying.", who=self.names_of(rivals)
            )
        return self.say("If nobody disputes it, I'll believe you, {you}. Whom do you trust?")

    def report(self) -> list[Line]:
        reports = [
            claim for holder, claim in lady_reports(self.turn) if holder == self.question.asker
        ]
        if not reports or reports[-1].seat not in self.question.about:
            seats = [seat for seat in self.question.about if seat != self.turn.seat]
            return self.opening_with(
                "I can't check that.", self.view_of(seats[0]) if seats else self.side()
            )
        seat, evil = reports[-1].seat, reports[-1].evil
        if seat == self.turn.seat:
            return self.defence() if evil else self.vouching()
        upshot = (
            "Then either you or {who} must be evil."
            if evil
            else "If you're honest, that clears {who}."
        )
        return self.say(upshot, who=self.name(seat))
