"""What a seat answers in Werewolf."""

from playhall_bots.games.werewolf.elder import templates
from playhall_bots.games.werewolf.elder.evidence import Sighting
from playhall_bots.games.werewolf.elder.opinions import WerewolfOpinions
from playhall_bots.games.werewolf.elder.reasons import (
    BELIEVED,
    reason_to_trust,
    reasons_against,
)
from playhall_bots.social.phrases import Line, line, listed
from playhall_games.werewolf.models import WOLF_SIDE
from playhall_protocol.talk import RoleClaim, SideClaim, VoteClaim


class WerewolfAnswers(WerewolfOpinions):
    """Answers from what the whole village has seen and heard, which tell no secret."""

    can_be_asked = "whom I suspect or trust, why, how I'll vote, or how a role works"
    evil = "with the wolves"

    def thoughts(self) -> list[Line]:
        return self.suspects()

    def remark(self) -> list[Line]:
        return []

    # Its reasons

    def why(self) -> list[Line]:
        question = self.question
        seat = next(iter(self.subjects()), self.last_discussed())
        earlier = question.follows.topic if question.follows else None
        if not question.about and earlier == "side":
            return self.side()
        if not question.about and earlier in ("role", "checks"):
            return self.say("Because the wolves are listening, and they kill whoever knows most.")
        if seat is None:
            return self.say(
                "I go by who claims what, and who votes for whom. So far that says little."
            )
        if seat == self.view.seat:
            return self.side()
        if seat not in self.view.alive:
            return self.view_of(seat)
        if correction := self.misquoted(seat):
            return correction
        if self.leaning(seat) is not False:
            return [line(self.case_against(seat))]
        return self.say("Because {why}. {odds}", why=self.case_for(seat), odds=self.odds_of(seat))

    def why_vote(self) -> list[Line]:
        view, question = self.view, self.question
        if other := self.asked_about_another():
            return other
        past = question.has("did|voted|yesterday|last|were") or not self.can_vote
        if not (past and view.facts.ballots):
            target = self.vote_target()
            if target is None or (question.about and target not in question.about):
                return self.vote()
            return [line(self.case_against(target))]
        return self._last_vote()

    def _last_vote(self) -> list[Line]:
        view = self.view
        day, target = len(view.facts.ballots), view.facts.ballots[-1][view.seat]
        if target is None:
            return self.say("I voted for nobody on day {day}.", day=day)
        vote = f"On day {day} I voted for {self.name(target)}"
        if (role := self.shown.get(target)) is None:
            reason = reasons_against(view, target)[0]
            why = "It was my best guess." if reason.is_a_guess else self.worded(reason, target)
            return [line(f"{vote}. {why}")]
        if role in WOLF_SIDE:
            return [line(f"{vote}, who looked worst, and I was right: a {role}.")]
        return [line(f"{vote}, who looked worst on the claims so far. I was wrong.")]

    why_team = why_vote

    def why_death(self) -> list[Line]:
        facts, about = self.view.facts, self.question.about
        if about and about[0] in facts.voted_out:
            return self.say("That was our own vote: {who} got the most.", who=self.name(about[0]))
        if about and about[0] in facts.killed:
            return self.say("The wolves kill whoever seems to know most, or is trusted most.")
        if about:
            return self.say("But {who} is still alive.", who=self.turn.names[about[0]])
        if facts.dawns <= 1 and not self.turn.rules.first_kill:
            return self.say("Under our rules, nobody dies on the first night.")
        return self.say("When nobody dies, a guard has saved them, or the wolves named nobody.")

    # Itself

    def side(self) -> list[Line]:
        view = self.view
        if view.seat not in view.alive:
            return self.role()
        why = reason_to_trust(view, view.seat)
        proof = f"Remember that {why}." if why else "I can't prove it, so judge me by my votes."
        return self.say(
            "I'm with the village. {proof}",
            "I'm no werewolf, {you}. {proof}",
            claim=SideClaim(seat=view.seat, evil=False),
            proof=proof,
        )

    def defence(self) -> list[Line]:
        view = self.view
        if view.seat not in view.alive:
            return self.role()
        why = reason_to_trust(view, view.seat)
        text = (
            view.phrase(templates.PROTESTING, self.question.asker or 0)
            if self.question.asker is not None
            else "It isn't me."
        )
        proof = (
            f"Remember that {why}."
            if why
            else self.words("What's your evidence?", "A wrong vote only helps the wolves.")
        )
        return [line(f"{text} {proof}", SideClaim(seat=view.seat, evil=False))]

    def role(self) -> list[Line]:
        view = self.view
        if view.seat in self.shown:
            return self.say("I was a {role}, as you saw.", role=self.shown[view.seat])
        if view.claim:
            role = view.claim.role
            return self.say("As I said, I'm the {role}.", claim=RoleClaim(role=role), role=role)
        if view.seat not in view.alive:
            return self.say("I'm taking that to the grave. You'll see at the end.")
        return self.say(
            "I'm with the village, and that's all I'll say while the wolves listen.",
            "I'm on the village's side. If I had a power, I wouldn't tell the wolves yet.",
            claim=SideClaim(seat=view.seat, evil=False),
        )

    def checks(self) -> list[Line]:
        claim = self.view.claim
        if claim is None:
            return self.say(
                "I've claimed no power, so I have nothing to report.",
                "I have nothing to report from the night.",
            )
        if not claim.sightings:
            return self.say("I'm keeping my nights to myself for now.")
        return self.say("My checks so far: {verdicts}.", verdicts=self._verdicts(claim.sightings))

    def _verdicts(self, sightings: tuple[Sighting, ...]) -> str:
        names = self.turn.names
        return listed(
            f"{names[seat]} is {'a' if evil else 'no'} werewolf" for seat, evil in sightings
        )

    def card(self) -> list[Line]:
        return self.side()

    # Others' claims

    def who_has_role(self) -> list[Line]:
        view, role = self.view, self.question.role or "seer"
        if role not in view.facts.cast:
            return self.rules()
        if holders := [seat for seat, shown in self.shown.items() if shown == role]:
            return self.say("{who} was the {role}.", who=self.turn.names[holders[0]], role=role)
        if not (claimants := view.evidence.claimants(role)):
            return self.say("Nobody has claimed to be the {role} yet.", role=role)
        if view.seat in claimants:
            return self.role()
        best = max(claimants, key=self._credit)
        if len(claimants) > 1:
            return self.say(
                "The claims to be {role} come from {all}. I lean towards believing {who}.",
                role=role,
                all=listed(map(self.name, claimants)),
                who=self.name(best),
            )
        belief = "I believe it" if self._credit(best) > BELIEVED else "I doubt it"
        if sightings := view.evidence.power_claims[best].sightings:
            belief += f". The report is that {self._verdicts(sightings)}"
        return self.say(
            "The only claim to be {role} comes from {who}, and {belief}.",
            role=role,
            who=self.name(best),
            belief=belief,
        )

    def _credit(self, claimant: int) -> float:
        return self.view.claimed.chance_true(self.view.evidence.power_claims[claimant])

    def role_claim(self) -> list[Line]:
        view, asker = self.view, self.question.asker
        if asker is None or asker not in view.alive:
            return self.say("It makes no difference now, but thanks for telling me.")
        if asker in view.evidence.confessions:
            return self.confession()
        if (claim := view.evidence.power_claims.get(asker)) is None:
            return self.plea()
        if (view.seat, True) in claim.sightings:
            return [line(view.phrase(templates.REFUTING, asker), SideClaim(seat=asker, evil=True))]
        rivals = [seat for seat in view.evidence.claimants(claim.role) if seat != asker]
        if self._credit(asker) <= BELIEVED:
            reason = reasons_against(view, asker)[0]
            why = (
                "It doesn't fit what I've seen."
                if reason.is_a_guess
                else self.worded(reason, asker)
            )
            return self.say("I doubt that, {you}. {why}", why=why)
        trust = "Nobody disputes it, so I'll believe you"
        if rivals:
            trust = f"{self.turn.names[rivals[0]]} claims that too, but I'm listening"
        if claim.role == "seer" and not claim.sightings and view.facts.dawns:
            return self.say("{trust}, {you}. Whom did you check?", trust=trust)
        if not claim.sightings:
            return self.say("{trust}, {you}.", trust=trust)
        seat, evil = claim.sightings[-1]
        upshot = "points to" if evil else "clears"
        return self.say(
            "{trust}, {you}. That {upshot} {who}.", trust=trust, upshot=upshot, who=self.name(seat)
        )

    report = role_claim

    # Today's vote

    def vote(self) -> list[Line]:
        if self.view.seat not in self.view.alive:
            return self.say("The dead have no vote, sadly.")
        if self.question.has("did|voted") and self.view.facts.ballots:
            return self._last_vote()
        if (target := self.vote_target()) is not None:
            reason = reasons_against(self.view, target)[0]
            why = "It's my best guess." if reason.is_a_guess else self.worded(reason, target)
            voting = ("I'm voting for {who}. {why}", "My vote goes to {who}. {why}")
            return self.say(*voting, claim=VoteClaim(seat=target), who=self.facing(target), why=why)
        when = "I haven't settled my vote." if self.can_vote else "The vote comes by day."
        return self.opening_with(when, self.suspects())

    def advice(self) -> list[Line]:
        question = self.question
        if question.has("claim|reveal|come out"):
            return self.say(
                "Claim a power once it has news for us, or if you're about to be voted out."
            )
        if question.has("find|catch|spot|beginner|newbie|tips?|strategy"):
            return self.say("Listen to the seer, and watch who votes to save a werewolf.")
        if question.has("protect|guard|save"):
            return self.say("Guard whoever the wolves want dead most: a seer that you believe.")
        if question.has("check|inspect|investigate|look"):
            return self.say("I'd check {who}, my top suspect.", who=self.name(self.top_suspect()))
        if self.turn.table.phase == "night" and not question.has("vote"):
            return self.say(
                "At night, just name someone. It only has an effect if you have a power."
            )
        if question.about:
            return self.opinion()
        return self.suspects() if self.vote_target() is None else self.vote()

    team_advice = advice

    def kill(self) -> list[Line]:
        """In public, to kill is to vote out."""
        return self.order() if self.question.about else self.vote()

    def order(self) -> list[Line]:
        """Answer a call to vote for a seat."""
        seats, target = self.subjects(), self.vote_target()
        if self.view.seat in seats:
            return self.defence()
        if not seats or self.question.has("check|protect"):
            return self.vote() if not seats else self.checks()
        if target is None or seats[0] not in self.view.alive:
            return self.view_of(seats[0])
        if target in seats:
            agreeing = (
                "Agreed, {you}: I'm voting for {who}.",
                "I'm with you. My vote goes to {who}.",
            )
            return self.say(*agreeing, claim=VoteClaim(seat=target), who=self.name(target))
        doubt = f"I'm not convinced about {self.name(seats[0])}."
        if self.leaning(seats[0]) is False:
            doubt = f"Not {self.name(seats[0])}: {self.case_for(seats[0])}."
        return self.opening_with(doubt, self.vote())

    team_suggestion = order
