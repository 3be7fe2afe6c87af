"""What a werewolf says on the pack's own channel."""

from dataclasses import replace

from playhall_bots.games.werewolf.elder import choices
from playhall_bots.games.werewolf.elder.answers import WerewolfAnswers
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.social.phrases import Line, fill_template, line, listed
from playhall_games.werewolf.models import WOLVES_CHANNEL
from playhall_protocol.talk import VoteClaim

HUNTING = (
    "Let's kill {who} tonight: {why}.",
    "I'd kill {who}: {why}.",
    "I say we kill {who}: {why}.",
)
FOLLOWING = (
    "Agreed. Let's kill {who}.",
    "All right, we kill {who}.",
    "I'll follow you: kill {who}.",
)
FOLLOWING_BY_DAY = (
    "Agreed. I'll vote for {who}, and kill them tonight if they live.",
    "All right, let's vote {who} out. If that fails, there's tonight.",
)
ALREADY_CHOSEN = ("My choice is already in: {who}. Pick the same, or a lot decides.",)
REASONS_TO_KILL = {
    "power": "they claim a power, and I believe it",
    "trusted": "the village trusts them, so we'd never get them voted out",
    "plain": "their death points at neither of us",
}
REASONS_TO_SPARE = {
    "ally": "may be our traitor",
    "guarded": "may be guarded",
    "suspect": "may get voted out for us",
    "plain": "is less of a threat",
}


def to_the_pack(view: Perspective) -> list[Line]:
    """Return its lines to the pack: a proposed kill, or a reply to another's proposal."""
    at_night = view.turn.table.phase == "night"
    if _no_kill_tonight(view) or not any(seat in view.pack for seat in view.others):
        return []
    proposals = list(choices.pack_proposals(view).items())
    if not proposals:
        return [_propose_a_kill(view)] if at_night else []
    proposer, target = proposals[-1]
    if proposer == view.seat or sum(proposed == target for _, proposed in proposals) > 1:
        return []
    if at_night and _chosen(view) is None and choices.victim(view) != target:
        return [_propose_a_kill(view)]
    return [_follow(view, target)]


def _no_kill_tonight(view: Perspective) -> bool:
    return view.turn.table.phase == "night" and not (view.facts.dawns or view.turn.rules.first_kill)


def _chosen(view: Perspective) -> int | None:
    return view.turn.private.pending.target if view.turn.private.pending else None


def _victim(view: Perspective) -> int:
    chosen = _chosen(view) if view.turn.table.phase == "night" else None
    return choices.victim(view) if chosen is None else chosen


def _propose_a_kill(view: Perspective) -> Line:
    target = _victim(view)
    return _whisper(view, HUNTING, target, why=REASONS_TO_KILL[choices.why_victim(view, target)])


def _follow(view: Perspective, target: int) -> Line:
    if (chosen := _chosen(view)) not in (None, target):
        return _whisper(view, ALREADY_CHOSEN, chosen)
    return _whisper(
        view, FOLLOWING if view.turn.table.phase == "night" else FOLLOWING_BY_DAY, target
    )


def _whisper(view: Perspective, texts: tuple[str, ...], target: int, **blanks: str) -> Line:
    text = fill_template(texts, view.turn.talk, view.rng, who=view.turn.names[target], **blanks)
    return line(text, VoteClaim(seat=target), WOLVES_CHANNEL)


class PackAnswers(WerewolfAnswers):
    """Answers a fellow werewolf frankly. It may argue, but it goes with their choice."""

    can_be_asked = "whom to kill and why, or just name a victim"

    def _prey(self) -> list[int]:
        return [seat for seat in self.view.others if seat not in self.view.pack]

    def _heard_victim(self) -> int | None:
        """Return the victim that the referee heard in the line, which outranks its own reading."""
        claims = self.question.line.claims if self.question.line else ()
        heard = [claim.seat for claim in claims if isinstance(claim, VoteClaim)]
        return next((seat for seat in reversed(heard) if seat in self._prey()), None)

    def _on(self, topic: str) -> list[Line]:
        return super()._on(topic) if self._heard_victim() is None else self.kill()

    def bluff_plan(self) -> list[Line]:
        if self.question.has("ROLE|claim|fake|pretend|bluff"):
            return self.say(
                "I can't promise a false claim: the real one will dispute it. "
                "If you claim seer, I won't compete."
            )
        return self.say("By day I'll act the villager. Name a target here, and I'll vote with you.")

    def kill(self) -> list[Line]:
        view, question, heard = self.view, self.question, self._heard_victim()
        if heard is None and question.has("(?<!S )claim|pretend|bluff|fake"):
            return self.bluff_plan()
        if _no_kill_tonight(view):
            return self.say("Nobody dies on the first night, so name anyone. We hunt tomorrow.")
        if heard is not None:
            return self._go_along_with(heard)
        meant = self.subjects() or self.claimants(question.role or "")
        named = [seat for seat in meant if seat in self._prey()]
        if question.has("ROLE") and not named:
            return self.say(
                "No living player claims that role, so we can only guess. Name someone."
            )
        if (
            named
            and question.has("(not|never|spare|except) (\\w+ )?(S|him|her|them)$")
            and len(question.about) == 1
        ):
            rest = [seat for seat in self._prey() if seat != named[0]] or named
            return [_follow(view, _victim(view) if _victim(view) in rest else rest[0])]
        if named:
            return self._go_along_with(named[-1] if question.has("not S") else named[0])
        if self.turn.table.phase == "vote" and not question.has("kill|eat|tonight"):
            return self._plan_the_vote()
        if self.turn.table.phase == "vote":  # a claim now would bind the pack's vote
            return self.say(
                "Tonight I'd go for {who}, but let's see the vote first.",
                who=self.name(_victim(view)),
            )
        if self.question.asker in choices.pack_proposals(view):
            victim = _victim(view)
            return self.say(
                "We've agreed to kill {who}.", claim=VoteClaim(seat=victim), who=self.name(victim)
            )
        return [_propose_a_kill(view)]

    def _go_along_with(self, target: int) -> list[Line]:
        view, who = self.view, self.name(target)
        follows, objection = self.question.follows, choices.why_spare(view, target)
        is_repeated = follows is not None and target in follows.about
        is_too_late = self.turn.table.phase == "vote" or _chosen(view) is not None
        if is_too_late or is_repeated or objection == "plain":
            return [_follow(view, target)]
        unswayed = replace(self.turn, talk=view.public_talk)
        own = choices.victim(Perspective(unswayed, view.facts, view.skill, view.noise))
        if own == target:
            return [_follow(view, target)]
        return self.say(
            "{who} {objection}, so I'd prefer {own}. But I'll kill {who} unless you name another.",
            claim=VoteClaim(seat=target),
            who=who,
            objection=REASONS_TO_SPARE[objection],
            own=self.name(own),
        )

    def _plan_the_vote(self) -> list[Line]:
        target = _chosen(self.view)
        target = choices.vote(self.view) if target is None else target
        if target is None:
            return self.say("I'd abstain today: a tie is enough for us.")
        # With no claim, which would bind the pack before the day's talk is done.
        return self.say("Today I'd vote for {who}, unless you name another.", who=self.name(target))

    order = accusation = team_suggestion = team_advice = advice = vote = kill
    suspects = thoughts = trusts = choice = night_request = kill

    def view_of(self, seat: int) -> list[Line]:
        return (
            self.kill()
            if seat in self._prey() and not self.question.has("think")
            else self._appraisal(seat)
        )

    def _appraisal(self, seat: int) -> list[Line]:
        view, who = self.view, self.turn.names[seat]
        if seat not in self._prey():
            return self.side() if seat in view.pack else super().view_of(seat)
        if (objection := choices.why_spare(view, seat)) != "plain":
            return self.say("{who} {objection}.", who=who, objection=REASONS_TO_SPARE[objection])
        return self.say(
            "{who} would make a fine victim: {why}.",
            who=who,
            why=REASONS_TO_KILL[choices.why_victim(view, seat)],
        )

    def why(self) -> list[Line]:
        seat = next(iter(self.subjects()), self.last_discussed())
        if seat is None or seat not in self._prey():
            return self.kill()
        if seat != _victim(self.view):
            return self._appraisal(seat)
        return self.say(
            "Because {why}. Of those left, {who} is the most use to the village.",
            who=self.name(seat),
            why=REASONS_TO_KILL[choices.why_victim(self.view, seat)],
        )

    def how_sure(self) -> list[Line]:
        return self.say("Not very. Name someone else, and I'll follow you.")

    def side(self) -> list[Line]:
        pack = listed(
            map(self.name, sorted(self.view.pack, key=lambda seat: seat == self.view.seat))
        )
        return self.say("We're the werewolves: {pack}. Only we can hear this.", pack=pack)

    role = checks = defence = plea = role_claim = report = side
