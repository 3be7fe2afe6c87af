"""The claim board: what each seat stands by, and where its story has changed."""

from collections.abc import Hashable, Iterable
from typing import Any

from playhall_engine.narrator import Narrator
from playhall_protocol.talk import BoardClaim, RecordedClaim, SawClaim, SideClaim

_TYPES = ("role", "saw", "side", "team", "vote")  # in the board's order; an ask asserts nothing
_PROPOSALS = ("team", "vote")  # a new one replaces the last, and is no change of story


def board_history(claims: Iterable[RecordedClaim], narrator: Narrator[Any]) -> list[BoardClaim]:
    """Return all that was ever on the board, by seat and type. `claims` are oldest first.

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
        if claim.type not in _TYPES or (last is not None and made[last].claim == claim):
            continue
        if last is not None:
            (dropped_at if claim.type in _PROPOSALS else changed_at)[last] = said.at
        if (topic, claim) in shown:
            dropped_at.setdefault(shown[topic, claim], said.at)
        standing[topic] = shown[topic, claim] = len(made)
        made.append(said)
    history = [
        BoardClaim(
            **dict(said),
            text=narrator.claim(said.claim),
            changed_at=changed_at.get(place),
            dropped_at=dropped_at.get(place),
        )
        for place, said in enumerate(made)
    ]
    return sorted(history, key=lambda one: (one.seat, _TYPES.index(one.claim.type)))


def claim_board(claims: Iterable[RecordedClaim], narrator: Narrator[Any]) -> list[BoardClaim]:
    """Return the board as it stands after these claims."""
    return [one for one in board_history(claims, narrator) if one.dropped_at is None]


def _topic(said: RecordedClaim) -> Hashable:
    """Return what two claims share if they cannot both stand. A whisper undoes nothing public."""
    about = said.claim.seat if isinstance(said.claim, SideClaim | SawClaim) else None
    return said.seat, said.to, said.claim.type, about
