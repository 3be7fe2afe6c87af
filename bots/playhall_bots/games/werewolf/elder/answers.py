"""What a seat answers in Werewolf."""

from playhall_bots.games.werewolf.elder import choices, speech, templates
from playhall_bots.games.werewolf.elder.evidence import Sighting
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.games.werewolf.elder.reasons import (
    BELIEVED,
    WerewolfReason,
    reason_to_trust,
    reasons_against,
)
from playhall_bots.social.answers import Answers
from playhall_bots.social.phrases import Line, claims_in, line, listed, uses_template
from playhall_bots.social.questions import SMALL_TALK, Question
from playhall_games.werewolf.models import WOLF_SIDE, DayVote, WerewolfTurn
from playhall_protocol.talk import RoleClaim, SideClaim, VoteClaim

SUSPECTED, TRUSTED = 1.25, 0.7  # times the average chance of being a werewolf


class WerewolfAnswers(Answers[WerewolfTurn]):
    """Answers from what the whole village has seen and heard, which tell no secret."""

    can_be_asked = "whom I suspect or trust, why, how I'll vote, or how a role works"
    evil = "with the wolves"

    def __init__(self, view: Perspective, question: Question) -> None:
        super().__init__(view.turn, question)
        self.view = view
        self._shown = dict(view.facts.shown)
        self._can_vote = view.seat in view.alive and view.turn.table.phase == "vote"

    # What it thinks of a seat

    def chance_evil(self, seat: int) -> float:
        return self.view.claimed.evil(seat)

    def leaning(self, seat: int) -> bool | None:
        view = self.view
        if seat in self._shown:
            return self._shown[seat] in WOLF_SIDE
        average = sum(map(view.claimed.evil, view.others)) / len(view.others)
        if seat == self.vote_target() or view.claimed.evil(seat) > min(SUSPECTED * average, 0.7):
            return True
        werewolf = sum(view.claimed.werewolf[one] for one in view.others) / len(view.others)
        return False if view.claimed.werewolf[seat] < TRUSTED * werewolf else None

    def view_of(self, seat: int) -> list[Line]:
        who, leaning = self.name(seat), self.leaning(seat)
        if seat not in self.view.alive:
            role = f", and was a {self._shown[seat]}" if seat in self._shown else ""
            return self.say("{who} is dead{role}.", who=self.turn.names[seat], role=role)
        if leaning is None:
            return self.say(
                "I have no read on {who} yet: no vote or claim points either way.",
                "I can't tell about {who} yet. I'm waiting for more to go on.",
                who=who,
            )
        claim = SideClaim(seat=seat, evil=leaning)
        if leaning:
            opening = self.words("I suspect {who}.", "I don't trust {who}.", who=self._facing(seat))
            return [line(f"{opening} {self._case_against(seat)}", claim)]
        trusting = ("I trust {who}: {why}.", "I lean good on {who}: {why}.")
        return self.say(*trusting, claim=claim, who=who, why=self._case_for(seat))

    def _facing(self, seat: int) -> str:
        """Return a name to go before a reason, which will use the name again."""
        name = self.turn.names[seat]
        return f"you, {name}" if seat == self.question.asker else name

    def _case_against(self, seat: int) -> str:
        """Return a reason that it has not given yet, or else its odds."""
        own = [said.text for said in self.talk if said.seat == self.turn.seat]
        own = [text for text in own if self.turn.names[seat] in text]
        for reason in reasons_against(self.view, seat):
            given = any(uses_template(text, one) for text in own for one in reason.templates)
            if not (given or (reason.is_a_guess and not self._is_top_suspect(seat))):
                return self._worded(reason, seat)
        return f"{self._grounds(seat)} {self.odds_of(seat)}"

    def _is_top_suspect(self, seat: int) -> bool:
        return self.question.topic != "why" and seat == self._suspect()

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

    def _case_for(self, seat: int) -> str:
        why = reason_to_trust(self.view, seat) or "the evidence points elsewhere"
        return self.to_the_asker(why) if seat == self.question.asker else why

    def _worded(self, reason: WerewolfReason, seat: int) -> str:
        return self.view.phrase(reason.templates, seat, **reason.blanks)

    def vote_target(self) -> int | None:
        """Return the seat that it says it will vote for."""
        return None

    def _suspect(self) -> int:
        target, view = self.vote_target(), self.view
        if target is None and view.seat not in view.alive:
            return max(view.alive, key=view.claimed.werewolf.__getitem__)
        return choices.claimed_suspect(view) if target is None else target

    def suspects(self) -> list[Line]:
        view, suspect = self.view, self._suspect()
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
        text = self._worded(reason, suspect)
        if not reason.is_a_guess:
            text = f"I suspect {self._facing(suspect)}. {text}"
        return [line(text, SideClaim(seat=suspect, evil=True))]

    def trusts(self) -> list[Line]:
        trusted = [seat for seat in self.view.others if self.leaning(seat) is False]
        if not trusted:
            return self.say(
                "Nobody has earned my trust yet.", "Only myself, until somebody is cleared."
            )
        return self.view_of(min(trusted, key=self.chance_evil))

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
            return [line(self._case_against(seat))]
        return self.say("Because {why}. {odds}", why=self._case_for(seat), odds=self.odds_of(seat))

    def why_vote(self) -> list[Line]:
        view, question = self.view, self.question
        if other := self.asked_about_another():
            return other
        past = question.has("did|voted|yesterday|last|were") or not self._can_vote
        if not (past and view.facts.ballots):
            target = self.vote_target()
            if target is None or (question.about and target not in question.about):
                return self.vote()
            return [line(self._case_against(target))]
        return self._last_vote()

    def _last_vote(self) -> list[Line]:
        view = self.view
        day, target = len(view.facts.ballots), view.facts.ballots[-1][view.seat]
        if target is None:
            return self.say("I voted for nobody on day {day}.", day=day)
        vote = f"On day {day} I voted for {self.name(target)}"
        if (role := self._shown.get(target)) is None:
            reason = reasons_against(view, target)[0]
            why = "It was my best guess." if reason.is_a_guess else self._worded(reason, target)
            return [line(f"{vote}. {why}")]
        if role in WOLF_SIDE:
            return [line(f"{vote}, who looked worst, and I was right: a {role}.")]
        return [line(f"{vote}, who looked worst on the claims so far. I was wrong.")]

    why_team = why_vote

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
        if view.seat in self._shown:
            return self.say("I was a {role}, as you saw.", role=self._shown[view.seat])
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
        if holders := [seat for seat, shown in self._shown.items() if shown == role]:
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
                else self._worded(reason, asker)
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
            why = "It's my best guess." if reason.is_a_guess else self._worded(reason, target)
            voting = ("I'm voting for {who}. {why}", "My vote goes to {who}. {why}")
            return self.say(
                *voting, claim=VoteClaim(seat=target), who=self._facing(target), why=why
            )
        when = "I haven't settled my vote." if self._can_vote else "The vote comes by day."
        return self.opening_with(when, self.suspects())

    def advice(self) -> list[Line]:
        question = self.question
        if question.has("claim|reveal|come out"):
            return self.say(
                "Claim a power once it has news for us, or if you're about to be voted out."
            )
        if question.has("protect|guard|save"):
            return self.say("Guard whoever the wolves want dead most: a seer that you believe.")
        if question.has("check|inspect|investigate|look"):
            return self.say("I'd check {who}, my top suspect.", who=self.name(self._suspect()))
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
            doubt = f"Not {self.name(seats[0])}: {self._case_for(seats[0])}."
        return self.opening_with(doubt, self.vote())

    team_suggestion = order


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
        if self._news and (about_itself or self.question.topic in _ANSWERED_BY_A_CLAIM):
            return self._news
        return [*super().lines(), *self._news]

    def vote_target(self) -> int | None:
        if not self._can_vote:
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
        return self.suspects() if self._can_vote else []


_ANSWERED_BY_A_CLAIM = {"role", "checks", "who_has_role", "role_claim", "report"}


def _is_put_up(view: Perspective, question: Question) -> bool:
    """Return whether a person calls for its death, and no other seat has more calls."""
    called = list(view.evidence.calls.values())
    is_called = question.topic == "order" and view.seat in called
    return is_called and called.count(view.seat) == max(map(called.count, called))
