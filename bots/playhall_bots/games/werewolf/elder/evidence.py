"""What the whole village has seen and heard. Nothing here is secret, so bots can share it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from playhall_bots.games.werewolf.elder.hearing import as_meant
from playhall_bots.social.claims import Opinion, SeatClaim, claims_made, opinions
from playhall_games.werewolf.models import (
    WOLF_SIDE,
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
    heard: bool = False  # whether any of it was read in typed text
    withdrawn: bool = False  # by claiming a role with no power


@dataclass(frozen=True)
class PublicEvidence:
    facts: Facts
    power_claims: dict[int, PowerClaim]  # by claimant
    withdrawn: tuple[PowerClaim, ...]  # these still count against their makers
    confessions: dict[int, Role]  # by seat: who has said that it is a werewolf or a traitor
    today: tuple[SeatClaim, ...]  # the claims since the last event
    calls: dict[int, int]  # by speaker: whom it wants out today, or has today named a werewolf
    opinions: tuple[Opinion, ...]  # today's. Those of other days have become votes

    def claimants(self, role: Role) -> list[int]:
        return [claim.claimant for claim in self.power_claims.values() if claim.role == role]

    def without_accusations_of(self, seats: set[int]) -> "PublicEvidence":
        """Return this without the opinions and calls against these seats, except by a power."""
        calls = {
            caller: target
            for caller, target in self.calls.items()
            if target not in seats or caller in self.power_claims
        }
        stances = tuple(one for one in self.opinions if not (one.evil and one.seat in seats))
        return replace(self, calls=calls, opinions=stances)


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
        starts = _phase_starts(turn)
        meant = as_meant(lines, dawns=starts[1::2])
        claims = claims_made(meant)
        today = claims_made(line for line in meant if (line.at or 0) >= starts[-1])
        heard = set(claims).difference(claims_made(line for line in lines if line.claim))
        evidence = evidence_from(facts, claims, today, heard)
        latest = _latest = lines, evidence
    return latest[1]


def lines_since(turn: WerewolfTurn, phases_back: int = 0) -> list[Chat]:
    """Return the lines that this seat has heard in this phase and `phases_back` earlier ones."""
    start = _phase_starts(turn)[max(0, len(turn.history) - phases_back)]
    return [line for line in turn.talk if (line.at or 0) >= start]


def _phase_starts(turn: WerewolfTurn) -> list[int]:
    """Return the number of moves made before each phase so far."""
    starts, living = [0], turn.seats
    for event in turn.history:
        starts.append(starts[-1] + living)  # each living seat moves once in each phase
        living -= death_in(event) is not None
    return starts


def evidence_from(
    facts: Facts,
    claims: tuple[SeatClaim, ...],
    today: tuple[SeatClaim, ...],
    heard: Collection[SeatClaim] = (),
) -> PublicEvidence:
    """Sort out the claims. Those that were only `heard` in typed text may have been misread."""
    calls = {}
    for speaker, claim in today:
        if claim.type != "vote" and not (claim.type == "saw" and claim.evil):
            continue
        if claim.seat != speaker and claim.seat not in facts.deaths:
            calls[speaker] = claim.seat
    # A call for a vote is weighed when a bot votes, and must not count twice.
    stances = opinions(said for said in today if said.claim.type == "side")
    confessions = {
        speaker: role
        for speaker, claim in claims
        for role in WOLF_SIDE
        if claim.type == "role" and claim.role == role
    }
    stories = _power_claims(facts, claims, heard)
    return PublicEvidence(
        facts=facts,
        power_claims={claim.claimant: claim for claim in stories if not claim.withdrawn},
        withdrawn=tuple(claim for claim in stories if claim.withdrawn and claim.sightings),
        confessions=confessions,
        today=today,
        calls=calls,
        opinions=tuple(stances),
    )


def _power_claims(
    facts: Facts, claims: Sequence[SeatClaim], heard: Collection[SeatClaim]
) -> list[PowerClaim]:
    """Return each seat's latest claim to a power. Reporting a sighting counts as a claim."""
    stories: dict[int, list[SeatClaim]] = {}
    for said in claims:
        if said.claim.type == "role" or (
            said.claim.type == "saw" and said.claim.seat != said.speaker
        ):
            stories.setdefault(said.speaker, []).append(said)
    told = (_power_claim(facts, story, heard) for story in stories.values())
    return [claim for claim in told if claim]


def _power_claim(
    facts: Facts, story: list[SeatClaim], heard: Collection[SeatClaim]
) -> PowerClaim | None:
    """Return the claim to a power in one seat's claims of roles and sightings, if there is one."""
    role: Role | None = None
    withdrawn = False
    seen: list[Sighting] = []
    for said in story:
        claim = said.claim
        if claim.type == "saw":
            seen.append((claim.seat, claim.evil))
        elif claim.type == "role" and claim.role in POWERS:
            role, withdrawn = next(one for one in POWERS if one == claim.role), False
        elif claim.type == "role":
            withdrawn = True
    if role is None and seen:
        of_the_dead = all(seat in facts.voted_out for seat, _ in seen)
        role = "medium" if of_the_dead and "medium" in facts.cast else "seer"
    if role is None:
        return None
    sightings = () if role == "guard" else tuple(seen)
    was_typed = any(said in heard for said in story)
    return PowerClaim(story[0].speaker, role, sightings, was_typed, withdrawn)
