"""Whether the speaker stands behind a clause, or only asks, supposes or reports it."""

from collections.abc import Sequence
from typing import Literal

from playhall_engine.reader.clauses import PEOPLE, Clause
from playhall_engine.reader.cues import LINKS, REACH, Cue

Mood = Literal["plain", "hedged", "unsure", "question", "supposed", "depends", "reported"]

_ASKING = frozenset({"WH", "BE", "WAS", "do", "does", "did", "can", "would", "will", "should"})
_LEADS = frozenset({"and", "so", "but", "or", "then", "HELLO", "yes", "no", "wait", "please"})
_WILLING = frozenset(
    {"want", "going", "have", "need", "got", "like", "time", "down", "ready", "happy", "BE"}
    | {"reason", "willing", "decided", "choose", "try", "trying", "VOTE"}
)
_OTHERS = frozenset({"NAME", "HE", "YOU", "ALL", "WH", "STOP"})
_VIEWS = frozenset({"CLEARED", "THINK", "BELIEVE", "say", "CHECK", "TRUST", "SUSPECT", "VOTE"})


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


def mood(clauses: Sequence[Clause], number: int, place: int, cue: Cue) -> Mood:
    """Return how a cue is meant, for the seat at a place in one of these clauses."""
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
    if _may_be_reversed(before, cue):
        return "unsure"
    if earlier and earlier.tags[0] == "IF" and clause.tags[0] not in ("but", "because", "so"):
        return "depends"
    later = clauses[number + 1] if number + 1 < len(clauses) else None
    if later and later.sentence == clause.sentence and later.tags[0] == "IF":
        return "depends"
    return "hedged" if "MAY" in clause.tags[max(0, place - REACH) : place + 3] else "plain"


def _may_be_reversed(before: Sequence[str], cue: Cue) -> bool:
    """Return whether unknown words may undo a cue: "Hard to trust Bo", "I'd not call Bo good"."""
    if not cue.sign or cue.negated:
        return False
    lead = before[: cue.place]
    if lead[-1:] == ["to"] and cue.place < len(before) and not _WILLING.intersection(lead[-2:]):
        return True
    return "NOT" in lead[-3:]


def _reports(clause: Clause, place: int) -> bool:
    """Return whether the words before a place give it as another's view, or another's deed."""
    tags = clause.tags
    for index in range(place - 1, max(-1, place - 1 - REACH), -1):
        if tags[index] == "SAID":
            return tags[index - 1 : index] != ["CHECK"]  # "The Lady says" is the speaker's own
        if tags[index] in _VIEWS:
            lead = [tag for tag in tags[max(0, index - 4) : index] if tag not in LINKS | {"wants"}]
            subject = lead[-1] if lead else ""
            is_advice = subject in ("YOU", "ALL", "STOP") and tags[index] in (
                "TRUST",
                "BELIEVE",
                "VOTE",
            )
            is_order = tags[index] == "VOTE" and index == 1  # "Cy vote Bo"
            is_known = subject == "YOU" and clause.words[index].text == "know"
            if is_known or (subject == "I" and tags[index] != "VOTE"):
                return False
            if subject in _OTHERS and not is_advice and not is_order:
                return True
    return False


def _introduces_speech(tags: Sequence[str]) -> bool:
    return "SAID" in (tags[0], tags[-1]) and tags[0] not in ("as", "like", "that", "I")
