"""The claim board: what each seat stands by, and where its story has changed."""

from collections.abc import Hashable, Iterable
from typing import Any

from playhall_engine.narrator import Narrator
from playhall_protocol.talk import BoardClaim, Claim, RecordedClaim, SawClaim, SideClaim

_TYPES = ("role", "saw", "side", "team", "vote")  # in the board's order; an ask asserts nothing
_PROPOSALS = ("team", "vote")  # a new one replaces the last, and is no change of story


def claim_board(
    claims: Iterable[RecordedClaim], narrator: Narrator[Any], *, dropped_too: bool = False
) -> list[BoardClaim]:
    """Return the board after these claims, by seat and type. A replay needs the `dropped_too`.

    A claim that its maker contradicts stays, marked as changed, until it is made again.
    """
    made: list[RecordedClaim] = []
    standing: dict[Hashable, int] = {}  # places in `made`, by topic
    shown: dict[Hashable, int] = {}  # the same, by topic and claim
    changed_at: dict[int, int] = {}
    dropped_at: dict[int, int] = {}
    for said in claims:
        topic, claim = _topic(said), said.claim
        last = standing.get(topic)
        repeated = last is not None and made[last].claim == claim
        if claim.type not in _TYPES or (repeated and claim.type not in _PROPOSALS):
            continue
        if last is not None:
            (dropped_at if claim.type in _PROPOSALS else changed_at)[last] = said.at
        if (topic, claim) in shown:
            dropped_at.setdefault(shown[topic, claim], said.at)
        standing[topic] = shown[topic, claim] = len(made)
        made.append(said)
    board = [
        BoardClaim(
            **dict(said),
            text=in_own_voice(said.claim, said.seat, narrator),
            changed_at=changed_at.get(place),
            dropped_at=dropped_at.get(place),
        )
        for place, said in enumerate(made)
        if dropped_too or place not in dropped_at
    ]
    return sorted(board, key=lambda one: (one.seat, _TYPES.index(one.claim.type)))


def in_own_voice(claim: Claim, speaker: int, narrator: Narrator[Any]) -> str:
    """Return the game's sentence for a claim, with "I" or "me" in place of its speaker's name."""
    if isinstance(claim, SideClaim | SawClaim) and claim.seat == speaker:
        return f"I'm {'evil' if claim.evil else 'good'}."
    sentence = narrator.claim(claim)
    return sentence.replace(narrator.names[speaker], "me") if claim.type in _PROPOSALS else sentence


def _topic(said: RecordedClaim) -> Hashable:
    """Return what two claims share if they cannot both stand. A whisper undoes nothing public."""
    about = said.claim.seat if isinstance(said.claim, SideClaim | SawClaim) else None
    return said.seat, said.to, said.claim.type, about
