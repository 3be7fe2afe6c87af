"""When to claim a power, truly or not, and what to report of it."""

from collections.abc import Callable

from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.choices import seat_to_inspect, win_chances
from playhall_bots.games.werewolf.elder.evidence import POWERS, Sighting
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_games.werewolf.models import WOLF_SIDE, Role
from playhall_protocol.talk import Claim, RoleClaim, SawClaim

# The chances of a bluff.
TRAITOR_CLAIMS_SEER = 0.95
PACK_CLAIMS_SEER = {True: 0.08, False: 0.25}  # by whether the roles of the dead are shown
CORNERED_CLAIMS = 0.6  # a werewolf that is about to be voted out
ACCUSES = 0.65  # of an invented sighting being of a werewolf
LAST_DAY_TO_CLAIM_SEER = 2  # after which a claim has too many nights to account for
DISCREDITED = 0.02  # a bluffer gives up once its claim is less likely than this
# In an endgame, where it weighs its words by its chance of winning.
SPEAKS_FIRST = 0.1  # the chance that a traitor does not wait for the true seer
WEREWOLF_CONSIDERS_A_BLUFF = 0.25
WORTH_SAYING = 0.02  # the least gain for which it bluffs as a werewolf, or confesses
WEREWOLF_ANSWERS = 0.5  # the chance that it owns up once its traitor has
NAMES_ITS_RIVAL = 0.06  # a lone rival is seldom its ally, and many tables then vote one of them out
TAKEN_AT_ITS_WORD = 0.3  # the chance that the table votes out whomever it accuses, unweighed
STORY_NOISE = 0.1  # so that it does not always tell the same story


def role_to_claim(view: Perspective, boldness: float, *, cornered: bool) -> Role | None:
    """Return the power to claim now, if any. `boldness`, from 0 to 1, is drawn once a game."""
    if view.claim or view.confessed:
        return None
    if view.role in WOLF_SIDE:
        return _bluff(view, boldness, cornered=cornered)
    if view.role not in POWERS:
        return None
    found_one = any(one.evil for one in view.turn.private.inspected)
    contested = len(view.evidence.claimants(view.role)) >= view.facts.cast.count(view.role)
    has_news = {
        "seer": found_one or _is_time_to_claim_seer(view),
        "medium": found_one and not view.turn.rules.reveal,
    }
    return view.role if cornered or contested or has_news.get(view.role) else None


def confession(view: Perspective) -> Role | None:
    """Return its true role, if owning up would let the wolves' side outvote the village today."""
    if view.role not in WOLF_SIDE or view.confessed or not (view.in_endgame and view.last_chance):
        return None
    if 2 * sum(map(view.private.evil, view.alive)) <= len(view.alive):
        return None
    if any(seat in view.others for seat in view.evidence.confessions):
        return view.role
    chance = _chance_after(view, RoleClaim(role=view.role))
    if view.role == "traitor":  # a werewolf that answers in kind leaves nothing to guess
        chance += WEREWOLF_ANSWERS * (1 - chance)
    return view.role if chance > _chance_after(view) + WORTH_SAYING else None


def _chance_after(view: Perspective, *claims: Claim) -> float:
    """Return its chance of winning an endgame, if it says this and then votes its best."""
    return max(win_chances(view.after_saying(*claims) if claims else view).values())


def _is_time_to_claim_seer(view: Perspective) -> bool:
    """Return whether a seer should claim now. Unguarded in a big village, it waits a night."""
    return view.may_live("guard") or len(view.alive) <= 6 or view.facts.dawns > 1


def _bluff(view: Perspective, boldness: float, *, cornered: bool) -> Role | None:
    def dares(chance: float) -> bool:
        return boldness > 1 - chance * view.skill.bluff_scale

    seers = view.evidence.claimants("seer")
    left_to_the_pack = any(seat in view.pack and seat in view.alive for seat in seers)
    if view.unchallenged and "seer" in view.facts.cast and not left_to_the_pack and dares(1):
        return "seer"
    in_time = view.facts.dawns <= LAST_DAY_TO_CLAIM_SEER and view.may_live("seer")
    room_for_one_more = len(seers) <= view.facts.cast.count("seer") + cornered
    if in_time and view.in_endgame and view.facts.dawns == 1 and not left_to_the_pack:
        return "seer" if _bluff_pays(view, dares, cornered=cornered) else None
    if in_time and room_for_one_more and not left_to_the_pack:
        unprompted = TRAITOR_CLAIMS_SEER
        if view.pack:  # once the seer's role is shown, a rival claim is a confession
            unprompted = PACK_CLAIMS_SEER[view.turn.rules.reveal] / len(view.pack)
        if dares(unprompted) and (seers or _is_time_to_claim_seer(view)):
            return "seer"
        if cornered and view.pack and dares(CORNERED_CLAIMS / 2):
            return "seer"
    unclaimed = view.may_live("guard") and not view.evidence.claimants("guard")
    return "guard" if cornered and view.pack and unclaimed and dares(CORNERED_CLAIMS) else None


def _bluff_pays(view: Perspective, dares: Callable[[float], bool], *, cornered: bool) -> bool:
    """Return whether to claim to be the seer on the first day of a small game."""
    seers = view.evidence.claimants("seer")
    if not view.pack and len(seers) < 2:
        return dares(TRAITOR_CLAIMS_SEER if seers else SPEAKS_FIRST)
    if view.pack and not (seers and (cornered or dares(WEREWOLF_CONSIDERS_A_BLUFF))):
        return False
    return max(_stories(view, []).values(), default=0) > _chance_after(view) + WORTH_SAYING


def to_report(view: Perspective, role: Role) -> list[Sighting]:
    """Return the sightings that a claimant of this role has yet to report, werewolves first."""
    told = list(view.claim.sightings) if view.claim else []
    if role == view.role:
        seen = dict.fromkeys((one.seat, one.evil) for one in view.turn.private.inspected)
        news = [sighting for sighting in seen if sighting not in told]
    elif view.role not in WOLF_SIDE or is_bluff_disproved(view):
        news = []
    else:
        news = _invented_sightings(view, role, told)
    return sorted(news, key=lambda sighting: not sighting[1])


def is_bluff_disproved(view: Perspective) -> bool:
    """Return whether its bluff is disproved, at a table where somebody would notice."""
    if view.claim is None or view.claim.role == view.role:
        return False
    return view.public.chance_true(view.claim) < DISCREDITED and not view.unchallenged


def _invented_sightings(view: Perspective, role: Role, told: list[Sighting]) -> list[Sighting]:
    """Invent a sighting for each night or vote, consistent with the facts and earlier ones."""
    sightings = list(told)
    owed = {"seer": view.facts.dawns, "medium": len(view.facts.voted_out)}.get(role, 0)
    weighs = view.in_endgame and not view.unchallenged  # else nobody would weigh its story
    while len(sightings) < owed:
        belief = view.public.given_good(view.seat, tuple(sightings))
        named = [seat for seat, _ in sightings]
        if role == "medium":  # only a stand-in inherits this bluff
            seat = next(seat for seat in view.facts.voted_out if seat not in named)
        elif weighs and len(sightings) == owed - 1 and (best := _stories(view, sightings)):
            sightings.append(max(best, key=best.__getitem__))
            continue
        elif (accused := _seat_to_accuse(view, belief, named)) is not None:
            sightings.append((accused, True))
            continue
        else:
            seat = seat_to_inspect(view, belief, named)
        if seat in named:
            break
        sightings.append((seat, belief.werewolf[seat] > 0.99))
    return sightings[len(told) :]


def _stories(view: Perspective, told: list[Sighting]) -> dict[Sighting, float]:
    """Return its chance of winning an endgame with each sighting that a seer could add to these."""
    story: list[Claim] = [RoleClaim(role="seer")]
    story += [SawClaim(seat=seat, evil=evil) for seat, evil in told]
    werewolf = view.public.given_good(view.seat, tuple(told)).werewolf
    # Until the true seer has spoken, an accusation is as likely to hit its own werewolf as anyone.
    rivals = view.living_claimants("seer")
    may_accuse = bool(view.pack or view.facts.ballots or rivals)
    sightings = [
        (seat, evil)
        for seat in view.others
        for evil in (False, True)[: 1 + may_accuse]
        if seat not in dict(told) and abs(werewolf[seat] - evil) < 0.99
    ]
    return {
        (seat, evil): _chance_after(view, *story, SawClaim(seat=seat, evil=evil))
        + NAMES_ITS_RIVAL * (evil and rivals == [seat])
        - TAKEN_AT_ITS_WORD * evil * view.private.werewolf[seat]
        + STORY_NOISE * (view.noise[seat] - 0.5)
        for seat, evil in sightings
    }


def _seat_to_accuse(view: Perspective, claimed: Belief, named: list[int]) -> int | None:
    """Return the seat least likely to be on its own side, or None to accuse nobody."""
    if not (view.unchallenged or view.last_chance or view.rng.random() < ACCUSES):
        return None
    outsiders = [seat for seat in view.others if seat not in (*named, *view.pack)]
    if view.unchallenged:  # its claim need not hold up, and the few who argue may be its allies
        risks = {seat: view.private.evil(seat) + (seat in view.arguers) for seat in outsiders}
    else:
        plausible = [seat for seat in outsiders if claimed.werewolf[seat] > 0.01]
        risks = {seat: view.private.evil(seat) + 0.1 * view.noise[seat] for seat in plausible}
    return min(risks, key=risks.__getitem__, default=None)
