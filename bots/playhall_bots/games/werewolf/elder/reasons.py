"""Why a seat is suspected, in words. A reason rests only on what everyone has seen or heard."""

from collections.abc import Iterator
from typing import NamedTuple

from playhall_bots.games.werewolf.elder.evidence import PowerClaim
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.social.phrases import listed
from playhall_protocol.talk import RoleClaim, SawClaim

BELIEVED = 0.4  # a claim that is this likely to be true is worth citing


class WerewolfReason(NamedTuple):
    """The templates of one reason. Each has the blank `who`, and these other `blanks`."""

    templates: tuple[str, ...]
    blanks: dict[str, object]
    is_a_guess: bool = False  # it has no evidence against the seat, and says that it picks it


def _reason(*templates: str, **blanks: object) -> WerewolfReason:
    return WerewolfReason(templates, blanks)


def _guess(*templates: str, **blanks: object) -> WerewolfReason:
    return WerewolfReason(templates, blanks, is_a_guess=True)


def reasons_against(view: Perspective, suspect: int) -> list[WerewolfReason]:
    """Return at least one reason to suspect a seat, strongest first."""
    claim = view.evidence.power_claims.get(suspect)
    owned = view.evidence.confessions.get(suspect)
    reasons = [
        *([_reason("{who} admitted to being a {role}.", role=owned)] if owned else ()),
        *(_disproofs(view, claim) if claim else ()),
        *_from_sightings(view, suspect),
        *(_doubts(view, claim) if claim else ()),
        *_from_votes(view, suspect),
    ]
    return reasons or [_by_elimination(view, suspect)]


def reason_to_trust(view: Perspective, seat: int) -> str | None:
    """Return the best public reason to trust a seat, which may be its own, as a clause."""
    names, facts, belief = view.turn.names, view.facts, view.claimed
    they, them = ("I", "me") if seat == view.seat else ("they", "them")
    for claimant, claim in view.evidence.power_claims.items():
        if belief.chance_true(claim) <= BELIEVED:
            continue
        if (seat, False) in claim.sightings:
            return f"{'I' if claimant == view.seat else names[claimant]} cleared {them}"
        if claimant == seat and (found := _werewolf_found_by(view, claim)):
            return f"{they} caught {found}"
        if claimant == seat and view.evidence.claimants(claim.role) == [seat]:
            return f"nobody else claims to be the {claim.role}"
    for day, ballot in enumerate(facts.ballots, 1):
        if (target := ballot[seat]) is not None and (target, "werewolf") in facts.shown:
            return f"{they} voted against the werewolf {names[target]} on day {day}"
    return None


def _disproofs(view: Perspective, claim: PowerClaim) -> Iterator[WerewolfReason]:
    """Yield the public facts that prove a claim false."""
    names, facts, shown = view.turn.names, view.facts, dict(view.facts.shown)
    for seat, evil in claim.sightings:
        if evil and seat in shown and shown[seat] != "werewolf":
            yield _reason(
                "{who} called {other} a werewolf, but {other} was a {role}.",
                "{other} was a {role}, so {who} lied to us.",
                other=names[seat],
                role=shown[seat],
            )
        elif evil and seat in facts.killed:
            yield _reason(
                "{who} accused {other}, yet the wolves killed {other}.", other=names[seat]
            )
        elif not evil and shown.get(seat) == "werewolf":
            yield _reason(
                "{who} cleared {other}, who turned out to be a werewolf.", other=names[seat]
            )
    holders = [seat for seat in shown if shown[seat] == claim.role]
    if len(holders) == facts.cast.count(claim.role) == 1:
        yield _reason(
            "{other} was the real {role}, so {who} made it all up.",
            "{who} is no {role}. We know now that {other} was.",
            other=names[holders[0]],
            role=claim.role,
        )


def _from_sightings(view: Perspective, suspect: int) -> Iterator[WerewolfReason]:
    names = view.turn.names
    if view.claim and (suspect, True) in view.claim.sightings:
        yield _reason("I've told you what {who} is.", "I know that {who} is a werewolf.")
    for claimant, claim in view.evidence.power_claims.items():
        accuses = claimant != view.seat and (suspect, True) in claim.sightings
        if accuses and view.claimed.chance_true(claim) > BELIEVED:
            if found := _werewolf_found_by(view, claim):
                yield _reason(
                    "{seer} was right about {found}, and now names {who}.",
                    seer=names[claimant],
                    found=found,
                )
            else:
                yield _reason(
                    "{seer} saw a werewolf, and I believe it.",
                    "I'll take the word of {seer} on this.",
                    "Nothing disproves what {seer} saw.",
                    seer=names[claimant],
                )
        if (suspect, False) in claim.sightings and (claimant, "werewolf") in view.facts.shown:
            yield _reason("{wolf} vouched for {who}, and was a werewolf.", wolf=names[claimant])


def _doubts(view: Perspective, claim: PowerClaim) -> Iterator[WerewolfReason]:
    """Yield reasons to doubt a claim that do not disprove it to everyone."""
    names, power_claims, role = view.turn.names, view.evidence.power_claims, claim.role
    if (view.seat, True) in claim.sightings:
        yield _reason("{who} calls me a werewolf, and I know that's a lie.")
    shown = dict(view.facts.shown)
    rivals = [
        seat for seat in view.evidence.claimants(role) if seat not in (claim.claimant, *shown)
    ]
    if view.facts.cast.count(role) > 1 or role in shown.values():
        rivals = []
    if view.seat in rivals:
        yield _reason(
            "I'm the {role}, so {who} is lying.",
            "There's one {role}, and it isn't {who}.",
            role=role,
        )
    if _claimed_once_accused(view, claim):
        yield _reason("{who} only claimed to be the {role} after being named.", role=role)
    if rivals and view.seat not in rivals:
        other = max(rivals, key=lambda seat: view.claimed.chance_true(power_claims[seat]))
        if found := _werewolf_found_by(view, power_claims[other]):
            yield _reason(
                "{other} caught {found}, so the false {role} must be {who}.",
                other=names[other],
                found=found,
                role=role,
            )
        else:
            yield _reason(
                "{who} and {other} can't both be the {role}, and I lean to {other}.",
                "We have one {role} too many, and I trust {other} over {who}.",
                other=names[other],
                role=role,
            )


def _werewolf_found_by(view: Perspective, claim: PowerClaim) -> str | None:
    """Return the name of a seat that this claimant accused, and that proved a werewolf."""
    for seat, evil in claim.sightings if claim.role == "seer" else ():
        if evil and (seat, "werewolf") in view.facts.shown:
            return view.turn.names[seat]
    return None


def _claimed_once_accused(view: Perspective, claim: PowerClaim) -> bool:
    for line in view.public_talk:
        for said in line.claims:
            if line.seat == claim.claimant and isinstance(said, RoleClaim | SawClaim):
                return False
            if isinstance(said, SawClaim) and said.seat == claim.claimant and said.evil:
                return True
    return False


def _from_votes(view: Perspective, suspect: int) -> Iterator[WerewolfReason]:
    """Yield reasons from past votes, latest first. Voting with it or the majority is none."""
    names, facts, werewolf = view.turn.names, view.facts, view.claimed.werewolf
    for day, ballot in reversed(list(enumerate(facts.ballots, 1))):
        out, target = facts.deaths[2 * day - 1], ballot[suspect]
        if target is None or target in (out, ballot[view.seat]):
            continue
        if out is not None and werewolf[out] > 0.8 and ballot[view.seat] in (out, None):
            yield _reason(
                "On day {day} we caught {out}, but {who} voted for {target}.",
                "{who} wouldn't vote for the werewolf {out} on day {day}.",
                day=day,
                out=names[out],
                target=names[target],
            )
        elif target in facts.killed:
            yield _reason(
                "{who} voted for {target} on day {day}, and then the wolves killed {target}.",
                day=day,
                target=names[target],
            )


def _by_elimination(view: Perspective, suspect: int) -> WerewolfReason:
    names, belief = view.turn.names, view.claimed
    werewolf = belief.werewolf
    doubtful = [seat for seat in view.others if werewolf[seat] >= werewolf[suspect] / 3]
    if doubtful == [suspect]:
        return _guess("Nobody else fits, so I'd pick {who}.", "By elimination, I'd try {who}.")
    for claimant, claim in view.evidence.power_claims.items():
        if (suspect, False) in claim.sightings and claimant != view.seat:
            return _guess(
                "{seer} cleared {who}, but I doubt {seer}. I'd try {who}.",
                "I'd try {who}, who has only the word of {seer}.",
                seer=names[claimant],
            )
    if len(doubtful) <= 3 and len(doubtful) < len(view.others):
        return _guess(
            "For me it's down to {few}. I pick {who}.",
            "It must be {either}, and I'd start with {who}.",
            few=listed(names[seat] for seat in doubtful),
            either=listed((names[seat] for seat in doubtful), "or"),
        )
    for claimant, claim in view.evidence.power_claims.items():
        cleared = [seat for seat, evil in claim.sightings if not evil and seat in view.alive]
        if cleared and belief.chance_true(claim) > BELIEVED:
            return _guess(
                "{seer} cleared {cleared}. Of the rest, I'd try {who}.",
                "{seer} checked {cleared}, so I'm looking elsewhere. I'd try {who}.",
                seer="I" if claimant == view.seat else names[claimant],
                cleared=listed("me" if seat == view.seat else names[seat] for seat in cleared),
            )
    return _guess(
        "There's little to go on, but {who} is my guess.",
        "It's only a hunch, but I'd try {who}.",
        "If I had to pick now, I'd pick {who}.",
        "No proof yet. I lean towards {who}.",
    )
