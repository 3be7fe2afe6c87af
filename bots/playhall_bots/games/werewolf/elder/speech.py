"""Deciding what to say and when. Bots say little, to leave room for the people."""

from collections import Counter

from playhall_bots.games.werewolf.elder import choices, templates
from playhall_bots.games.werewolf.elder.claiming import (
    DISCREDITED,
    is_bluff_disproved,
    role_to_claim,
    to_report,
)
from playhall_bots.games.werewolf.elder.evidence import Sighting, lines_since
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.games.werewolf.elder.reasons import BELIEVED, WerewolfReason, reasons_against
from playhall_bots.social.phrases import Line, line, uses_template
from playhall_games.werewolf.models import DEAD_CHANNEL, WOLVES_CHANNEL, Role
from playhall_protocol.talk import AskClaim, Chat, RoleClaim, SawClaim, SideClaim, VoteClaim

SECONDERS = 2  # a bot does not add its call for a seat that so many have named
CALLERS = 4  # nor any call, once so many seats have made one, unless it is sure
SURE = 0.75


def by_day(view: Perspective, boldness: float, *, first_turn: bool) -> list[Line]:
    """Return its lines by day. On its first turn it mostly waits for a seer to speak."""
    cornered = _is_cornered(view)
    if lines := _claim_and_report(view, boldness, cornered=cornered):
        return lines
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


def to_the_pack(view: Perspective) -> list[Line]:
    """Return its lines to the pack: a proposed kill, or a reply to another's proposal."""
    turn = view.turn
    at_night = turn.table.phase == "night"
    no_kill_tonight = at_night and not (view.facts.dawns or turn.rules.first_kill)
    if no_kill_tonight or not any(seat in view.pack for seat in view.others):
        return []
    proposals = list(choices.pack_proposals(view).items())
    if not proposals:
        return [_propose_to_the_pack(view)] if at_night else []
    proposer, target = proposals[-1]
    if proposer == view.seat:
        return []
    chosen = turn.private.pending
    if chosen and chosen.target is not None and chosen.target != target:
        return [_whisper(view, templates.TOO_LATE, chosen.target)]
    agreed = sum(proposed == target for _, proposed in proposals) > 1
    return [] if agreed else [_whisper(view, templates.FOLLOWING, target)]


def answer(view: Perspective, ask: Chat) -> list[Line]:
    """Answer a question on the channel where it was asked, if this seat may speak there."""
    if view.seat not in view.alive:
        return [_guess_while_dead(view)] if ask.to == DEAD_CHANNEL else []
    if ask.to == WOLVES_CHANNEL:
        return [_propose_to_the_pack(view)]
    by_daylight, chosen = view.turn.table.phase == "vote", view.turn.private.pending
    suspect = None
    if by_daylight:
        suspect = chosen.target if chosen else choices.vote_to_urge(view)
    if suspect is None:
        suspect = choices.claimed_suspect(view)
    reason = reasons_against(view, suspect)[0]
    if by_daylight:
        return [line(_urge(view, suspect, reason), VoteClaim(seat=suspect))]
    text = view.phrase(reason.templates, suspect, **reason.blanks)
    return [line(text, SideClaim(seat=suspect, evil=True))]


def _chance_to_speak_early(view: Perspective) -> float:
    """Return the chance of giving an opinion without waiting for a seer or a seer's rival."""
    if not any(claim.type == "saw" for _, claim in view.evidence.today):
        return 0.1
    contested = len(view.evidence.claimants("seer")) > view.facts.cast.count("seer")
    return 0.8 if contested else 0.35


def _is_cornered(view: Perspective) -> bool:
    """Return whether a seer has named this seat, or it leads today's calls with two or more."""
    if any((view.seat, True) in claim.sightings for claim in view.evidence.power_claims.values()):
        return True
    called = list(view.evidence.calls.values())
    own_calls = called.count(view.seat)
    return own_calls > 1 and own_calls == max(map(called.count, called))


def _claim_and_report(view: Perspective, boldness: float, *, cornered: bool) -> list[Line]:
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
    return lines + [_report(view, role, sighting) for sighting in to_report(view, role)]


def _report(view: Perspective, role: Role, sighting: Sighting) -> Line:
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
    if own_calls > 1 or view.turn.private.pending:
        return []
    if (suspect := choices.vote_to_urge(view)) is None:
        return []
    backers = [caller for caller, target in calls.items() if target == suspect]
    has_refuted_it = any(
        (one.speaker, one.seat) == (view.seat, suspect) for one in view.evidence.opinions
    )
    if view.seat in backers or has_refuted_it:
        return []
    if not own_calls:
        crowded = len(calls) >= CALLERS and view.claimed.werewolf[suspect] < SURE
        if crowded or len(backers) >= SECONDERS:
            return []
    text = _argue(view, suspect, backers)
    if own_calls:
        text = f"{view.phrase(templates.CHANGING)} {text}"
    return [line(text, VoteClaim(seat=suspect))]


def _argue(view: Perspective, suspect: int, backers: list[int]) -> str:
    """Give a reason that nobody has given today, or else agree with whoever called first."""
    given = [
        said.text
        for said in lines_since(view.turn)
        if said.to is None and getattr(said.claim, "seat", None) == suspect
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
    return _urge(view, suspect, (fresh or reasons)[0])


def _urge(view: Perspective, suspect: int, reason: WerewolfReason) -> str:
    """Return a reason and a call for a vote. A guess already names its choice."""
    text = view.phrase(reason.templates, suspect, **reason.blanks)
    return text if reason.is_a_guess else f"{text} {view.phrase(templates.CALLING, suspect)}"


def _propose_to_the_pack(view: Perspective) -> Line:
    """Tell the pack its victim by night, or its vote by day."""
    chosen = view.turn.private.pending
    target = chosen.target if chosen else None
    if view.turn.table.phase == "night":
        return _whisper(view, templates.HUNTING, choices.victim(view) if target is None else target)
    target = choices.vote(view) if target is None else target
    target = choices.victim(view) if target is None else target
    # With no claim, which would bind the pack before the day's talk is done.
    return line(view.phrase(templates.LEANING, target), to=WOLVES_CHANNEL)


def _whisper(view: Perspective, texts: tuple[str, ...], target: int) -> Line:
    return line(view.phrase(texts, target), VoteClaim(seat=target), WOLVES_CHANNEL)


def _guess_while_dead(view: Perspective) -> Line:
    """Give a spectator's guess, since the dead must learn no secret from each other's bots."""
    suspect = max(view.alive, key=lambda seat: view.public.werewolf[seat])
    text = view.phrase(templates.GUESSING_WHILE_DEAD, suspect)
    return line(text, SideClaim(seat=suspect, evil=True), DEAD_CHANNEL)
