"""What the words around a seat say of it."""

from typing import NamedTuple

from playhall_engine.reader.clauses import DESCRIPTIONS, Clause

_VERBS = frozenset({"TRUST", "BELIEVE", "SUSPECT", "VOTE", "PICK", "SEND", "CHECK", "CLEARED"})
# What may stand between a seat and its description: "Bo does not seem like one of the wolves".
LINKS = frozenset(
    {"BE", "WAS", "SEEM", "NOT", "no", "MAY", "like", "to", "so", "all", "more", "on", "one", "of"}
    | {"do", "does", "can", "should", "would", "will", "must", "other", "second", "last", "our"}
    | {"in", "with", "part", "another", "next", "way", "such", "as", "your", "here", "equally"}
    | {"CONDUCT", "two", "who"}
)
_LINKS_BEFORE = frozenset(
    {"BE", "MAY", "either", "one", "of", "among", "between", "that", "for", "to", "on"}
)
_NOUNS = frozenset({"guy", "ALL", "person", "player", "players", "one", "ones", "side", "team"})
_DENIAL_REACHES_OVER = frozenset(  # "I don't think that we can trust Bo"
    {"THINK", "BELIEVE", "that", "I", "we", "YOU", "it", "BE", "can", "should", "would", "will"}
    | {"to", "going", "want", "longer", "have", "any", "much", "say", "either", "us", "VOTE"}
    | {"leave", "keep", "reason", "see"}
)
_FOR = frozenset({"GOOD", "ALLY", "FINE", "TRUST", "BELIEVE", "CLEARED"})
_AGAINST = frozenset({"EVIL", "ODD", "IT", "SUSPECT", "VOTE", "PICK", "OUT"})
REACH = 8  # words on either side of a seat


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
    if place >= 0 and tags[place + 1 :] in (["it", "BE"], ["out"], ["off"]):  # "Bo it is"
        return Cue("OUT", negated, place + 1)
    for index in range(place + 1, min(len(tags), place + REACH)):
        tag = tags[index]
        if tag in DESCRIPTIONS or tag in ("OUT", "GOES", "CLEARED"):
            return Cue(tag, negated, index)
        if tag == "it" and index == len(tags) - 1 and tags[index - 1] in ("BE", "NOT"):
            return Cue("IT", negated, index)
        if tag not in LINKS:
            break
        negated ^= tag in ("NOT", "no")
    return Cue()


def cue_before(clause: Clause, place: int) -> Cue:
    """Return what is done to the seat at this place, or said of it first: "The wolf is Bo"."""
    tags = clause.tags
    negated = linked = False
    for index in range(place - 1, max(-1, place - REACH), -1):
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
    for index in range(place - 1, max(-1, place - REACH), -1):
        tag = tags[index]
        doubts = words[index].text == "doubt" and tags[place + 1 : place + 2] in (["BE"], ["WAS"])
        lacks = tag == "no" and (tags[index + 1] == "longer" or "have" in tags[:index][-1:])
        if doubts or lacks or tag in ("NOT", "DOUBTFUL", "STOP"):
            denied = not denied
        elif tag not in _DENIAL_REACHES_OVER:
            break
    return denied
