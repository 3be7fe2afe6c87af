"""What a seat answers in Avalon. Whatever its role, it answers as a servant would."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.people.public_history import Round, public_history
from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.lady import lady_reports
from playhall_bots.games.avalon.talk.speech import ServantBelief, Speech, Verdict, speech_of
from playhall_bots.social.answers import Answers
from playhall_bots.social.phrases import Line, line, listed
from playhall_bots.social.questions import SMALL_TALK, Question
from playhall_games.avalon.models import (
    EVIL_ROLES,
    MAX_REJECTIONS,
    AvalonTurn,
    Proposed,
    Quested,
    Vote,
)
from playhall_protocol.talk import SideClaim, TeamClaim

_NEED_NO_BELIEF = {*SMALL_TALK, "identity", "own_role", "help", "unknown", "rules", "recap"}


class AvalonAnswers(Answers[AvalonTurn]):
    can_be_asked = "whom I suspect or trust, about a team or a vote, or how a role works"
    evil = "evil"

    def __init__(self, turn: AvalonTurn, question: Question, servant_belief: ServantBelief) -> None:
        super().__init__(turn, question)
        self._servant_belief = servant_belief
        self._public = public_history(turn.seats, turn.rules, turn.history)

    @cached_property
    def _any_speech(self) -> Speech | None:
        return speech_of(self.turn, self._servant_belief)

    @property
    def _speech(self) -> Speech:
        assert self._any_speech
        return self._any_speech

    def lines(self) -> list[Line]:
        topic = self.question.topic
        if topic in _NEED_NO_BELIEF:
            return super().lines()
        if self.turn.table.phase == "assassinate":
            return [] if topic == "remark" else self.say(*templates.BEFORE_THE_SHOT)
        if self._any_speech is None:
            return [] if topic == "remark" else self.say(*templates.CAUGHT)
        return super().lines()

    # What it thinks of a seat

    def chance_evil(self, seat: int) -> float:
        return float(self._speech.suspicion[seat])

    def leaning(self, seat: int) -> bool | None:
        verdict = self._speech.verdict_on(seat)
        return verdict.evil if verdict else None

    def view_of(self, seat: int) -> list[Line]:
        if verdict := self._speech.verdict_on(seat):
            return self._tell(verdict)
        reasons = self._speech.reasons
        known = reasons.against(seat) or reasons.in_favour(seat)
        if known is None:
            why = (
                "they haven't been on a quest"
                if self._public.quests
                else "no quest has been played"
            )
            return self.say(*templates.NO_READ, who=self.name(seat), why=self._about(seat, why))
        return self.say(
            *templates.UNSURE_OF_SEAT, who=self.name(seat), why=self._about(seat, known.text)
        )

    def _tell(self, verdict: Verdict) -> list[Line]:
        seat, evil, why = verdict
        claim = SideClaim(seat=seat, evil=evil)
        return self.say(
            *templates.VERDICTS[evil],
            claim=claim,
            who=self.name(seat),
            why=self._about(seat, why.text),
        )

    def _about(self, seat: int, reason: str) -> str:
        return self.to_the_asker(reason) if seat == self.question.asker else reason

    def suspects(self) -> list[Line]:
        speech = self._speech
        verdicts = speech.suspects(range(self.turn.seats))
        if self.question.has("else|other|second|another"):
            verdicts = [one for one in verdicts if one.seat != self.last_discussed()]
        if verdicts:
            return self._tell(verdicts[0])
        if not any(fails for _, fails in self._public.quests):
            return self.say(*templates.NO_IDEA)
        worst = max(self._others, key=self.chance_evil)
        return self.say("Nobody stands out, but if I must guess, it's {who}.", who=self.name(worst))

    def trusts(self) -> list[Line]:
        if verdicts := self._speech.trusted(self._others):
            return self._tell(verdicts[0])
        if not self._public.quests:
            return self.say("Only myself, until we've seen a quest.", "Nobody has earned it yet.")
        best = min(self._others, key=self.chance_evil)
        return self.say("I'm sure of nobody, but I worry least about {who}.", who=self.name(best))

    @property
    def _others(self) -> list[int]:
        return [seat for seat in range(self.turn.seats) if seat != self.turn.seat]

    def thoughts(self) -> list[Line]:
        if self.turn.table.phase == "vote":
            return self.vote()
        if self.turn.history and self.turn.history[-1].type == "voted":
            return self.why_vote()
        opinion = self._speech.opinion(only_news=False)
        return [opinion] if opinion else self.suspects()

    def remark(self) -> list[Line]:
        """Comment on the latest event, if it is one that people talk about."""
        if not self.turn.history:
            return self.say(*templates.GOOD_LUCK)
        event = self.turn.history[-1]
        if isinstance(event, Proposed):
            return self.why_team() if event.seat == self.turn.seat else self.vote()
        if not isinstance(event, Quested):
            return []
        if opinion := self._speech.opinion(only_news=True):
            return [opinion]
        team = self._listed(self.turn.table.quests[-1].team)
        return self.say(
            *(templates.AFTER_A_FAIL if event.fails else templates.AFTER_A_SUCCESS), team=team
        )

    # Its reasons

    def why(self) -> list[Line]:
        question, last = self.question, self.last_line()
        earlier = question.follows.topic if question.follows else None
        seat = next(iter(self.subjects()), self.last_discussed())
        if not question.about:
            if earlier in ("role", "who_has_role", "role_claim"):
                return self.say("Whatever narrows down the roles helps evil more than us.")
            if earlier in ("side", "card") or (
                last and SideClaim(seat=self.turn.seat, evil=False) in last.claims
            ):
                return self.say("{proof}", proof=self._proof())
            if last and isinstance(last.claim, TeamClaim):
                return self._odds_of_team(last.claim.team)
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
        reasons = self._speech.reasons.all_on(seat, evil=self.leaning(seat) is not False)
        texts = (self._about(seat, reason.text) for reason in reasons)
        # Two reasons that name the same quests are much the same.
        cited = set(re.findall(r"\d", given))
        new = (text for text in texts if not cited.intersection(re.findall(r"\d", text)))
        if fresh := next((text for text in new if text not in given), None):
            also = "Also," if given else "Because"
            return [line(f"{also} {fresh}. {self.odds_of(seat)}")]
        return [line(f"I weigh every vote and fail card so far. {self.odds_of(seat)}")]

    def _why_in_general(self, earlier: str | None) -> list[Line]:
        if (
            earlier in ("vote", "why_vote", "why_team", "order", "advice", "thoughts", "remark")
            and self._public.proposal
        ):
            return self._odds_of_team(self._public.proposal.team)
        if earlier is None and self._public.rounds:
            return self.why_vote()
        return self.say("I go by votes and fail cards, and so far they say little.")

    def _odds_of_team(self, team: Sequence[int]) -> list[Line]:
        chance = 5 * round(20 * self._speech.chance_clean(team))
        return self.say(
            "From the votes and quests so far, I give {team} a {chance}% chance of being all good.",
            team=self._listed(team),
            chance=chance,
        )

    def why_vote(self) -> list[Line]:
        public, question = self._public, self.question
        if other := self.asked_about_another():
            return other
        is_past = question.has("did|last|voted|rejected|approved") and public.rounds
        if self.turn.table.phase == "vote" and not is_past:
            return self.vote()
        if not public.rounds:
            return self.say("I haven't voted on any team yet.")
        then = public.previous
        while len(then.rounds) == len(public.rounds):  # go back to just before the last vote
            then = then.previous
        explained = [
            self._speech.explain_vote(public.rounds[-1], then.rejections, len(then.quests))
        ]
        approved = public.rounds[-1].approvals[self.turn.seat]
        is_mistaken = question.has("reject\\w*|against" if approved else "approv\\w+|accept\\w*")
        return (
            self.opening_with("I didn't.", explained)
            if is_mistaken and not question.has("not")
            else explained
        )

    def why_team(self) -> list[Line]:
        turn, question = self.turn, self.question
        if other := self.asked_about_another():
            return other
        own = [one for one in turn.history if isinstance(one, Proposed) and one.seat == turn.seat]
        proposal = self._public.proposal
        if proposal and proposal.leader != turn.seat and not (own and question.has("you|your")):
            return self.say("That was not my pick. Ask {who}.", who=turn.names[proposal.leader])
        if not own:
            return self.opening_with("I haven't picked a team yet.", self.team_advice())
        team, named = own[-1].team, list(question.about)
        if question.has("me|i") and question.asker is not None:
            named.append(question.asker)
        seat = next(
            one for one in (*named, *sorted(team, key=self.chance_evil)) if one != turn.seat
        )
        verdict, who = self._speech.verdict_on(seat), self.name(seat)
        if seat not in team:
            why = (
                self._about(seat, verdict.why.text)
                if verdict and verdict.evil
                else f"there was room for only {len(team)}"
            )
            return self.say("I left {who} off because {why}.", who=who, why=why)
        reason = self._speech.reasons.in_favour(seat)
        why = (
            self._about(seat, reason.text) if reason else "a quest is the best way to test someone"
        )
        return self.say("I took {who} because {why}.", "I picked {who}: {why}.", who=who, why=why)

    # Itself

    def _proof(self) -> str:
        own = self._speech.reasons.in_favour(self.turn.seat)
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
                who=self._listed(claimants),
            )
        return self.say("Nobody has claimed to be {role}.", role=role.title())

    def kill(self) -> list[Line]:
        return self.say("Nobody is killed in Avalon. We can only keep people off the quests.")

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
                "That makes two Percivals, you and {who}. One is lying.", who=self._listed(rivals)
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
            return self.vouching()
        upshot = (
            "Then either you or {who} must be evil."
            if evil
            else "If you're honest, that clears {who}."
        )
        return self.say(upshot, who=self.name(seat))

    # Teams

    def _listed(self, seats: Sequence[int]) -> str:
        return listed(map(self.name, sorted(seats, key=lambda seat: seat == self.turn.seat)))

    def team_advice(self) -> list[Line]:
        turn, asker = self.turn, self.question.asker
        size = turn.table.team_sizes[min(len(turn.table.quests), len(turn.table.team_sizes) - 1)]

        def doubt(seat: int) -> float:
            # A leader will hardly stay at home, so the asker goes unless they are suspect.
            return 0 if seat == asker and not self.leaning(seat) else self.chance_evil(seat)

        team = sorted([turn.seat, *sorted(self._others, key=doubt)[: size - 1]])
        why = "I know I'm good, and the rest need testing"
        if trusted := self._speech.trusted(team):
            seat, _, reason = trusted[0]
            why = f"I trust {self.name(seat)}, as {self._about(seat, reason.text)}"
        text = self.words("I'd send {team}. {why}.", team=self._listed(team), why=why)
        return [line(text, TeamClaim(team=tuple(team)))]

    def team_suggestion(self) -> list[Line]:
        turn, question = self.turn, self.question
        team = set(question.about)
        team |= (
            {question.asker}
            if question.has("me|myself|i") and question.asker is not None
            else set()
        )
        team |= {turn.seat} if question.has("you|yourself") else set()
        if suspects := self._speech.suspects(sorted(team)):
            return self.opening_with("I'd rather not.", self._tell(suspects[0]))
        if not team:
            return self.team_advice()
        if turn.table.leader == turn.seat and turn.table.phase == "propose":
            return self.say("I'll weigh that as I pick, {you}, but I make no promise.")
        aside = "" if turn.seat in team else ", though I prefer a team with me on it"
        return self.say(
            "I have nothing against {team}{aside}.", team=self._listed(sorted(team)), aside=aside
        )

    def vote(self) -> list[Line]:
        """Say how it votes on the team that is on the table."""
        turn, public = self.turn, self._public
        if turn.table.phase != "vote":
            if self.question.about or self.question.has("me"):
                return self.team_suggestion()
            if public.rounds and (turn.table.phase == "quest" or self.question.has("did")):
                return self.why_vote()
            return self.opening_with("There's no team to vote on yet.", self.team_advice())
        vote = self._vote
        if vote is None:
            objection = self._speech.objection(turn.table.team, only_news=False)
            return [objection] if objection else self.say(*templates.UNSURE_OF_TEAM)
        voted = Round(public.leader, public.team, np.full(turn.seats, float(vote.approve)))
        return [
            self._speech.explain_vote(voted, public.rejections, len(public.quests), is_open=True)
        ]

    @property
    def _vote(self) -> Vote | None:
        vote = self.turn.private.pending or self.question.intended
        return vote if isinstance(vote, Vote) else None

    def advice(self) -> list[Line]:
        table, asker = self.turn.table, self.question.asker
        if table.phase == "vote":
            if table.rejections == MAX_REJECTIONS - 1:
                return self.say("Approve it: a fifth rejection loses the game.")
            return self.opening_with("Vote as you see fit.", self.vote())
        if table.phase == "quest":
            return self.say("If you're on the quest and good, play success. The rest of us wait.")
        if table.phase == "inspect" and asker == table.lady:
            return self.say("Use the Lady on whoever you are least sure of.")
        return self.team_advice()

    def order(self) -> list[Line]:
        return (
            self.vote()
            if self.turn.table.phase == "vote" or not self.question.about
            else self.accusation()
        )
