"""Reading claims from the talk, so that repeating or flooding gains a speaker nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from playhall_protocol.talk import AskClaim, Chat, Claim


class SeatClaim(NamedTuple):
    speaker: int
    claim: Claim


class Opinion(NamedTuple):
    speaker: int
    seat: int
    evil: bool
    share: float  # of the speaker's total weight, which is one


def claims_made(talk: Iterable[Chat]) -> tuple[SeatClaim, ...]:
    """Return each distinct public claim, in the order last made, leaving out asks."""
    made: dict[SeatClaim, None] = {}
    for line in talk:
        if line.seat is None or line.to is not None:
            continue
        for claim in line.claims:
            if claim.type != "ask":
                said = SeatClaim(line.seat, claim)
                made.pop(said, None)
                made[said] = None
    return tuple(made)


def opinions(claims: Iterable[SeatClaim]) -> list[Opinion]:
    """Return each speaker's latest opinion of each seat, from `side`, `vote` and `team` claims.

    A speaker's shares sum to one, so accusing everybody weighs no more than one accusation.
    """
    stances: dict[int, dict[int, bool]] = defaultdict(dict)
    for speaker, claim in claims:
        match claim.type:
            case "side":
                stances[speaker][claim.seat] = claim.evil
            case "vote":
                stances[speaker][claim.seat] = True
            case "team":
                stances[speaker].update(dict.fromkeys(claim.team, False))
        stances[speaker].pop(speaker, None)  # everybody says that they are good
    return [
        Opinion(speaker, seat, evil, 1 / len(stance))
        for speaker, stance in stances.items()
        for seat, evil in stance.items()
    ]


def open_ask(talk: Sequence[Chat], seat: int) -> Chat | None:
    """Return the latest line that asks `seat` a question, unless it has spoken since."""
    for line in reversed(talk):
        if line.seat == seat:
            return None
        if AskClaim(seat=seat) in line.claims:
            return line
    return None
