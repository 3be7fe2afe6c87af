"""Why a seat is suspected, in words. A reason rests only on what everyone has seen or heard."""

from collections.abc import Iterator
from typing import NamedTuple

from playhall_bots.games.werewolf.elder.evidence import Story
from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_bots.social.phrases import listed
from playhall_protocol.talk import RoleClaim, SawClaim

BELIEVED = 0.4  # the credence at which a story is worth citing


class Reason(NamedTuple):
    """Wordings of one reason. Each has the blank `who`, and these others."""

    wordings: tuple[str, ...]
    blanks: dict[str, object]
    is_a_guess: bool = False  # it has no evidence against the seat, and says that it picks it


def _reason(*wordings: str, **blanks: object) -> Reason:
    return Reason(wordings, blanks)


def _guess(*wordings: str, **blanks: object) -> Reason:
    return Reason(wordings, blanks, is_a_guess=True)


def reasons_against(mind: Mind, suspect: int) -> list[Reason]:
    """At least one, and the strongest first."""
    story = mind.evidence.stories.get(suspect)
    reasons = [
        *(_disproofs(mind, story) if story else ()),
        *_from_sightings(mind, suspect),
        *(_doubts(mind, story) if story else ()),
        *_from_votes(mind, suspect),
    ]
    return reasons or [_by_elimination(mind, suspect)]


def _disproofs(mind: Mind, story: Story) -> Iterator[Reason]:
    """What the narrator has shown to be false."""
    names, facts, shown = mind.turn.names, mind.facts, dict(mind.facts.shown)
    for seat, evil in story.sightings:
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
    holders = [seat for seat in shown if shown[seat] == story.role]
    if len(holders) == facts.cast.count(story.role) == 1:
        yield _reason(
            "{other} was the real {role}, so {who} made it all up.",
            "{who} is no {role}. We know now that {other} was.",
            other=names[holders[0]],
            role=story.role,
        )


def _from_sightings(mind: Mind, suspect: int) -> Iterator[Reason]:
    names = mind.turn.names
    if mind.story and (suspect, True) in mind.story.sightings:
        yield _reason("I've told you what {who} is.", "I know that {who} is a werewolf.")
    for teller, story in mind.evidence.stories.items():
        accuses = teller != mind.seat and (suspect, True) in story.sightings
        if accuses and mind.professed.credence(story) > BELIEVED:
            if found := _werewolf_found_by(mind, story):
                yield _reason(
                    "{seer} was right about {found}, and now names {who}.",
                    seer=names[teller],
                    found=found,
                )
            else:
                yield _reason(
                    "{seer} saw a werewolf, and I believe it.",
                    "I'll take the word of {seer} on this.",
                    "Nothing disproves what {seer} saw.",
                    seer=names[teller],
                )
        if (suspect, False) in story.sightings and (teller, "werewolf") in mind.facts.shown:
            yield _reason("{wolf} vouched for {who}, and was a werewolf.", wolf=names[teller])


def _doubts(mind: Mind, story: Story) -> Iterator[Reason]:
    """What speaks against a story without disproving it to everyone."""
    names, stories, role = mind.turn.names, mind.evidence.stories, story.role
    if (mind.seat, True) in story.sightings:
        yield _reason("{who} calls me a werewolf, and I know that's a lie.")
    shown = dict(mind.facts.shown)
    rivals = [seat for seat in mind.evidence.claimants(role) if seat not in (story.teller, *shown)]
    if mind.facts.cast.count(role) > 1 or role in shown.values():
        rivals = []
    if mind.seat in rivals:
        yield _reason(
            "I'm the {role}, so {who} is lying.",
            "There's one {role}, and it isn't {who}.",
            role=role,
        )
    if _claimed_once_accused(mind, story):
        yield _reason("{who} only claimed to be the {role} after being named.", role=role)
    if rivals and mind.seat not in rivals:
        other = max(rivals, key=lambda seat: mind.professed.credence(stories[seat]))
        if found := _werewolf_found_by(mind, stories[other]):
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


def _werewolf_found_by(mind: Mind, story: Story) -> str | None:
    """The name of a seat that the story accuses, and that was then shown to be a werewolf."""
    for seat, evil in story.sightings if story.role == "seer" else ():
        if evil and (seat, "werewolf") in mind.facts.shown:
            return mind.turn.names[seat]
    return None


def _claimed_once_accused(mind: Mind, story: Story) -> bool:
    for line in mind.public_talk:
        claim = line.claim
        if line.seat == story.teller and isinstance(claim, RoleClaim | SawClaim):
            return False
        if isinstance(claim, SawClaim) and claim.seat == story.teller and claim.evil:
            return True
    return False


def _from_votes(mind: Mind, suspect: int) -> Iterator[Reason]:
    """Latest first. Voting with the crowd is no reason."""
    names, facts, werewolf = mind.turn.names, mind.facts, mind.professed.werewolf
    for day, ballot in reversed(list(enumerate(facts.ballots, 1))):
        out, target = facts.deaths[2 * day - 1], ballot[suspect]
        if target is None or target == out:
            continue
        if out is not None and werewolf[out] > 0.8:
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


def _by_elimination(mind: Mind, suspect: int) -> Reason:
    names, belief = mind.turn.names, mind.professed
    werewolf = belief.werewolf
    doubtful = [seat for seat in mind.others if werewolf[seat] >= werewolf[suspect] / 3]
    if doubtful == [suspect]:
        return _guess("Nobody else fits, so it has to be {who}.", "That leaves only {who}.")
    for teller, story in mind.evidence.stories.items():
        if (suspect, False) in story.sightings and teller != mind.seat:
            return _guess(
                "{seer} cleared {who}, but I doubt {seer}. I'd try {who}.",
                "I suspect {who}, who has only the word of {seer}.",
                seer=names[teller],
            )
    if len(doubtful) <= 3 and len(doubtful) < len(mind.others):
        return _guess(
            "For me it's down to {few}. I pick {who}.",
            "It must be {either}, and I'd start with {who}.",
            few=listed(names[seat] for seat in doubtful),
            either=listed((names[seat] for seat in doubtful), "or"),
        )
    for teller, story in mind.evidence.stories.items():
        cleared = [seat for seat, evil in story.sightings if not evil and seat in mind.alive]
        if cleared and belief.credence(story) > BELIEVED:
            return _guess(
                "{seer} cleared {cleared}. Of the rest, I'd try {who}.",
                "{seer} checked {cleared}, so I'm looking elsewhere: {who}.",
                seer="I" if teller == mind.seat else names[teller],
                cleared=listed("me" if seat == mind.seat else names[seat] for seat in cleared),
            )
    return _guess(
        "There's little to go on, but {who} is my guess.",
        "It's only a hunch, but I'd try {who}.",
        "If I had to pick now, I'd pick {who}.",
        "No proof yet. I lean towards {who}.",
    )
