"""Reading the claims in one typed line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from playhall_engine.reader.names import seats_named
from playhall_engine.reader.text import normalise
from playhall_engine.reader.vocabulary import Vocabulary
from playhall_protocol.talk import AskClaim, Claim, ClaimType, RoleClaim, SideClaim, VoteClaim

RECENT_LINES = 12  # the reader looks no further back


class Line(NamedTuple):
    """An earlier line, with the claims that were sent or heard in it."""

    seat: int
    text: str
    claims: Sequence[Claim] = ()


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
) -> tuple[Claim, ...]:
    """Return what a line plainly asserts, as claims that the game allows. Doubt yields none.

    `names` are by seat, and `roles` are those in play. `recent` holds earlier lines, oldest first,
    and only such as all this line's hearers heard. A `private` line is on a side's own channel.
    """
    plain, named = normalise(text), seats_named(text, names)
    claims: list[Claim] = [
        RoleClaim(role=role)
        for role in dict.fromkeys(roles)
        if re.search(rf"\bi am (the |a )?{re.escape(role)}\b", plain)
    ]
    if len(named) == 1 and named != [speaker] and " not " not in plain:
        if plain.endswith("?"):
            claims.append(AskClaim(seat=named[0]))
        elif re.search(r"\b(vote|kill|eat)\b", plain):
            claims.append(VoteClaim(seat=named[0]))
        elif side := re.search(r"\b(?:(evil|sus)|good|trust)\b", plain):
            claims.append(SideClaim(seat=named[0], evil=bool(side[1])))
    return tuple(claim for claim in claims if claim.type in claim_types)
