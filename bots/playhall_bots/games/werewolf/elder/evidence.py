"""What the whole village has seen and heard. Nothing here is secret, so bots can share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playhall_bots.social.claims import Opinion, SeatClaim, claims_made, opinions
from playhall_games.werewolf.models import (
    Dawn,
    Role,
    Shown,
    WerewolfEvent,
    WerewolfRules,
    WerewolfTurn,
    death_in,
)
from playhall_protocol.talk import Chat

POWERS: tuple[Role, ...] = ("seer", "medium", "guard")

Sighting = tuple[int, bool]  # a seat, and whether it is a werewolf


class Facts(NamedTuple):
    """The public facts of a game: its roles, deaths, votes and shown roles."""

    cast: tuple[Role, ...]
    deaths: tuple[int | None, ...]  # by event, so those at even places are the nights'
    ballots: tuple[tuple[int | None, ...], ...]  # [day, voter]
    shown: tuple[tuple[int, Role], ...]

    @property
    def seats(self) -> int:
        return len(self.cast)

    @property
    def dawns(self) -> int:
        return (len(self.deaths) + 1) // 2

    @property
    def killed(self) -> list[int]:
        return [seat for seat in self.deaths[::2] if seat is not None]

    @property
    def voted_out(self) -> list[int]:
        return [seat for seat in self.deaths[1::2] if seat is not None]


class PowerClaim(NamedTuple):
    """A seat's claim to be a seer, medium or guard, with the sightings that it has reported."""

    claimant: int
    role: Role
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True)
class PublicEvidence:
    facts: Facts
    power_claims: dict[int, PowerClaim]  # by claimant
    today: tuple[SeatClaim, ...]  # the claims since the last event
    calls: dict[int, int]  # by speaker: whom it wants out today, or has today named a werewolf
    opinions: tuple[Opinion, ...]  # today's. Those of other days have become votes

    def claimants(self, role: Role) -> list[int]:
        return [claim.claimant for claim in self.power_claims.values() if claim.role == role]


def facts_of(
    rules: WerewolfRules, seats: int, events: Sequence[WerewolfEvent], shown: Sequence[Shown]
) -> Facts:
    return Facts(
        cast=tuple(rules.cast(seats)),
        deaths=tuple(map(death_in, events)),
        ballots=tuple(tuple(event.votes) for event in events if not isinstance(event, Dawn)),
        shown=tuple((one.seat, one.role) for one in shown),
    )


# The latest evidence, with the lines that it was made from. A table's bots all want the same one.
_latest: tuple[list[Chat], PublicEvidence] | None = None


def evidence_in(turn: WerewolfTurn, facts: Facts) -> PublicEvidence:
    global _latest
    latest, lines = _latest, [line for line in turn.talk if line.to is None]
    if latest is None or latest[1].facts != facts or latest[0] != lines:
        evidence = evidence_from(facts, claims_made(lines), claims_made(lines_since(turn)))
        latest = _latest = lines, evidence
    return latest[1]


def lines_since(turn: WerewolfTurn, phases_back: int = 0) -> list[Chat]:
    """Return the lines that this seat has heard in this phase and `phases_back` earlier ones."""
    moves, living = 0, turn.seats
    for event in turn.history[: max(0, len(turn.history) - phases_back)]:
        moves += living  # each living seat moves once in each phase
        living -= death_in(event) is not None
    return [line for line in turn.talk if (line.at or 0) >= moves]


def evidence_from(
    facts: Facts, claims: tuple[SeatClaim, ...], today: tuple[SeatClaim, ...]
) -> PublicEvidence:
    calls = {}
    for speaker, claim in today:
        if claim.type != "vote" and not (claim.type == "saw" and claim.evil):
            continue
        if claim.seat != speaker and claim.seat not in facts.deaths:
            calls[speaker] = claim.seat
    # A call for a vote is weighed when a bot votes, and must not count twice.
    stances = opinions(said for said in today if said.claim.type == "side")
    return PublicEvidence(facts, _power_claims(facts, claims), today, calls, tuple(stances))


def _power_claims(facts: Facts, claims: Sequence[SeatClaim]) -> dict[int, PowerClaim]:
    """Return each seat's latest claim to a power. Reporting a sighting counts as a claim."""
    roles: dict[int, Role | None] = {}
    sightings: dict[int, list[Sighting]] = {}
    for speaker, claim in claims:
        if claim.type == "role":
            roles[speaker] = next((role for role in POWERS if role == claim.role), None)
        elif claim.type == "saw" and claim.seat != speaker:
            sightings.setdefault(speaker, []).append((claim.seat, claim.evil))
    for speaker, seen in sightings.items():
        of_the_dead = all(seat in facts.voted_out for seat, _ in seen)
        roles.setdefault(speaker, "medium" if of_the_dead and "medium" in facts.cast else "seer")
    return {
        speaker: PowerClaim(
            speaker, role, () if role == "guard" else tuple(sightings.get(speaker, ()))
        )
        for speaker, role in roles.items()
        if role is not None
    }
