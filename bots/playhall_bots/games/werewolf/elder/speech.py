"""What to say, and when to keep quiet: the people are the ones playing."""

from collections import Counter

from playhall_bots.games.werewolf.elder import choices, wordings
from playhall_bots.games.werewolf.elder.evidence import Sighting, lines_since
from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_bots.games.werewolf.elder.reasons import BELIEVED, Reason, reasons_against
from playhall_bots.games.werewolf.elder.stories import (
    DISCREDITED,
    is_found_out,
    role_to_claim,
    to_report,
)
from playhall_bots.social.phrases import Line, is_worded, line
from playhall_games.werewolf.models import DEAD_CHANNEL, WOLVES_CHANNEL, Role
from playhall_protocol.talk import AskClaim, Chat, RoleClaim, SawClaim, SideClaim, VoteClaim

SECONDERS = 2  # a bot does not add its call for a seat that so many have named
CALLERS = 4  # nor any call, once so many seats have made one, unless it is sure
SURE = 0.75


def by_day(mind: Mind, boldness: float, *, first_turn: bool) -> list[Line]:
    """On its first turn of a day, a bot mostly keeps its opinion until any seer has been heard."""
    cornered = _is_cornered(mind)
    if lines := _tell_story(mind, boldness, cornered=cornered):
        return lines
    if is_found_out(mind):
        return []
    if first_turn and mind.may_live("seer"):
        if not any(said.to is None for said in lines_since(mind.turn)):
            return [_open_the_day(mind)]
        if mind.hunches[mind.seat] > _eagerness(mind):
            return []
    return (
        _defend(mind, cornered=cornered)
        or _vouch(mind)
        or _dismiss_a_liar(mind)
        or _call_for_a_vote(mind)
    )


def to_the_pack(mind: Mind) -> list[Line]:
    """One bot says whom it means to kill, and one replies to any other proposal."""
    turn = mind.turn
    at_night = turn.table.phase == "night"
    no_kill_tonight = at_night and not (mind.facts.dawns or turn.rules.first_kill)
    if no_kill_tonight or not any(seat in mind.pack for seat in mind.others):
        return []
    proposals = list(choices.pack_proposals(mind).items())
    if not proposals:
        return [_propose_to_the_pack(mind)] if at_night else []
    proposer, target = proposals[-1]
    if proposer == mind.seat:
        return []
    chosen = turn.private.pending
    if chosen and chosen.target is not None and chosen.target != target:
        return [_whisper(mind, wordings.TOO_LATE, chosen.target)]
    agreed = sum(proposed == target for _, proposed in proposals) > 1
    return [] if agreed else [_whisper(mind, wordings.FOLLOWING, target)]


def answer(mind: Mind, ask: Chat) -> list[Line]:
    """An answer on the channel where it was asked, if this seat may speak there."""
    if mind.seat not in mind.alive:
        return [_guess_from_the_grave(mind)] if ask.to == DEAD_CHANNEL else []
    if ask.to == WOLVES_CHANNEL:
        return [_propose_to_the_pack(mind)]
    by_daylight, chosen = mind.turn.table.phase == "vote", mind.turn.private.pending
    suspect = None
    if by_daylight:
        suspect = chosen.target if chosen else choices.vote_to_urge(mind)
    if suspect is None:
        suspect = choices.professed_suspect(mind)
    reason = reasons_against(mind, suspect)[0]
    if by_daylight:
        return [line(_urge(mind, suspect, reason), VoteClaim(seat=suspect))]
    text = mind.phrase(reason.wordings, suspect, **reason.blanks)
    return [line(text, SideClaim(seat=suspect, evil=True))]


def _eagerness(mind: Mind) -> float:
    """The chance of giving an opinion at once, without waiting for a seer or a seer's rival."""
    if not any(claim.type == "saw" for _, claim in mind.evidence.today):
        return 0.1
    contested = len(mind.evidence.claimants("seer")) > mind.facts.cast.count("seer")
    return 0.8 if contested else 0.35


def _is_cornered(mind: Mind) -> bool:
    """Whether a seer has named this seat, or it leads today's calls with more than one."""
    if any((mind.seat, True) in story.sightings for story in mind.evidence.stories.values()):
        return True
    called = list(mind.evidence.calls.values())
    own_calls = called.count(mind.seat)
    return own_calls > 1 and own_calls == max(map(called.count, called))


def _tell_story(mind: Mind, boldness: float, *, cornered: bool) -> list[Line]:
    lines = []
    role = mind.story.role if mind.story else role_to_claim(mind, boldness, cornered=cornered)
    if role is None:
        return []
    if not mind.story:
        rival = next(iter(mind.living_claimants(role)), None)
        ways: tuple[str, ...] = wordings.PLEADING if cornered else wordings.CLAIMING
        if mind.facts.cast.count(role) > 1:
            ways = wordings.CLAIMING_ONE_OF_SEVERAL
        elif rival is not None:
            ways = wordings.DISPUTING
        lines.append(line(mind.phrase(ways, rival, role=role), RoleClaim(role=role)))
    return lines + [_report(mind, role, sighting) for sighting in to_report(mind, role)]


def _report(mind: Mind, role: Role, sighting: Sighting) -> Line:
    seat, evil = sighting
    return line(mind.phrase(wordings.SIGHTINGS[role, evil], seat), SawClaim(seat=seat, evil=evil))


def _open_the_day(mind: Mind) -> Line:
    """A question for a seer who is believed, or else for whoever has said least."""
    rival_of_any_seer = mind.story is not None and mind.story.role == "seer"
    for seer in () if rival_of_any_seer else mind.living_claimants("seer"):
        if mind.professed.credence(mind.evidence.stories[seer]) > BELIEVED:
            return line(mind.phrase(wordings.ASKING_THE_SEER, seer), AskClaim(seat=seer))
    spoken = Counter(said.seat for said in mind.public_talk)
    quietest = min(mind.others, key=lambda seat: spoken[seat] + mind.rng.random())
    ways = wordings.PRODDING if mind.facts.ballots and not spoken[quietest] else wordings.OPENING
    return line(mind.phrase(ways, quietest), AskClaim(seat=quietest))


def _defend(mind: Mind, *, cornered: bool) -> list[Line]:
    """If it has yet to speak today, and has no claim to a power to stand on."""
    today = mind.evidence.today
    if mind.story or any(speaker == mind.seat for speaker, _ in today):
        return []
    for speaker, claim in today:
        if isinstance(claim, SawClaim) and claim.seat == mind.seat and claim.evil:
            text = mind.phrase(wordings.REFUTING, speaker)
            return [line(text, SideClaim(seat=speaker, evil=True))]
    if cornered and mind.seat in mind.evidence.calls.values() and "villager" in mind.facts.cast:
        return [line(mind.phrase(wordings.DENYING), RoleClaim(role="villager"))]
    for opinion in mind.evidence.opinions:
        if opinion.seat == mind.seat and opinion.evil:
            text = mind.phrase(wordings.PROTESTING, opinion.speaker)
            return [line(text, SideClaim(seat=mind.seat, evil=False))]
    return []


def _vouch(mind: Mind) -> list[Line]:
    """Object to a call against a seat that a trusted seer has cleared, unless someone has."""
    evidence = mind.evidence
    called = {claim.seat for _, claim in evidence.today if claim.type == "vote"}
    called -= {mind.seat, *(one.seat for one in evidence.opinions if not one.evil)}
    for teller, story in evidence.stories.items():
        for seat, evil in story.sightings if teller != mind.seat else ():
            cleared = not evil and seat in called and seat in mind.alive
            if cleared and mind.professed.credence(story) > SURE > mind.professed.evil(seat):
                text = mind.phrase(wordings.VOUCHING, seat, seer=mind.turn.names[teller])
                return [line(text, SideClaim(seat=seat, evil=False))]
    return []


def _dismiss_a_liar(mind: Mind) -> list[Line]:
    """Say, once a game, why the village lets a proven liar live."""
    for liar, story in mind.evidence.stories.items():
        if liar not in mind.others or mind.professed.traitor[liar] < SURE:
            continue
        claim = SideClaim(seat=liar, evil=True)
        explained = any(
            is_worded(said.text, wording)
            for said in mind.public_talk
            if isinstance(said.claim, SideClaim) and said.claim.seat == liar
            for wording in wordings.DISMISSING
        )
        disproved = mind.public.credence(story) < DISCREDITED
        if disproved and not explained and choices.professed_suspect(mind) != liar:
            return [line(mind.phrase(wordings.DISMISSING, liar, role=story.role), claim)]
    return []


def _call_for_a_vote(mind: Mind) -> list[Line]:
    calls, today = mind.evidence.calls, mind.evidence.today
    own_calls = sum(speaker == mind.seat and claim.type == "vote" for speaker, claim in today)
    if own_calls > 1 or mind.turn.private.pending:
        return []
    if (suspect := choices.vote_to_urge(mind)) is None:
        return []
    backers = [caller for caller, target in calls.items() if target == suspect]
    has_refuted_it = any(
        (one.speaker, one.seat) == (mind.seat, suspect) for one in mind.evidence.opinions
    )
    if mind.seat in backers or has_refuted_it:
        return []
    if not own_calls:
        crowded = len(calls) >= CALLERS and mind.professed.werewolf[suspect] < SURE
        if crowded or len(backers) >= SECONDERS:
            return []
    text = _argue(mind, suspect, backers)
    if own_calls:
        text = f"{mind.phrase(wordings.CHANGING)} {text}"
    return [line(text, VoteClaim(seat=suspect))]


def _argue(mind: Mind, suspect: int, backers: list[int]) -> str:
    """A reason that nobody has given today, or else agreement with whoever called first."""
    given = [
        said.text
        for said in lines_since(mind.turn)
        if said.to is None and getattr(said.claim, "seat", None) == suspect
    ]
    reasons = reasons_against(mind, suspect)
    fresh = [
        reason
        for reason in reasons
        if not any(is_worded(text, wording) for text in given for wording in reason.wordings)
    ]
    trusted = [seat for seat in backers if mind.professed.evil(seat) < 0.5]
    if trusted and (not fresh or fresh[0].is_a_guess):
        return mind.phrase(wordings.SECONDING, suspect, caller=mind.turn.names[trusted[0]])
    return _urge(mind, suspect, (fresh or reasons)[0])


def _urge(mind: Mind, suspect: int, reason: Reason) -> str:
    """Return a reason and a call for a vote. A guess already names its choice."""
    text = mind.phrase(reason.wordings, suspect, **reason.blanks)
    return text if reason.is_a_guess else f"{text} {mind.phrase(wordings.CALLING, suspect)}"


def _propose_to_the_pack(mind: Mind) -> Line:
    """Its victim by night, and its vote by day."""
    chosen = mind.turn.private.pending
    target = chosen.target if chosen else None
    if mind.turn.table.phase == "night":
        return _whisper(mind, wordings.HUNTING, choices.victim(mind) if target is None else target)
    target = choices.vote(mind) if target is None else target
    target = choices.victim(mind) if target is None else target
    # With no claim, which would bind the pack before the day's talk is done.
    return line(mind.phrase(wordings.LEANING, target), to=WOLVES_CHANNEL)


def _whisper(mind: Mind, ways: tuple[str, ...], target: int) -> Line:
    return line(mind.phrase(ways, target), VoteClaim(seat=target), WOLVES_CHANNEL)


def _guess_from_the_grave(mind: Mind) -> Line:
    """A spectator's guess, since the dead must learn no secret from each other's bots."""
    suspect = max(mind.alive, key=lambda seat: mind.public.werewolf[seat])
    text = mind.phrase(wordings.FROM_THE_GRAVE, suspect)
    return line(text, SideClaim(seat=suspect, evil=True), DEAD_CHANNEL)
