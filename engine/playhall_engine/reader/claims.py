"""Reading the claims in one typed line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playhall_engine.reader import rules
from playhall_engine.reader.clauses import Clause, parse
from playhall_engine.reader.features import features
from playhall_engine.reader.lexicon import lexicon
from playhall_engine.reader.model import SHIPPED_WEIGHTS, Weights, stance
from playhall_engine.reader.names import name_matcher
from playhall_engine.reader.references import Context, Line, Reference, accused_by, find_references
from playhall_engine.reader.vocabulary import Vocabulary
from playhall_protocol.talk import (
    AskClaim,
    Claim,
    ClaimType,
    RoleClaim,
    SawClaim,
    SideClaim,
    VoteClaim,
)

__all__ = ["RECENT_LINES", "Line", "read_claims"]

RECENT_LINES = 12  # the reader looks no further back
MOST_CLAIMS = 12  # in one line
THRESHOLD = 0.6  # the model's least chance for a claim


class Reading(NamedTuple):
    """A line after the rules have read it."""

    clauses: Sequence[Clause]
    context: Context
    claims: Sequence[Claim]
    unread: Sequence[Reference]  # left for the model


def read_claims(
    text: str,
    speaker: int,
    *,
    names: Sequence[str],
    roles: Sequence[str],
    claim_types: Sequence[ClaimType],
    vocabulary: Vocabulary,
    recent: Sequence[Line] = (),
    private: bool = False,
    weights: Weights = SHIPPED_WEIGHTS,
) -> tuple[Claim, ...]:
    """Return what a line plainly asserts, as claims that the game allows. Doubt yields none.

    `names` are by seat, and `roles` are those in play. `recent` holds earlier lines, oldest first,
    and only such as all this line's hearers heard. A `private` line is on a side's own channel.
    """
    if not claim_types:
        return ()
    reading = read_by_rule(text, speaker, names, roles, claim_types, vocabulary, recent)
    claims = list(reading.claims)
    alternatives: list[Claim] = []
    for reference in reading.unread:
        read = list(_read_by_model(reading, reference, "vote" in claim_types, private, weights))
        (alternatives if _is_one_of_several(reading.clauses, reference) else claims).extend(read)
    # "It's Bo or Cy" puts both under suspicion, unless the line goes on to choose.
    if not {*map(accused_by, claims)} & {*map(accused_by, alternatives)} - {None}:
        claims += alternatives
    allowed = [claim for claim in dict.fromkeys(claims) if claim.type in claim_types]
    return tuple(_consistent(allowed))[:MOST_CLAIMS]


def read_by_rule(
    text: str,
    speaker: int,
    names: Sequence[str],
    roles: Sequence[str],
    claim_types: Sequence[ClaimType],
    vocabulary: Vocabulary,
    recent: Sequence[Line],
) -> Reading:
    """Parse a line, and read what needs no model: agreement, roles, reports and teams."""
    matcher = name_matcher(tuple(names))
    clauses = parse(text, speaker, matcher, lexicon(vocabulary, tuple(roles), tuple(claim_types)))
    context = Context(speaker, recent[-RECENT_LINES:], matcher)
    if echoed := rules.echoed(clauses, speaker, context.recent):
        return Reading(clauses, context, echoed, [])

    clauses = rules.in_earnest(clauses)
    references = find_references(clauses, context)
    claimed = {ref: rules.claimed_role(clauses[ref.clause], ref) for ref in references}
    named = [role for role in (*claimed.values(), *map(rules.role_in_phrase, clauses)) if role]
    if not named and vocabulary.plain_role in roles:
        named = _role_after_denial(clauses, references, context, vocabulary)
    claims: list[Claim] = [RoleClaim(role=role) for role in named]
    has_seen = "saw" in claim_types and (
        any(role in vocabulary.seeing_roles for role in named or context.claimed_roles[-1:])
        or any(map(rules.reports_check, clauses))
    )
    unread = []
    for reference in references:
        clause = clauses[reference.clause]
        others = [seat for seat in reference.seats if seat != speaker]
        if rules.is_asked(clauses, reference):
            claims += [AskClaim(seat=seat) for seat in others]
        if has_seen and (evil := rules.check_result(clauses, reference)) is not None:
            claims += [SawClaim(seat=seat, evil=evil) for seat in others]
        elif "team" in claim_types and (team := rules.proposed_team(clause, reference, speaker)):
            claims.append(team)
        elif rules.is_order_to_vote(clause, reference):
            claims += [VoteClaim(seat=seat) for seat in others]
        elif not claimed[reference]:
            unread.append(reference)
    return Reading(clauses, context, claims, unread)


def _role_after_denial(
    clauses: Sequence[Clause],
    references: Sequence[Reference],
    context: Context,
    vocabulary: Vocabulary,
) -> list[str]:
    """Return the plain role if the speaker disowns their claim, or denies a role for that one."""
    plain = vocabulary.plain_role
    for reference in references:
        denied = rules.disowned_role(clauses[reference.clause], reference)
        following = [clause.words[0].role for clause in clauses[reference.clause + 1 :][:1]]
        if plain and denied not in (None, plain):
            return [plain] if denied in context.claimed_roles[-1:] or plain in following else []
    return []


def _read_by_model(
    reading: Reading, reference: Reference, voting: bool, private: bool, weights: Weights
) -> Iterator[Claim]:
    chances = stance(
        features(reading.clauses, reference, reading.context, voting=voting, private=private),
        weights,
    )
    cues = {reference.before.tag, reference.after.tag}
    is_vote = voting and bool(cues & {"VOTE", "PICK", "OUT"} or (private and cues == {""}))
    # The model may find a stance where no cue does, but never the opposite of the cue's.
    is_own_view = reference.mood not in ("reported", "supposed", "unsure")
    against = is_own_view and reference.sign <= 0 and chances.against > THRESHOLD
    favours = is_own_view and reference.sign >= 0 and chances.favours > THRESHOLD
    for seat in reference.seats:
        is_own = seat == reading.context.speaker
        if against and not favours:
            if not is_own or (reference.source == "self" and not is_vote):
                yield VoteClaim(seat=seat) if is_vote else SideClaim(seat=seat, evil=True)
        elif favours and not against:
            yield SideClaim(seat=seat, evil=False)
        if chances.asks > THRESHOLD and not is_own:
            yield AskClaim(seat=seat)


def _is_one_of_several(clauses: Sequence[Clause], reference: Reference) -> bool:
    clause, place = clauses[reference.clause], reference.place
    if len(reference.seats) < 2 or place < 0:
        return False
    lead = clause.tags[max(0, place - 1) : place]
    return clause.words[place].text == "EITHER" or lead in (["of"], ["between"], ["among"])


def _consistent(claims: Sequence[Claim]) -> Iterator[Claim]:
    """Leave out opinions that a report repeats, and claims that contradict each other."""
    seen = {claim.seat for claim in claims if isinstance(claim, SawClaim)}
    voted = {claim.seat for claim in claims if isinstance(claim, VoteClaim)}
    roles = sum(isinstance(claim, RoleClaim) for claim in claims)
    sides = {(c.type, c.seat, c.evil) for c in claims if isinstance(c, SideClaim | SawClaim)}
    for claim in claims:
        match claim:
            case RoleClaim() if roles > 1:
                continue
            case SideClaim() if claim.seat in seen or (claim.seat in voted and not claim.evil):
                continue
            case SideClaim() | SawClaim() if (claim.type, claim.seat, not claim.evil) in sides:
                continue
        yield claim
