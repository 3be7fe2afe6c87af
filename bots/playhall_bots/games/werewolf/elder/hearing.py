"""Taking typed talk as it was probably meant, since what is read in a line may be wrong."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from playhall_protocol.talk import Chat, Claim, RoleClaim, SawClaim

SEER = RoleClaim(role="seer")


def as_meant(lines: Sequence[Chat], dawns: Sequence[int]) -> list[Chat]:
    """Return the lines with their heard sightings put right. `dawns` has the moves made by each.

    A sent sighting too many proves a lie, but a heard one is likelier misread, and is dropped. One
    can be corrected on the same day only, so that nobody rewrites a story once it is disproved.
    """
    seers: set[int | None] = set()
    told: dict[int | None, set[int]] = defaultdict(set)  # by speaker: the seats reported on
    latest: dict[tuple[int | None, int, int], int] = {}  # by speaker, day and seat: a line's place
    meant = list(lines)
    for place, line in enumerate(lines):
        if SEER in line.claims:
            seers.add(line.seat)
        if isinstance(line.claim, SawClaim):
            told[line.seat].add(line.claim.seat)
        if not line.heard:
            continue
        day, kept = bisect_right(dawns, line.at or 0), []
        for claim in _with_bare_sightings(line, seers):
            if isinstance(claim, SawClaim) and claim.seat != line.seat:
                if claim.seat not in told[line.seat] and len(told[line.seat]) >= day:
                    continue
                told[line.seat].add(claim.seat)
                earlier = latest.get((line.seat, day, claim.seat), place)
                opposite = SawClaim(seat=claim.seat, evil=not claim.evil)
                meant[earlier] = _hearing(
                    meant[earlier], [one for one in meant[earlier].heard if one != opposite]
                )
                latest[line.seat, day, claim.seat] = place
            kept.append(claim)
        meant[place] = _hearing(line, kept)
    return meant


def _with_bare_sightings(line: Chat, seers: set[int | None]) -> Iterator[Claim]:
    """Take "I'm the seer, Bo is clean" for a sighting, unless Bo is a rival seer."""
    is_bare = SEER in line.heard and not any(claim.type == "saw" for claim in line.heard)
    for claim in line.heard:
        if is_bare and claim.type == "side" and claim.seat not in seers:
            yield SawClaim(seat=claim.seat, evil=claim.evil)
        else:
            yield claim


def _hearing(line: Chat, claims: Sequence[Claim]) -> Chat:
    heard = tuple(claims)
    return line if heard == line.heard else line.model_copy(update={"heard": heard})
