"""When to claim a power, truly or not, and what to report of it."""

from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.choices import worth_a_look
from playhall_bots.games.werewolf.elder.evidence import POWERS, Sighting
from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_games.werewolf.models import WOLF_SIDE, Role

# The chances of a bluff.
TRAITOR_CLAIMS_SEER = 0.95
PACK_CLAIMS_SEER = {True: 0.08, False: 0.25}  # by whether the roles of the dead are shown
CORNERED_CLAIMS = 0.6  # a werewolf that is about to be voted out
ACCUSES = 0.65  # of an invented sighting being of a werewolf
LAST_DAY_TO_CLAIM_SEER = 2  # after which a claim has too many nights to account for
DISCREDITED = 0.02  # the credence below which a bluffer gives up


def role_to_claim(mind: Mind, boldness: float, *, cornered: bool) -> Role | None:
    """The power to claim now, if any. `boldness`, from 0 to 1, is drawn once for a game."""
    if mind.story:
        return None
    if mind.role in WOLF_SIDE:
        return _bluff(mind, boldness, cornered=cornered)
    if mind.role not in POWERS:
        return None
    found_one = any(one.evil for one in mind.turn.private.inspected)
    usurped = len(mind.evidence.claimants(mind.role)) >= mind.facts.cast.count(mind.role)
    has_news = {
        "seer": found_one or _seer_speaks_anyway(mind),
        "medium": found_one and not mind.turn.rules.reveal,
    }
    return mind.role if cornered or usurped or has_news.get(mind.role) else None


def _seer_speaks_anyway(mind: Mind) -> bool:
    """With no guard to watch over it, a seer in a big village waits for a second result."""
    return mind.may_live("guard") or len(mind.alive) <= 6 or mind.facts.dawns > 1


def _bluff(mind: Mind, boldness: float, *, cornered: bool) -> Role | None:
    def dares(chance: float) -> bool:
        return boldness > 1 - chance * mind.skill.nerve

    seers = mind.evidence.claimants("seer")
    left_to_the_pack = any(seat in mind.pack and seat in mind.alive for seat in seers)
    if mind.unchallenged and "seer" in mind.facts.cast and not left_to_the_pack and dares(1):
        return "seer"
    in_time = mind.facts.dawns <= LAST_DAY_TO_CLAIM_SEER and mind.may_live("seer")
    room_for_one_more = len(seers) <= mind.facts.cast.count("seer") + cornered
    if in_time and room_for_one_more and not left_to_the_pack:
        unprompted = TRAITOR_CLAIMS_SEER
        if mind.pack:  # once the seer's role is shown, a rival claim is a confession
            unprompted = PACK_CLAIMS_SEER[mind.turn.rules.reveal] / len(mind.pack)
        if dares(unprompted) and (seers or _seer_speaks_anyway(mind)):
            return "seer"
        if cornered and mind.pack and dares(CORNERED_CLAIMS / 2):
            return "seer"
    unclaimed = mind.may_live("guard") and not mind.evidence.claimants("guard")
    return "guard" if cornered and mind.pack and unclaimed and dares(CORNERED_CLAIMS) else None


def to_report(mind: Mind, role: Role) -> list[Sighting]:
    """What a seat that claims this role has yet to tell, werewolves first."""
    told = list(mind.story.sightings) if mind.story else []
    if role == mind.role:
        seen = dict.fromkeys((one.seat, one.evil) for one in mind.turn.private.inspected)
        news = [sighting for sighting in seen if sighting not in told]
    elif mind.role not in WOLF_SIDE or is_found_out(mind):
        news = []
    else:
        news = _invented(mind, role, told)
    return sorted(news, key=lambda sighting: not sighting[1])


def is_found_out(mind: Mind) -> bool:
    """A story that has been disproved is still worth telling to a village that does not notice."""
    if mind.story is None or mind.story.role == mind.role:
        return False
    return mind.public.credence(mind.story) < DISCREDITED and not mind.unchallenged


def _invented(mind: Mind, role: Role, told: list[Sighting]) -> list[Sighting]:
    """One sighting for each night or vote, which agrees with the facts and with those before."""
    story = list(told)
    owed = {"seer": mind.facts.dawns, "medium": len(mind.facts.voted_out)}.get(role, 0)
    while len(story) < owed:
        belief, named = mind.public.given_good(mind.seat, tuple(story)), [seat for seat, _ in story]
        if role == "medium":  # only a stand-in inherits this bluff
            seat = next(seat for seat in mind.facts.voted_out if seat not in named)
        elif (scapegoat := _scapegoat(mind, belief, named)) is not None:
            story.append((scapegoat, True))
            continue
        else:
            seat = worth_a_look(mind, belief, named)
        if seat in named:
            break
        story.append((seat, belief.werewolf[seat] > 0.99))
    return story[len(told) :]


def _scapegoat(mind: Mind, professed: Belief, named: list[int]) -> int | None:
    """The seat to accuse, if it accuses one: the least likely to be on its own side."""
    if not (mind.unchallenged or mind.last_chance or mind.rng.random() < ACCUSES):
        return None
    outsiders = [seat for seat in mind.others if seat not in (*named, *mind.pack)]
    if mind.unchallenged:  # its claim need not hold up, and the few who argue may be its allies
        risks = {seat: mind.private.evil(seat) + (seat in mind.arguers) for seat in outsiders}
    else:
        plausible = [seat for seat in outsiders if professed.werewolf[seat] > 0.01]
        risks = {seat: mind.private.evil(seat) + 0.1 * mind.hunches[seat] for seat in plausible}
    return min(risks, key=risks.__getitem__, default=None)
