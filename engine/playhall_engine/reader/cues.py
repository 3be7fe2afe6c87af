"""What the words around a seat say of it, and whether the speaker stands behind them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from playhall_engine.reader.clauses import DESCRIPTIONS, PEOPLE, Clause

Mood = Literal["plain", "hedged", "unsure", "question", "supposed", "depends", "reported"]

_VERBS = frozenset({"TRUST", "BELIEVE", "SUSPECT", "VOTE", "PICK", "SEND", "CHECK", "CLEARED"})
# What may stand between a seat and its description: "Bo does not seem like one of the wolves".
_LINKS = frozenset(
    {"BE", "WAS", "SEEM", "NOT", "no", "MAY", "like", "to", "so", "all", "more", "on", "one", "of"}
    | {"do", "does", "can", "should", "would", "will", "must", "other", "second", "last", "our"}
    | {"in", "with", "part", "another", "next", "way", "such", "as", "your", "here", "equally"}
    | {"CONDUCT", "two", "who"}
)
_LINKS_BEFORE = frozenset(
    {"BE", "MAY", "either", "one", "of", "among", "between", "that", "for", "to", "on"}
)
_NOUNS = frozenset({"guy", "ALL", "person", "player", "players", "one", "ones", "side", "team"})
_ASKING = frozenset({"WH", "BE", "WAS", "do", "does", "did", "can", "would", "will", "should"})
_LEADS = frozenset({"and", "so", "but", "or", "then", "HELLO", "yes", "no", "wait", "please"})
_OTHERS = frozenset({"NAME", "HE", "YOU", "ALL", "WH"})
_DENIAL_REACHES_OVER = frozenset(  # "I don't think that we can trust Bo"
    {"THINK", "BELIEVE", "that", "I", "we", "YOU", "it", "BE", "can", "should", "would", "will"}
    | {"to", "going", "want", "longer", "have", "any", "much", "say", "either", "us"}
)
_FOR = frozenset({"GOOD", "ALLY", "FINE", "TRUST", "BELIEVE", "CLEARED"})
_AGAINST = frozenset({"EVIL", "ODD", "IT", "SUSPECT", "VOTE", "PICK", "OUT"})
_VIEWS = frozenset({"CLEARED", "THINK", "BELIEVE", "say", "CHECK", "TRUST", "SUSPECT", "VOTE"})
_REACH = 8  # words on either side of a seat


class Cue(NamedTuple):
    """A telling word beside a seat."""

    tag: str = ""  # "" if there is none, and IT for "it's Bo"
    negated: bool = False
    place: int = 0  # in the clause

    def __str__(self) -> str:
        return f"not-{self.tag}" if self.negated else self.tag

    @property
    def sign(self) -> int:
        """1 if it speaks for the seat, -1 if against it, and otherwise 0."""
        sign = (self.tag in _FOR) - (self.tag in _AGAINST)
        return -sign if self.negated else sign


def description_after(clause: Clause, place: int) -> Cue:
    """Return what the seat at this place is said to be, as in "Bo is not evil"."""
    tags = clause.tags
    negated = _is_denied(clause, place)
    for index in range(place + 1, min(len(tags), place + _REACH)):
        tag = tags[index]
        if tag in DESCRIPTIONS or tag in ("OUT", "GOES", "CLEARED"):
            return Cue(tag, negated, index)
        if tags[place + 1 :] == ["it", "BE"]:
            return Cue("PICK", negated, index)  # "Bo it is"
        if tag == "it" and index == len(tags) - 1 and tags[index - 1] in ("BE", "NOT"):
            return Cue("IT", negated, index)
        if tag not in _LINKS:
            break
        negated ^= tag in ("NOT", "no")
    return Cue()


def cue_before(clause: Clause, place: int) -> Cue:
    """Return what is done to the seat at this place, or said of it first: "The wolf is Bo"."""
    tags = clause.tags
    negated = linked = False
    for index in range(place - 1, max(-1, place - _REACH), -1):
        tag = tags[index]
        if tag in _VERBS and not linked:
            is_subject = tags[place + 1 : place + 2] in (["BE"], ["SEEM"], ["WAS"], ["MAY"])
            if (is_subject or "that" in tags[index:place]) and tag in ("BELIEVE", "SUSPECT"):
                break
            return Cue(tag, negated ^ _is_denied(clause, index), index)
        if tag == "RESULT" and index and tags[index - 1] in DESCRIPTIONS:
            return Cue(tags[index - 1], _is_denied(clause, index - 1), index - 1)
        if linked and (tag in DESCRIPTIONS or tag == "it"):
            return Cue("IT" if tag == "it" else tag, negated ^ _is_denied(clause, index), index)
        if tag not in _LINKS_BEFORE and tag not in ("NOT", "can") and tag not in _NOUNS:
            break
        negated ^= tag == "NOT"
        linked |= tag == "BE"
    return Cue()


def _is_denied(clause: Clause, place: int) -> bool:
    """Return whether the words that lead up to a place deny it: "I don't think that ..."."""
    words, tags, denied = clause.words, clause.tags, False
    for index in range(place - 1, max(-1, place - _REACH), -1):
        tag = tags[index]
        doubts = words[index].text == "doubt" and tags[place + 1 : place + 2] in (["BE"], ["WAS"])
        lacks = tag == "no" and (tags[index + 1] == "longer" or tags[index - 1] == "have")
        if doubts or lacks or tag in ("NOT", "DOUBTFUL"):
            denied = not denied
        elif tag not in _DENIAL_REACHES_OVER:
            break
    return denied


def is_question(clause: Clause) -> bool:
    """Return whether a clause asks something, with or without a question mark."""
    if clause.question:
        return True
    tags = [tag for tag in clause.tags[:5] if tag not in _LEADS]
    if tags[:1] == ["NAME"] and (tags[1:2] == ["WH"] or "YOU" in tags[2:4]):
        tags = tags[1:]
    if tags == ["WH"]:
        return True
    if len(tags) < 2 or tags[0] not in _ASKING:
        return False
    if tags[0] == "WH":
        return tags[1] not in ("I", "we") and clause.words[0].text != "which"
    return tags[1] in PEOPLE or (tags[1] in ("it", "that") and "YOU" in tags)


def is_request(clause: Clause) -> bool:
    """Return whether a clause tells somebody to speak, or to do something."""
    tags = [tag for tag in clause.tags[:5] if tag not in _LEADS - {"please"} and tag != "NAME"]
    return tags[:1] in (["EXPLAIN"], ["please"])


def mood(clauses: Sequence[Clause], number: int, place: int) -> Mood:
    """Return how the words at a place in one of these clauses are meant."""
    clause = clauses[number]
    before = clause.tags[:place]
    earlier = clauses[number - 1] if number else None
    if earlier and earlier.sentence != clause.sentence:
        earlier = None
    if clause.quoted or _reports(clause, place) or (earlier and _introduces_speech(earlier.tags)):
        return "reported"
    if "UNSURE" in before:
        return "unsure"
    if "IF" in before:
        return "supposed"
    if is_question(clause):
        return "question"
    if earlier and earlier.tags[0] == "IF" and clause.tags[0] not in ("but", "because", "so"):
        return "depends"
    later = clauses[number + 1] if number + 1 < len(clauses) else None
    if later and later.sentence == clause.sentence and later.tags[0] == "IF":
        return "depends"
    return "hedged" if "MAY" in clause.tags[max(0, place - _REACH) : place + 3] else "plain"


def _reports(clause: Clause, place: int) -> bool:
    """Return whether the words before a place give it as another's view, or another's deed."""
    tags = clause.tags
    for index in range(place - 1, max(-1, place - 1 - _REACH), -1):
        if tags[index] == "SAID":
            return tags[index - 1 : index] != ["CHECK"]  # "The Lady says" is the speaker's own
        if tags[index] in _VIEWS:
            lead = [tag for tag in tags[max(0, index - 4) : index] if tag not in _LINKS | {"wants"}]
            subject = lead[-1] if lead else ""
            is_advice = subject in ("YOU", "ALL") and tags[index] in ("TRUST", "BELIEVE", "VOTE")
            is_order = tags[index] == "VOTE" and index == 1  # "Cy vote Bo"
            is_known = subject == "YOU" and clause.words[index].text == "know"
            if is_known or (subject == "I" and tags[index] != "VOTE"):
                return False
            if subject in _OTHERS and not is_advice and not is_order:
                return True
    return False


def _introduces_speech(tags: Sequence[str]) -> bool:
    return "SAID" in (tags[0], tags[-1]) and tags[0] not in ("as", "like", "that", "I")
