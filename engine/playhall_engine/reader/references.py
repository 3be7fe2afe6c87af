"""Working out which seats each part of a line is about: by name, or as "I", "you" or "he"."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from playhall_engine.reader.clauses import DESCRIPTIONS, PEOPLE, Clause
from playhall_engine.reader.cues import Cue, cue_before, description_after
from playhall_engine.reader.moods import Mood, is_request, mood
from playhall_engine.reader.names import NameMatcher
from playhall_engine.reader.text import tokenise
from playhall_protocol.talk import Claim, RoleClaim, SawClaim, SideClaim, TeamClaim, VoteClaim

MOST_REFERENCES = 10  # any more in one line are left unread
_BEFORE_A_CALL = frozenset({"HELLO", "so", "and", "but", "yes", "no", "wait", "then"})
_BEFORE_AN_OBJECT = frozenset(
    {"with", "about", "for", "to", "on", "of", "BE", "at", "against", "than", "like", "from"}
)
_LINES_SEARCHED, _CHARACTERS_SEARCHED = 3, 100  # for the name that "he" stands for


class Line(NamedTuple):
    """An earlier line, with the claims that were sent or heard in it."""

    seat: int
    text: str
    claims: Sequence[Claim] = ()


class Referent(NamedTuple):
    seats: tuple[int, ...]
    source: str  # how they were found, by which the model judges how sure that is


class Reference(NamedTuple):
    """One place where a line speaks of some seats."""

    seats: tuple[int, ...]
    source: str
    clause: int
    place: int  # in the clause; -1 if the seat is left unsaid, as in "seems sus"
    before: Cue
    after: Cue
    mood: Mood

    @property
    def sign(self) -> int:
        """1 if the cues speak for the seats, -1 if against them, and otherwise 0."""
        return self.after.sign or self.before.sign


class Context:
    """The lines before this one, from its speaker's side."""

    def __init__(self, speaker: int, recent: Sequence[Line], names: NameMatcher) -> None:
        self.speaker = speaker
        self.recent = recent
        self._names = names

    @property
    def claimed_roles(self) -> list[str]:
        """The roles that the speaker has lately claimed."""
        own = [claim for line in self.recent if line.seat == self.speaker for claim in line.claims]
        return [claim.role for claim in own if isinstance(claim, RoleClaim)]

    @cached_property
    def accuser(self) -> int | None:
        """The seat that has just spoken against the speaker, if any."""
        for line in reversed(self.recent[-4:]):
            if line.seat != self.speaker and self.speaker in map(accused_by, line.claims):
                return line.seat
        return None

    @cached_property
    def topic(self) -> Referent | None:
        """The one other seat that was last spoken of."""
        for age, (line, named) in enumerate(self._latest):
            claimed = [c.seat for c in line.claims if not isinstance(c, RoleClaim | TeamClaim)]
            others = [seat for seat in claimed if seat not in (self.speaker, line.seat)]
            others = others or [seat for seat in named if seat != self.speaker]
            if not others and line.seat != self.speaker and line.claims:
                return Referent((line.seat,), "claimant")  # "I'm the seer." "He's lying."
            if others:
                whose = "own" if line.seat == self.speaker else "other"
                how = "accused" if others[-1] in map(accused_by, line.claims) else "named"
                many = "-many" if len(set(others)) > 1 else ""
                return Referent((others[-1],), f"{whose}-{how}{many}{'-old' if age else ''}")
        return None

    @cached_property
    def partner(self) -> Referent | None:
        """The seat that the speaker seems to be talking to."""
        for age, (line, named) in enumerate(self._latest):
            if line.seat != self.speaker and self.speaker in named:
                return Referent((line.seat,), "answering-old" if age else "answering")
            asked = [claim.seat for claim in line.claims if claim.type == "ask"]
            if line.seat == self.speaker and asked:
                return Referent((asked[-1],), "asked")
            if line.seat == self.speaker and len(named) == 1 and not age:
                return Referent((named[0],), "own-named")
        others = [line.seat for line in self.recent[-_LINES_SEARCHED:] if line.seat != self.speaker]
        if not others:
            return None
        just_spoke = self.recent[-1].seat != self.speaker
        return Referent((others[-1],), "last-speaker" if just_spoke else "earlier-speaker")

    @cached_property
    def _latest(self) -> list[tuple[Line, list[int]]]:
        """The last few lines, newest first, each with the seats named near its end."""
        latest = []
        for line in reversed(self.recent[-_LINES_SEARCHED:]):
            tokens = tokenise(line.text[-_CHARACTERS_SEARCHED:])[-_CHARACTERS_SEARCHED // 4 :]
            named = dict.fromkeys(mention.seat for mention in self._names.find(tokens))
            latest.append((line, list(named)))
        return latest


def accused_by(claim: Claim) -> int | None:
    """Return the seat that a claim is against, if any."""
    if isinstance(claim, VoteClaim) or (isinstance(claim, SideClaim | SawClaim) and claim.evil):
        return claim.seat
    return None


def find_references(clauses: Sequence[Clause], context: Context) -> list[Reference]:
    """Return the places where a line may say something of a seat, in order."""
    found: list[Reference] = []
    named: tuple[int, ...] = ()  # the last seats named, other than the speaker's
    for number, clause in enumerate(clauses):
        called = called_at(clause)
        for place, word in enumerate(clause.words):
            if word.tag not in PEOPLE:
                continue
            before, after = cue_before(clause, place), description_after(clause, place)
            is_called = place == called and context.speaker not in word.seats
            if is_called:
                before = Cue()
            if word.tag == "HE":
                referent = _third_person(word.text, named, context)
            elif word.tag == "YOU":
                referent = _second_person(clauses, number, context)
            elif word.seats == (context.speaker,):
                is_telling = before.tag or after.tag or _may_describe_self(clause, place)
                referent = Referent(word.seats, "self") if is_telling else None
            else:
                referent = Referent(word.seats, "call" if is_called else "name")
                # "Bo sided with Cy, so he's evil" is of Bo.
                if not (named and place and clause.tags[place - 1] in _BEFORE_AN_OBJECT - {"BE"}):
                    named = tuple(seat for seat in word.seats if seat != context.speaker)
            if referent:
                how = mood(clauses, number, place, after if after.sign else before)
                found.append(Reference(*referent, number, place, before, after, how))
            if len(found) == MOST_REFERENCES:
                return found
        if _leaves_seat_unsaid(clause):
            referent = Referent(named, "line") if named else context.topic
            if referent and len(found) < MOST_REFERENCES - 1:
                after = description_after(clause, -1)
                how = mood(clauses, number, len(clause.tags), after)
                found.append(Reference(*referent, number, -1, Cue(), after, how))
    return found


def _third_person(pronoun: str, named: tuple[int, ...], context: Context) -> Referent | None:
    if not named:
        return context.topic
    if len(named) == 1 or pronoun in ("they", "them"):
        return Referent(named, "line")
    return None


def _second_person(clauses: Sequence[Clause], number: int, context: Context) -> Referent | None:
    """Return who "you" is: a seat called by name in the line, or else the speaker's partner."""
    for other in (number, number - 1, number + 1, number - 2, 0):
        if 0 <= other < len(clauses) and (place := called_at(clauses[other])) is not None:
            seats = clauses[other].words[place].seats
            if context.speaker not in seats:
                return Referent(seats, "called")
    return context.partner


def called_at(clause: Clause) -> int | None:
    """Return the place of a name that a clause calls to, as in "Bo, ..." or "are you sure Bo"."""
    tags = clause.tags
    if "NAME" not in tags:
        return None
    first, last = tags.index("NAME"), len(tags) - 1
    if first <= 2 and _BEFORE_A_CALL.issuperset(tags[:first]):
        rest = tags[first + 1 : first + 4]
        if not rest or rest[0] in ("WH", "I", "please", "EXPLAIN", "let") or "YOU" in rest:
            return first
        if clause.question and (rest[0] in ("BE", "can", "do", "should") and len(rest) > 1):
            return first if rest[1] in (*PEOPLE, "we", "it", "that", "this") else None
    if tags[last] != "NAME" or not last:
        return None
    # "Who do you suspect Bo" has its object already, and "why do you suspect Bo" has not.
    has_object = clause.words[0].text in ("who", "whom") and "YOU" in tags and first == last
    is_object = tags[last - 1] in _BEFORE_AN_OBJECT or cue_before(clause, last).tag
    if (has_object and tags[last - 1] != "BE") or (tags[0] == "WH" and tags[last - 1] == "EVIL"):
        return last
    return last if not is_object and ({"YOU", "your"} & {*tags} or is_request(clause)) else None


def _may_describe_self(clause: Clause, place: int) -> bool:
    near = clause.tags[max(0, place - 4) : place + 7]
    denies = near[-1] == "NOT" or clause.tags[place - 1 : place] == ["NOT"]  # "I'm not", "not me"
    return denies or not DESCRIPTIONS.isdisjoint(near)


def _leaves_seat_unsaid(clause: Clause) -> bool:
    tags = set(clause.tags)
    return bool(tags & {"EVIL", "GOOD", "ALLY"}) and not tags & (PEOPLE - {"ME"})
