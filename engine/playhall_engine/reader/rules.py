"""The claims that are read by rule: roles, reports of a power, teams, and agreement."""

import re
from collections.abc import Sequence

from playhall_engine.reader.clauses import DESCRIPTIONS, Clause
from playhall_engine.reader.cues import Cue, description_after
from playhall_engine.reader.moods import is_question, is_request
from playhall_engine.reader.references import Line, Reference
from playhall_protocol.talk import Claim, RoleClaim, SawClaim, SideClaim, TeamClaim, VoteClaim

# A clause's words, with "_" for a role, that claim it with no "I am".
_ROLE_PHRASE = re.compile(
    r"((and|so|but|yes|hi|hey|guys) )?"
    r"(_ here( \w+)?|as _ i( .*)?|my role is _|i (got|drew) _"
    r"|(i )?(am )?(hard )?(counter)?claim(ing)? _|_ claim)"
)
_ROLE_LINKS = frozenset({"BE", "your", "one", "of", "other", "so", "last"})
_OPINIONS = frozenset(  # which no power shows
    {"sus", "suspicious", "liar", "lying", "lied", "lies", "fake", "faking", "bluffing", "shady"}
    | {"sketchy", "fishy", "dodgy", "telling the truth", "honest", "trustworthy"}
)
_AFTER_A_CHECK = frozenset({"last", "tonight", "yesterday", "on", "night", "and", "n", "first"})
_AFTER_A_CHECK |= {"BE", "WAS", "as", *DESCRIPTIONS}
_AROUND_A_LIST = frozenset({"NAME", "I", "BE", "THINK", "MAY", "FINE", "so", "then", "yes"})
_MOODS_OF_A_PROPOSAL = ("plain", "hedged", "question")
_WISHES = frozenset({"I", "we", "us", "let", "should", "please", "say", "want", "would", "will"})
_NOT_WISHES = frozenset({"NAME", "HE", "did", "WAS"})
_AGREEMENT = re.compile(
    r"(yes )?(\+1|\^|(i )?(do )?agreed?( with (NAME|that|you|this))?|(i )?(can )?second(ed)?"
    r"( that)?|exactly|let (us )?do it|i think so|i am with NAME|NAME is right)"
)
_LIKEWISE = re.compile(r"(yes )?(me( to| 2)?|same( here)?|so am i|so do i|ditto)")


def in_earnest(clauses: Sequence[Clause]) -> list[Clause]:
    """Return the clauses after the last "just kidding". A laughing confession leaves none."""
    words = [word for clause in clauses for word in clause.words]
    if "I BE EVIL" in " ".join(word.tag for word in words) and "lol" in {w.text for w in words}:
        return []
    jokes = [number for number, clause in enumerate(clauses) if "JOKE" in clause.tags]
    if not jokes:
        return list(clauses)
    last, *rest = clauses[jokes[-1] :]
    start = len(last.tags) - last.tags[::-1].index("JOKE")
    if last.words[start - 1].text == "yes right":  # which mocks what follows
        return []
    remainder = last._replace(words=last.words[start:], tags=last.tags[start:])
    return [remainder, *rest] if remainder.words else rest


def disowned_role(clause: Clause, reference: Reference) -> str | None:
    """Return the role that a reference to the speaker denies: "I'm not the seer"."""
    if reference.source != "self" or reference.mood != "plain" or not reference.after.negated:
        return None
    return clause.words[reference.after.place].role


def claimed_role(clause: Clause, reference: Reference) -> str | None:
    """Return the role that a reference to the speaker claims: "I'm the seer", "The seer is me"."""
    if reference.source != "self" or reference.mood not in ("plain", "depends"):
        return None
    after, before = reference.after, reference.before
    if after.tag and not after.negated and clause.tags[reference.place] != "ME":
        links = set(clause.tags[reference.place + 1 : after.place])
        is_owner = clause.tags[after.place + 1 : after.place + 2] == ["'s"]
        if links <= _ROLE_LINKS and not is_owner:
            return clause.words[after.place].role
    if before.tag and not before.negated and reference.place == len(clause.tags) - 1:
        return clause.words[before.place].role
    return None


def role_in_phrase(clause: Clause) -> str | None:
    """Return the role that a clause such as "seer here" or "my role is seer" claims."""
    named = next((word for word in clause.words if word.role), None)
    if not named or clause.quoted or is_question(clause):
        return None
    shape = " ".join("_" if word is named else word.text for word in clause.words)
    return named.role if _ROLE_PHRASE.fullmatch(shape) else None


def reports_check(clause: Clause) -> bool:
    """Return whether a clause tells of the speaker's own look at somebody."""
    tags = clause.tags
    if "CHECK" not in tags or clause.quoted or is_question(clause):
        return False
    before = tags[: tags.index("CHECK")]
    seen = tags[len(before) + 1 :]
    if seen[:1] == ["NAME"] and not _AFTER_A_CHECK.issuperset(seen[1:2]):  # "I saw Bo typing"
        return False
    if "NOT" in seen[:2] and "NAME" not in tags:  # "The Lady can't show that"
        return False
    return not {"NAME", "HE", "YOU", "IF", "NOT", "SAID", "will", "should", "MAY"} & set(before)


def check_result(clauses: Sequence[Clause], reference: Reference) -> bool | None:
    """Return whether the seat is reported evil, where a reference may give what a power showed."""
    if reference.source not in ("name", "call", "line") or reference.mood != "plain":
        return None
    clause = clauses[reference.clause]
    guesses = [word for word in clause.words if word.tag in ("THINK", "BELIEVE", "SEEM")]
    if any(not word.text.startswith(("came", "know")) for word in guesses):
        return None
    if reference.before.tag == "CLEARED":
        return None if reference.before.negated else False
    if reference.after.tag:
        return _verdict(clause, reference.after)
    if reference.before.tag in ("EVIL", "GOOD"):
        return _verdict(clause, reference.before)
    rest = clause.tags[reference.place + 1 :]
    if reference.before.tag != "CHECK" or (rest and rest[0] not in _AFTER_A_CHECK):
        return None
    # "I checked Bo last night, and he's clean": the next description, before any other name.
    start = reference.place + 1
    for later in clauses[reference.clause : reference.clause + 3]:
        for place in range(start - 1, len(later.tags)):
            if place >= start and later.tags[place] in ("NAME", "I", "MAY", "IF"):
                return None
            if (cue := description_after(later, place)).tag:
                return None if is_question(later) else _verdict(later, cue)
        start = 0
    return None


def _verdict(clause: Clause, cue: Cue) -> bool | None:
    is_opinion = clause.words[cue.place].text in _OPINIONS
    if cue.tag in ("EVIL", "GOOD") and not is_opinion:
        return (cue.tag == "EVIL") != cue.negated
    return False if cue.tag in ("ALLY", "CLEARED", "FINE") and not cue.negated else None


def is_order_to_vote(clause: Clause, reference: Reference) -> bool:
    """Return whether a clause tells a seat whom to vote for, as in "Cy vote Bo?"."""
    lead = clause.tags[: reference.place]
    is_plain = clause.words[reference.before.place].text == "vote" and reference.source == "name"
    return is_plain and lead == ["NAME", "VOTE"]


def is_asked(clauses: Sequence[Clause], reference: Reference) -> bool:
    """Return whether a reference calls to seats by name, with a question or a request."""
    clause = clauses[reference.clause]
    if reference.source != "call" or clause.words[reference.place].text == "EITHER":
        return False
    stands_apart = reference.place == len(clause.tags) - 1 and len(clause.tags) <= 2
    beside = clauses[max(0, reference.clause - 1) :][:3] if stands_apart else [clause]
    # In "You first, Bo. Any ideas?" the call carries over to the next sentence.
    carries = "YOU" in beside[0].tags and beside[0].sentence == clause.sentence
    return any(
        (is_question(other) or is_request(other)) and not other.quoted
        for other in beside
        if (carries or other.sentence == clause.sentence)
        and set(other.tags) - {"NAME", "so", "and", "or"}
    )


def proposed_team(clause: Clause, reference: Reference, speaker: int) -> TeamClaim | None:
    """Return the team that a reference asks for: "Send me and Bo"."""
    before, after, place = reference.before, reference.after, reference.place
    wanted = clause.tags[place - 1 : place + 2] in (["want", "NAME", "on"], ["want", "NAME", "in"])
    # "Thinking me, Bo and Cy", "Me + Bo ok?"
    listed = clause.words[place].text == "NAMES" and _AROUND_A_LIST.issuperset(clause.tags)
    is_offered = listed and speaker in reference.seats and (clause.question or not after.tag)
    if not (
        wanted or is_offered or after.tag == "GOES" or (before.tag == "SEND" and not after.tag)
    ):
        return None
    if reference.source not in ("name", "self") or reference.mood not in _MOODS_OF_A_PROPOSAL:
        return None
    lead = clause.tags[:place]
    if before.negated or after.negated or "NOT" in lead:
        return None
    is_wish = _WISHES & {*lead[-3:]} or (lead == ["NAME", "SEND"])  # "Bo take me"
    if "WH" in lead or (_NOT_WISHES & {*lead[-4:]} and not is_wish):
        return None
    is_owner = clause.tags[reference.place + 1 : reference.place + 2] == ["'s"]
    if is_owner or clause.words[reference.place].text == "EITHER":
        return None
    return TeamClaim(team=tuple(sorted(reference.seats)))


def echoed(clauses: Sequence[Clause], speaker: int, recent: Sequence[Line]) -> list[Claim]:
    """Return the claims that a line such as "+1" or "me too" takes over from another seat's."""
    words = [word for clause in clauses for word in clause.words]
    if not words or len(words) > 6 or clauses[-1].question:
        return []
    said = " ".join(word.text for word in words)
    likewise = _LIKEWISE.fullmatch(said)
    if not likewise and not _AGREEMENT.fullmatch(said):
        return []
    named = [word.seats[0] for word in words if word.tag == "NAME"]
    lines = [line for line in recent if line.seat in named] if named else recent
    if not lines or lines[-1].seat == speaker:
        return []
    line = lines[-1]
    claims: list[Claim] = []
    for claim in line.claims:
        match claim:
            case RoleClaim() if likewise:
                claims.append(claim)
            case SideClaim(seat=line.seat) if likewise:
                claims.append(SideClaim(seat=speaker, evil=claim.evil))
            case SideClaim() | SawClaim() if claim.seat not in (speaker, line.seat):
                claims.append(SideClaim(seat=claim.seat, evil=claim.evil))
            case VoteClaim() if claim.seat != speaker:
                claims.append(claim)
            case TeamClaim():
                claims.append(claim)
    return claims
