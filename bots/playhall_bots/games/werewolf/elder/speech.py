"""Deciding what to say and when. Bots say little, to leave room for the people."""

from collections import Counter

from playhall_bots.games.werewolf.elder import choices, templates
from playhall_bots.games.werewolf.elder.claiming import (
    DISCREDITED,
    confession,
    is_bluff_disproved,
    role_to_claim,
    to_report,
)
from playhall_bots.games.werewolf.elder.evidence import Sighting, lines_since
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.games.werewolf.elder.reasons import BELIEVED, WerewolfReason, reasons_against
from playhall_bots.social.phrases import Line, fill_template, line, uses_template
from playhall_games.werewolf.models import Role, WerewolfTurn
from playhall_protocol.talk import AskClaim, RoleClaim, SawClaim, SideClaim, VoteClaim

SECONDERS = 2  # a bot does not add its call for a seat that so many have named
CALLERS = 4  # nor any call, once so many seats have made one, unless it is sure
SURE = 0.75
MOST_CALLS = 3  # by one bot in a day, as it changes its mind


def by_day(view: Perspective, boldness: float, *, first_turn: bool) -> list[Line]:
    """Return its lines by day. On its first turn it mostly waits for a seer to speak."""
    cornered = is_cornered(view)
    if lines := claim_and_report(view, boldness, cornered=cornered):
        return lines
    if view.confessed:
        return _call_for_a_vote(view)
    if is_bluff_disproved(view):
        return []
    if first_turn and view.may_live("seer"):
        if not any(said.to is None for said in lines_since(view.turn)):
            return [_open_the_day(view)]
        if view.noise[view.seat] > _chance_to_speak_early(view):
            return []
    return (
        _defend(view, cornered=cornered)
        or _vouch(view)
        or _dismiss_a_liar(view)
        or _call_for_a_vote(view)
    )


def _chance_to_speak_early(view: Perspective) -> float:
    """Return the chance of giving an opinion without waiting for a seer or a seer's rival."""
    if not any(claim.type == "saw" for _, claim in view.evidence.today):
        return 0.1
    contested = len(view.evidence.claimants("seer")) > view.facts.cast.count("seer")
    return 0.8 if contested else 0.35


def is_cornered(view: Perspective) -> bool:
    """Return whether a seer has named this seat, or it leads today's calls with two or more."""
    if any((view.seat, True) in claim.sightings for claim in view.evidence.power_claims.values()):
        return True
    called = list(view.evidence.calls.values())
    own_calls = called.count(view.seat)
    return own_calls > 1 and own_calls == max(map(called.count, called))


def claim_and_report(view: Perspective, boldness: float, *, cornered: bool) -> list[Line]:
    """Return any claim to a role that it should now make, and the sightings that it owes."""
    if owned := confession(view):
        return _confess(view, owned)
    if view.confessed:
        return []
    lines = []
    role = view.claim.role if view.claim else role_to_claim(view, boldness, cornered=cornered)
    if role is None:
        return []
    if not view.claim:
        rival = next(iter(view.living_claimants(role)), None)
        texts: tuple[str, ...] = templates.PLEADING if cornered else templates.CLAIMING
        if view.facts.cast.count(role) > 1:
            texts = templates.CLAIMING_ONE_OF_SEVERAL
        elif rival is not None:
            texts = templates.DISPUTING
        lines.append(line(view.phrase(texts, rival, role=role), RoleClaim(role=role)))
    return lines + [report(view, role, sighting) for sighting in to_report(view, role)]


def _confess(view: Perspective, role: Role) -> list[Line]:
    claim = RoleClaim(role=role)
    lines = [line(view.phrase(templates.CONFESSING[role]), claim)]
    if (target := choices.vote(view.after_saying(claim))) is not None:
        lines.append(line(view.phrase(templates.CALLING, target), VoteClaim(seat=target)))
    return lines


def report(view: Perspective, role: Role, sighting: Sighting) -> Line:
    seat, evil = sighting
    return line(view.phrase(templates.SIGHTINGS[role, evil], seat), SawClaim(seat=seat, evil=evil))


def _open_the_day(view: Perspective) -> Line:
    """Ask a question of a seer who is believed, or else of whoever has said least."""
    rival_of_any_seer = view.claim is not None and view.claim.role == "seer"
    for seer in () if rival_of_any_seer else view.living_claimants("seer"):
        if view.claimed.chance_true(view.evidence.power_claims[seer]) > BELIEVED:
            return line(view.phrase(templates.ASKING_THE_SEER, seer), AskClaim(seat=seer))
    spoken = Counter(said.seat for said in view.public_talk)
    quietest = min(view.others, key=lambda seat: spoken[seat] + view.rng.random())
    texts = templates.PRODDING if view.facts.ballots and not spoken[quietest] else templates.OPENING
    return line(view.phrase(texts, quietest), AskClaim(seat=quietest))


def _defend(view: Perspective, *, cornered: bool) -> list[Line]:
    """Answer an accusation, if it has not spoken today and claims no power."""
    today = view.evidence.today
    if view.claim or any(speaker == view.seat for speaker, _ in today):
        return []
    for speaker, claim in today:
        if isinstance(claim, SawClaim) and claim.seat == view.seat and claim.evil:
            text = view.phrase(templates.REFUTING, speaker)
            return [line(text, SideClaim(seat=speaker, evil=True))]
    if cornered and view.seat in view.evidence.calls.values() and "villager" in view.facts.cast:
        return [line(view.phrase(templates.DENYING), RoleClaim(role="villager"))]
    for opinion in view.evidence.opinions:
        if opinion.seat == view.seat and opinion.evil:
            text = view.phrase(templates.PROTESTING, opinion.speaker)
            return [line(text, SideClaim(seat=view.seat, evil=False))]
    return []


def _vouch(view: Perspective) -> list[Line]:
    """Object to a call against a seat that a trusted seer has cleared, unless someone has."""
    evidence = view.evidence
    called = {claim.seat for _, claim in evidence.today if claim.type == "vote"}
    called -= {view.seat, *(one.seat for one in evidence.opinions if not one.evil)}
    for claimant, claim in evidence.power_claims.items():
        for seat, evil in claim.sightings if claimant != view.seat else ():
            cleared = not evil and seat in called and seat in view.alive
            if cleared and view.claimed.chance_true(claim) > SURE > view.claimed.evil(seat):
                text = view.phrase(templates.VOUCHING, seat, seer=view.turn.names[claimant])
                return [line(text, SideClaim(seat=seat, evil=False))]
    return []


def _dismiss_a_liar(view: Perspective) -> list[Line]:
    """Say, once a game, why the village lets a proven liar live."""
    for liar, claim in view.evidence.power_claims.items():
        if liar not in view.others or view.claimed.traitor[liar] < SURE:
            continue
        explained = any(
            uses_template(said.text, template)
            for said in view.public_talk
            if isinstance(said.claim, SideClaim) and said.claim.seat == liar
            for template in templates.DISMISSING
        )
        disproved = view.public.chance_true(claim) < DISCREDITED
        if disproved and not explained and choices.claimed_suspect(view) != liar:
            text = view.phrase(templates.DISMISSING, liar, role=claim.role)
            return [line(text, SideClaim(seat=liar, evil=True))]
    return []


def _call_for_a_vote(view: Perspective) -> list[Line]:
    calls, today = view.evidence.calls, view.evidence.today
    own_calls = sum(speaker == view.seat and claim.type == "vote" for speaker, claim in today)
    if own_calls >= MOST_CALLS or view.turn.private.pending:
        return []
    if (suspect := choices.vote_to_urge(view)) is None:
        return []
    backers = [caller for caller, target in calls.items() if target == suspect]
    stances = {one.seat: one.evil for one in view.evidence.opinions if one.speaker == view.seat}
    if view.seat in backers or (stances.get(suspect) and not own_calls):
        return []
    changes_its_mind = own_calls or suspect in stances
    if not changes_its_mind:
        crowded = len(calls) >= CALLERS and view.claimed.werewolf[suspect] < SURE
        if crowded or len(backers) >= SECONDERS:
            return []
    text = _argue(view, suspect, backers)
    if changes_its_mind:
        text = f"{view.phrase(templates.CHANGING)} {text}"
    return [line(text, VoteClaim(seat=suspect))]


def change_of_mind(turn: WerewolfTurn, target: int | None) -> list[Line]:
    """Return a warning, if this vote is not the one that it last called for today."""
    own = [said for said in lines_since(turn) if said.seat == turn.seat and said.to is None]
    calls = [claim.seat for said in own for claim in said.claims if isinstance(claim, VoteClaim)]
    if not calls or calls[-1] == target:
        return []
    opening = fill_template(templates.CHANGING, turn.talk, turn.rng)
    if target is None:
        return [line(f"{opening} I'm voting for nobody.")]
    return [line(f"{opening} My vote goes to {turn.names[target]}.", VoteClaim(seat=target))]


def _argue(view: Perspective, suspect: int, backers: list[int]) -> str:
    """Give a reason that nobody has given today, or else agree with whoever called first."""
    if view.confessed:
        return view.phrase(templates.CALLING, suspect)
    given = [
        said.text
        for said in lines_since(view.turn)
        if said.to is None and any(getattr(one, "seat", None) == suspect for one in said.claims)
    ]
    reasons = reasons_against(view, suspect)
    fresh = [
        reason
        for reason in reasons
        if not any(uses_template(text, template) for text in given for template in reason.templates)
    ]
    trusted = [seat for seat in backers if view.claimed.evil(seat) < 0.5]
    if trusted and (not fresh or fresh[0].is_a_guess):
        return view.phrase(templates.SECONDING, suspect, caller=view.turn.names[trusted[0]])
    return urge(view, suspect, (fresh or reasons)[0])


def urge(view: Perspective, suspect: int, reason: WerewolfReason) -> str:
    """Return a reason and a call for a vote. A guess already names its choice."""
    text = view.phrase(reason.templates, suspect, **reason.blanks)
    return text if reason.is_a_guess else f"{text} {view.phrase(templates.CALLING, suspect)}"
