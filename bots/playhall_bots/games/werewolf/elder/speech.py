"""What to say, and when to keep quiet: the people are the ones playing."""

from collections import Counter

from playhall_bots.games.werewolf.elder import choices
from playhall_bots.games.werewolf.elder.evidence import Sighting, lines_since
from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_bots.games.werewolf.elder.reasons import BELIEVED, reason_against
from playhall_bots.games.werewolf.elder.stories import role_to_claim, to_report
from playhall_bots.social.phrases import Line, fresh_phrase, line
from playhall_bots.talk import LINES_A_CALL
from playhall_games.werewolf.models import DEAD_CHANNEL, WOLVES_CHANNEL, Role
from playhall_protocol.talk import AskClaim, Chat, RoleClaim, SawClaim, SideClaim, VoteClaim

SECONDERS = 2  # a bot does not add its call for a seat that so many have named
CALLERS = 4  # nor any call, once so many seats have made one, unless it is sure
SURE = 0.75
EAGER = 0.1  # the chance of giving an opinion without waiting, so that a quiet table gets going

_CLAIMING = ("I'm the {role}.", "You should know that I'm the {role}.", "Listen: I am the {role}.")
_DISPUTING = ("No, I'm the {role}, not {who}.", "That's not so, {who}. I am the {role}.")
_PLEADING = ("Wait. I'm the {role}.", "Don't do it: you'd lose your {role}.")
_SIGHTINGS = {
    ("seer", True): ("I looked at {who}: a werewolf!", "{who} is a werewolf. I saw it."),
    ("seer", False): (
        "I looked at {who}: not a werewolf.",
        "{who} is no werewolf. I checked.",
        "My vision cleared {who}.",
    ),
    ("medium", True): ("{who} was a werewolf.", "We were right about {who}: a werewolf."),
    ("medium", False): ("{who} was not a werewolf.", "We were wrong about {who}: no werewolf."),
}
_CALLING = (
    "I say we vote {who} out.",
    "My vote goes to {who}.",
    "Let's vote for {who}.",
    "Vote {who}!",
)
_SECONDING = (
    "I'm with {caller}: vote {who}.",
    "{caller} has a point about {who}.",
    "I'll back {caller} and vote for {who}.",
)
_CHANGING = ("I've changed my mind.", "I've thought again.", "That changes things.")
_DENYING = ("I'm just a villager.", "You'd be wasting a day: I'm a villager.", "It's not me.")
_REFUTING = ("I'm no werewolf, so {who} is lying.", "That's false, and now I know {who} is a fake.")
_OPENING = (
    "Good morning. What do you think, {who}?",
    "{who}, who do you suspect?",
    "You first, {who}.",
)
_ASKING = ("{who}, what did you see?", "What did the night show you, {who}?", "Any news, {who}?")
_HUNTING = ("Let's take {who} tonight.", "I'm going for {who}.", "{who} should be next.")


def by_day(mind: Mind, boldness: float, *, first_turn: bool) -> list[Line]:
    """On its first turn of a day, a bot mostly keeps its opinion until any seer has been heard."""
    cornered = _is_cornered(mind)
    if lines := _tell_story(mind, boldness, cornered=cornered):
        return lines
    if first_turn and mind.may_live("seer"):
        if not any(said.to is None for said in lines_since(mind.turn)):
            return [_open_the_day(mind)]
        if mind.hunches[mind.seat] > EAGER:
            return []
    return (_defend(mind) if cornered else []) or _call_for_a_vote(mind)


def by_night(mind: Mind) -> list[Line]:
    """One bot tells the pack whom it means to kill. Nothing is said to anyone else."""
    kills = mind.facts.dawns > 0 or mind.turn.rules.first_kill
    has_company = any(seat in mind.pack for seat in mind.others)
    if not (kills and has_company):
        return []
    proposals, chosen = choices.pack_proposals(mind), mind.turn.private.pending
    if not proposals:
        return [_propose_victim(mind)]
    latest = list(proposals.values())[-1]
    if chosen and chosen.target is not None and chosen.target != latest:
        text = f"Too late: I've already gone for {mind.turn.names[chosen.target]}."
        return [line(text, VoteClaim(seat=chosen.target), WOLVES_CHANNEL)]
    return []


def answer(mind: Mind, ask: Chat) -> list[Line]:
    """An answer on the channel where it was asked, if this seat may speak there."""
    if mind.seat not in mind.alive:
        return [_guess_from_the_grave(mind)] if ask.to == DEAD_CHANNEL else []
    if ask.to == WOLVES_CHANNEL:
        return [_propose_victim(mind)]
    suspect = choices.professed_suspect(mind)
    return [line(reason_against(mind, suspect), SideClaim(seat=suspect, evil=True))]


def _say(mind: Mind, wordings: tuple[str, ...], who: int | None = None, **blanks: object) -> str:
    name = "" if who is None else mind.turn.names[who]
    return fresh_phrase(wordings, mind.turn.talk, mind.rng, who=name, **blanks)


def _accusers(mind: Mind) -> list[int]:
    stories = mind.evidence.stories
    return [seat for seat in stories if (mind.seat, True) in stories[seat].sightings]


def _is_cornered(mind: Mind) -> bool:
    """Whether a seer has named this seat, or it leads today's calls with more than one."""
    calls = Counter(mind.evidence.calls.values())
    return bool(_accusers(mind)) or calls[mind.seat] >= max(2, *calls.values(), 0)


def _tell_story(mind: Mind, boldness: float, *, cornered: bool) -> list[Line]:
    lines = []
    role = mind.story.role if mind.story else role_to_claim(mind, boldness, cornered=cornered)
    if role is None:
        return []
    if not mind.story:
        rival = next(iter(mind.living_claimants(role)), None)
        wordings = _DISPUTING if rival is not None else _PLEADING if cornered else _CLAIMING
        if mind.facts.cast.count(role) > 1:
            wordings = ("I'm a {role}.",)
        lines.append(line(_say(mind, wordings, rival, role=role), RoleClaim(role=role)))
    lines += [_report(mind, role, sighting) for sighting in to_report(mind, role)]
    return lines[:LINES_A_CALL]


def _report(mind: Mind, role: Role, sighting: Sighting) -> Line:
    seat, evil = sighting
    return line(_say(mind, _SIGHTINGS[role, evil], seat), SawClaim(seat=seat, evil=evil))


def _open_the_day(mind: Mind) -> Line:
    """A question for a seer who is believed, or else for anyone."""
    for seer in mind.living_claimants("seer"):
        if mind.professed.credence(mind.evidence.stories[seer]) > BELIEVED:
            return line(_say(mind, _ASKING, seer), AskClaim(seat=seer))
    anyone = mind.rng.choice(mind.others)
    return line(_say(mind, _OPENING, anyone), AskClaim(seat=anyone))


def _defend(mind: Mind) -> list[Line]:
    """Once a day, and once against each false seer."""
    said = [claim for speaker, claim in mind.evidence.today if speaker == mind.seat]
    if said or mind.story:
        return []
    for speaker, claim in mind.evidence.today:
        if claim == SawClaim(seat=mind.seat, evil=True):
            return [line(_say(mind, _REFUTING, speaker), SideClaim(seat=speaker, evil=True))]
    if "villager" not in mind.facts.cast or mind.seat not in mind.evidence.calls.values():
        return []
    return [line(_say(mind, _DENYING), RoleClaim(role="villager"))]


def _call_for_a_vote(mind: Mind) -> list[Line]:
    """Only for the seat that its professed belief points to, and only if it will vote so."""
    calls, today = mind.evidence.calls, mind.evidence.today
    own_calls = sum(speaker == mind.seat and claim.type == "vote" for speaker, claim in today)
    if own_calls > 1 or mind.turn.private.pending:
        return []
    suspect = choices.professed_suspect(mind)
    backers = [caller for caller, target in calls.items() if target == suspect]
    if mind.seat in backers:
        return []
    if not own_calls:
        crowded = len(calls) >= CALLERS and mind.professed.werewolf[suspect] < SURE
        if crowded or len(backers) >= SECONDERS:
            return []
    if choices.vote(mind) != suspect:
        return []
    belief = mind.professed
    trusted = [seat for seat in backers if belief.evil(seat) < 0.5]
    if trusted and belief.werewolf[suspect] < BELIEVED:
        text = _say(mind, _SECONDING, suspect, caller=mind.turn.names[trusted[0]])
    else:
        text = f"{reason_against(mind, suspect)} {_say(mind, _CALLING, suspect)}"
        text = f"{_say(mind, _CHANGING)} {text}" if own_calls else text
    return [line(text, VoteClaim(seat=suspect))]


def _propose_victim(mind: Mind) -> Line:
    chosen = mind.turn.private.pending if mind.turn.table.phase == "night" else None
    victim = choices.victim(mind) if chosen is None or chosen.target is None else chosen.target
    return line(_say(mind, _HUNTING, victim), VoteClaim(seat=victim), WOLVES_CHANNEL)


def _guess_from_the_grave(mind: Mind) -> Line:
    """A spectator's guess, since the dead must learn no secret from each other's bots."""
    suspect = max(mind.alive, key=lambda seat: mind.public.werewolf[seat])
    text = f"From here, {mind.turn.names[suspect]} looks the likeliest werewolf."
    return line(text, SideClaim(seat=suspect, evil=True), DEAD_CHANNEL)
