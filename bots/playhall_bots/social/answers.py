"""The answers that are the same in any game, and the topics that a game must answer itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from playhall_bots.social.claims import claims_made
from playhall_bots.social.explaining import explain_rules, recap
from playhall_bots.social.phrases import (
    Line,
    fill_template,
    in_second_person,
    line,
    listed,
    rough_percent,
)
from playhall_bots.social.questions import Question
from playhall_bots.social.small_talk import PLEASANTRIES
from playhall_engine.turn import AnyTurn
from playhall_protocol.talk import Chat, Claim

TurnT = TypeVar("TurnT", bound=AnyTurn)

CLEAR_LEAD = 0.08  # between two chances of being evil
MOST_RETOLD = 3  # claims in one answer

# Topics on which a stand-in would be speaking for its seat's owner.
_PERSONAL = {"side", "role", "checks", "card", "identity"}


@runtime_checkable
class Conversant(Protocol):
    """A built-in bot that answers people from its own beliefs."""

    def reply(self, turn: AnyTurn, question: Question) -> list[Line]: ...


class Answers(ABC, Generic[TurnT]):
    """Answers one question, with the method that has its topic's name."""

    can_be_asked: ClassVar[str]  # completes "Ask me"
    evil: ClassVar[str]  # completes "Bo is"

    def __init__(self, turn: TurnT, question: Question) -> None:
        self.turn, self.question = turn, question
        self.talk = [said for said in turn.talk if said.to in (None, question.channel)]

    def lines(self) -> list[Line]:
        """Return the answer, on the channel of the question."""
        topic, channel = self.question.topic, self.question.channel
        lines = self.say(*PLEASANTRIES[topic]) if topic in PLEASANTRIES else self._on(topic)
        asker = self.question.asker
        if asker is not None and topic not in ("rules", "recap"):
            name = self.turn.names[asker]
            lines = [{**one, "text": in_second_person(str(one["text"]), name)} for one in lines]
        return [{**one, "to": channel} if channel else one for one in lines]

    def _on(self, topic: str) -> list[Line]:
        method: Callable[[], list[Line]] = getattr(self, topic)
        return method()

    def as_a_stand_in(self) -> list[Line]:
        """Return an answer that commits the seat's owner to nothing."""
        turn, question = self.turn, self.question
        if question.topic in _PERSONAL or turn.seat in self.subjects():
            text = f"I'm a bot standing in for {turn.names[turn.seat]}, and won't speak for them."
            if role := self._claimed_roles().get(turn.seat):
                text += f" They did claim the role of {role}."
            return [line(text, to=question.channel)]
        return [line(str(one["text"]), to=question.channel) for one in self.lines()]

    # What the answers are made with

    def say(self, *templates: str, claim: Claim | None = None, **blanks: object) -> list[Line]:
        return [line(self.words(*templates, **blanks), claim)]

    def words(self, *templates: str, **blanks: object) -> str:
        """Fill in a template. The blank `you` is the asker's name."""
        you = self.question.line.name if self.question.line else "all"
        return fill_template(templates, self.talk, self.turn.rng, you=you, **blanks)

    def opening_with(self, opening: str, lines: list[Line]) -> list[Line]:
        first, *rest = lines
        return [{**first, "text": f"{opening} {first['text']}"}, *rest]

    def asked_about_another(self) -> list[Line]:
        """Return an answer if the question is why some other seat did something."""
        if self.question.has("(did|does|is|would) S") and self.turn.seat != self.question.about[0]:
            return self.say("You'd have to ask {who}.", who=self.turn.names[self.question.about[0]])
        return []

    def name(self, seat: int) -> str:
        """Return a seat as the object of a sentence that is said to the asker."""
        pronouns = {self.question.asker: "you", self.turn.seat: "me"}
        return pronouns.get(seat, self.turn.names[seat])

    def subjects(self) -> list[int]:
        """Return the seats that the question is about, by name or by pronoun."""
        question = self.question
        if question.about:
            return list(question.about)
        if question.topic in ("accusation", "vouching", "order") and question.has("your?"):
            return [self.turn.seat]
        if question.has("him|her|them|he|she|they") and (seat := self.last_discussed()) is not None:
            return [seat]
        if question.topic == "opinion" and question.asker is not None:
            return [question.asker]
        return [self.turn.seat] if question.topic == "accusation" else []

    def last_line(self) -> Chat | None:
        own = (said for said in reversed(self.talk) if said.seat == self.turn.seat)
        return next((said for said in own if said.to == self.question.channel), None)

    def last_discussed(self) -> int | None:
        """Return the other seat that its latest line, or the question before, was about."""
        last, follows = self.last_line(), self.question.follows
        claims = [claim for claim in (last.claims if last else ()) if claim.type != "ask"]
        seats = [getattr(claim, "seat", None) for claim in claims]
        seats += follows.about if follows else ()
        return next((seat for seat in seats if seat not in (None, self.turn.seat)), None)

    def claimants(self, role: str) -> list[int]:
        """Return the seats whose latest claim is to this role."""
        return [seat for seat, claimed in self._claimed_roles().items() if claimed == role]

    def _claimed_roles(self) -> dict[int, str]:
        return {seat: one.role for seat, one in claims_made(self.talk) if one.type == "role"}

    # The topics

    def unknown(self) -> list[Line]:
        """Say that it did not follow, and to a question, what it can be asked."""
        said = self.question.line
        if said and "?" not in said.text and not self.question.has("who|what|why|how|your?"):
            return self.say("I'm not sure I follow, {you}, but go on.", "You've lost me, {you}.")
        return self.say(
            "I didn't follow that, {you}. Ask me {topics}.",
            "Sorry, that's beyond me. You can ask {topics}.",
            topics=self.can_be_asked,
        )

    def help(self) -> list[Line]:
        return self.say(
            "Just type. Ask me {topics}, or tell me what you think.", topics=self.can_be_asked
        )

    def absent(self) -> list[Line]:
        gone = listed(self.turn.names[seat] for seat in self.question.about)
        return self.say("{gone} can't answer: the dead don't speak to the living.", gone=gone)

    def rules(self) -> list[Line]:
        return [line(explain_rules(self.turn, self.question))]

    def recap(self) -> list[Line]:
        return [line(recap(self.turn, self.question))]

    def opinion(self) -> list[Line]:
        seats = self.subjects()[:2]
        return [one for seat in seats for one in self._view_or_side(seat)] or self.suspects()

    def choice(self) -> list[Line]:
        """Say which of the seats named it trusts more."""
        question = self.question
        seats = list(question.about)
        if question.has("me") and question.asker is not None:
            seats.append(question.asker)
        if self.turn.seat in seats or len(seats) < 2:
            return self.opinion()
        best, *_, worst = sorted(seats, key=self.chance_evil)
        if self.chance_evil(worst) - self.chance_evil(best) < CLEAR_LEAD:
            both = listed(map(self.name, seats))
            return self.say("I can't choose between {both} yet: it's about even.", both=both)
        verdict = f"I trust {self.name(best)} more than {self.name(worst)}."
        return self.opening_with(verdict, self.view_of(worst if self.leaning(worst) else best))

    def supposition(self) -> list[Line]:
        """Answer "if Bo is evil, then...", which accuses nobody yet."""
        seats = [seat for seat in self.subjects() if seat != self.turn.seat]
        opening = self.words("That may follow, but it's a big if.", "Maybe, if so.")
        return self.opening_with(opening, self.view_of(seats[0]) if seats else self.side())

    def who_said(self) -> list[Line]:
        """Say who has made claims about a seat, or else what a seat has claimed."""
        question, names = self.question, self.turn.names
        seat = next(iter(self.subjects()), question.asker)
        is_by_seat = question.has("(did|does|has) S")
        told = [
            f"{'I' if speaker == self.turn.seat else names[speaker]} {self._retold(speaker, claim)}"
            for speaker, claim in claims_made(self.talk)
            if (speaker == seat if is_by_seat else getattr(claim, "seat", -1) == seat != speaker)
        ]
        if told:
            return [line(f"{listed(told[-MOST_RETOLD:])}.")]
        whom = "that" if seat is None else self.name(seat)
        way = "from" if is_by_seat else "about"
        return self.say("I've heard no claim {way} {whom} so far.", way=way, whom=whom)

    def _retold(self, speaker: int, claim: Claim) -> str:
        if claim.type == "role":
            return f"claimed the role of {claim.role}"
        if claim.type == "team":
            return f"suggested {listed(map(self.name, claim.team))}"
        if claim.type == "side" and claim.seat == speaker:
            return f"claimed to be {self.evil if claim.evil else 'good'}"
        if claim.type == "side" or claim.type == "saw":
            verb = "reported" if claim.type == "saw" else "described"
            return f"{verb} {self.name(claim.seat)} as {self.evil if claim.evil else 'good'}"
        return f"called for a vote on {self.name(claim.seat)}"

    def retraction(self) -> list[Line]:
        own = [claim for seat, claim in claims_made(self.talk) if seat == self.question.asker]
        if any(claim.type in ("role", "saw") for claim in own):
            return self.say(
                "So you take your claim back, {you}? A changed story is hard to trust.",
                "First you claim it, and now you don't. I'll remember both, {you}.",
            )
        return self.say("Noted, {you}, though that doesn't tell me your side.")

    def night_request(self) -> list[Line]:
        return self.say(
            "That's up to whoever has the power, {you}. They've heard you.",
            "Whoever can do that has heard you, {you}, and shouldn't promise it aloud.",
        )

    def bluff_plan(self) -> list[Line]:
        return self.say("I'd rather play it straight, {you}. False stories only help the others.")

    def _view_or_side(self, seat: int) -> list[Line]:
        return self.side() if seat == self.turn.seat else self.view_of(seat)

    def accusation(self) -> list[Line]:
        if self.subjects() == [self.question.asker]:
            return self.confession()
        return self.defence() if self.turn.seat in self.subjects() else self._reaction(evil=True)

    def confession(self) -> list[Line]:
        return self.say("A confession, {you}? Joke or not, I'll remember it.")

    def misquoted(self, seat: int) -> list[Line]:
        """Return a correction, if it is asked why it holds a view of a seat that it does not."""
        question, leaning = self.question, self.leaning(seat)
        taken_as_evil = question.has("EVIL|suspect|accus\\w+|not trust|against")
        if (
            question.about
            and (taken_as_evil or question.has("GOOD|trust"))
            and leaning != taken_as_evil
        ):
            return self.opening_with("That's not my view.", self.view_of(seat))
        return []

    def vouching(self) -> list[Line]:
        if self.turn.seat in self.subjects():
            return self.say("Thanks, {you}. I won't let you down.", "You won't regret it, {you}.")
        return self._reaction(evil=False)

    def _reaction(self, *, evil: bool) -> list[Line]:
        """Agree or disagree with the asker's view of a seat, and give its own."""
        if not (seats := self.subjects()):
            return self.suspects()
        own = self.leaning(seats[0])
        openings = ("Could be.", "Maybe.")
        if own is not None:
            openings = ("I agree.", "Same here.") if own == evil else ("I disagree.", "Hm, no.")
        return self.opening_with(self.words(*openings), self.view_of(seats[0]))

    def plea(self) -> list[Line]:
        if (asker := self.question.asker) is None:
            return self.say("You're only watching, so you have nothing to fear from me.")
        opening = self.words("Anyone would say that.", "I hear you, but words are cheap.")
        if self.leaning(asker) is False:
            opening = self.words("I believe you.", "That fits.")
        return self.opening_with(opening, self.view_of(asker))

    def how_sure(self) -> list[Line]:
        seat = next(iter(self.subjects()), self.last_discussed())
        if seat is None or seat == self.turn.seat:
            return self.say("As sure as I can be in this game.", "I stand by it, {you}.")
        return [line(self.odds_of(seat))]

    def odds_of(self, seat: int) -> str:
        chance = self.chance_evil(seat)
        who = "you are" if seat == self.question.asker else f"{self.turn.names[seat]} is"
        if not 0.03 < chance < 0.97:
            return f"I'm all but certain that {who} {'' if chance > 0.5 else 'not '}{self.evil}."
        return self.words(
            "I make it about {chance}% that {who} {evil}.",
            "By my count, there's a {chance}% chance that {who} {evil}.",
            who=who,
            evil=self.evil,
            chance=rough_percent(chance),
        )

    @abstractmethod
    def chance_evil(self, seat: int) -> float:
        """Return the chance that it would admit to."""

    @abstractmethod
    def leaning(self, seat: int) -> bool | None:
        """Return whether `view_of` calls a seat evil, or None if it is unsure."""

    @abstractmethod
    def view_of(self, seat: int) -> list[Line]:
        """Say what it thinks of another seat, and why."""

    @abstractmethod
    def defence(self) -> list[Line]:
        """Answer an accusation."""

    @abstractmethod
    def side(self) -> list[Line]: ...

    @abstractmethod
    def suspects(self) -> list[Line]: ...
