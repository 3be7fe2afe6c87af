"""Why a seat is suspected, in words. A reason rests only on what everyone has seen or heard."""

from collections.abc import Iterator
from typing import NamedTuple

from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_bots.social.phrases import fresh_phrase, listed

BELIEVED = 0.4  # the credence at which a story is worth citing


class Reason(NamedTuple):
    """Wordings of one reason. Each has the blank `who`, and these others."""

    wordings: tuple[str, ...]
    blanks: dict[str, object]


_HUNCHES = (
    "There's little to go on, but {who} is my guess.",
    "Nothing clears {who} so far.",
    "It's only a hunch, but I don't trust {who}.",
    "Nobody has vouched for {who}.",
)


def reason_against(mind: Mind, suspect: int) -> str:
    """The strongest reason; or, for each seat that has already called for this vote, the next."""
    names, talk = mind.turn.names, mind.turn.talk
    reasons = [*_from_stories(mind, suspect), *_from_votes(mind, suspect)]
    reasons = reasons or [_by_elimination(mind, suspect)]
    given = sum(target == suspect for target in mind.evidence.calls.values())
    wordings, blanks = reasons[given if given < len(reasons) else 0]
    return fresh_phrase(wordings, talk, mind.rng, who=names[suspect], **blanks)


def _from_stories(mind: Mind, suspect: int) -> Iterator[Reason]:
    names, stories = mind.turn.names, mind.evidence.stories
    if mind.story and (suspect, True) in mind.story.sightings:
        yield Reason(("I saw what {who} is.", "I know that {who} is a werewolf."), {})
    if suspect in stories:
        yield from _holes_in_story(mind, suspect)
    for teller, story in stories.items():
        accuses = teller != mind.seat and (suspect, True) in story.sightings
        if accuses and mind.professed.credence(story) > BELIEVED:
            wordings = (
                "{seer} saw a werewolf in {who}.",
                "I believe {seer} about {who}.",
                "{seer} named {who}, and that story holds up.",
            )
            yield Reason(wordings, {"seer": names[teller]})
    for teller, story in stories.items():
        if (suspect, False) in story.sightings and (teller, "werewolf") in mind.facts.shown:
            wordings = ("{wolf} vouched for {who}, and was a werewolf.",)
            yield Reason(wordings, {"wolf": names[teller]})


def _holes_in_story(mind: Mind, suspect: int) -> Iterator[Reason]:
    names, facts, story = mind.turn.names, mind.facts, mind.evidence.stories[suspect]
    shown = dict(facts.shown)
    for seat, evil in story.sightings:
        blanks: dict[str, object] = {"other": names[seat], "role": shown.get(seat)}
        if evil and seat in shown and shown[seat] != "werewolf":
            wordings = (
                "{who} called {other} a werewolf, but {other} was a {role}.",
                "{who} lied to us about {other}.",
            )
            yield Reason(wordings, blanks)
        elif evil and seat in facts.killed:
            yield Reason(
                ("{who} called {other} a werewolf, yet the wolves killed {other}.",), blanks
            )
        elif not evil and shown.get(seat) == "werewolf":
            yield Reason(("{who} cleared {other}, who turned out to be a werewolf.",), blanks)
        elif evil and seat == mind.seat:
            yield Reason(("{who} calls me a werewolf, and I know that's a lie.",), blanks)
    if facts.cast.count(story.role) > 1:
        return
    holders = [seat for seat, role in facts.shown if role == story.role]
    rivals = [seat for seat in mind.evidence.claimants(story.role) if seat != suspect]
    rivals = [seat for seat in rivals if seat not in shown]
    if holders:
        wordings = (
            "{other} was the {role}, so {who} is lying.",
            "{who} is no {role}: {other} was.",
        )
        yield Reason(wordings, {"other": names[holders[0]], "role": story.role})
    elif mind.seat in rivals:
        wordings = ("I'm the {role}, so {who} is lying.", "There's one {role}, and it isn't {who}.")
        yield Reason(wordings, {"role": story.role})
    elif rivals:
        wordings = (
            "{who} and {other} can't both be the {role}, and I believe {other}.",
            "Of those who claim to be the {role}, I trust {other} over {who}.",
        )
        likeliest = max(
            rivals, key=lambda seat: mind.professed.credence(mind.evidence.stories[seat])
        )
        yield Reason(wordings, {"other": names[likeliest], "role": story.role})


def _from_votes(mind: Mind, suspect: int) -> Iterator[Reason]:
    """Latest first. Voting with the crowd is no reason."""
    names, facts, werewolf = mind.turn.names, mind.facts, mind.professed.werewolf
    for day, ballot in reversed(list(enumerate(facts.ballots, 1))):
        out, target = facts.deaths[2 * day - 1], ballot[suspect]
        if target is None or target == out:
            continue
        blanks = {"day": day, "target": names[target], "out": "" if out is None else names[out]}
        if out is not None and werewolf[out] > 0.8:
            wordings = (
                "On day {day} we caught {out}, but {who} voted for {target}.",
                "{who} wouldn't vote for {out} on day {day}.",
            )
            yield Reason(wordings, blanks)
        elif target in facts.killed:
            wordings = (
                "{who} voted for {target} on day {day}, and the wolves wanted {target} too.",
            )
            yield Reason(wordings, blanks)


def _by_elimination(mind: Mind, suspect: int) -> Reason:
    names, werewolf = mind.turn.names, mind.professed.werewolf
    doubtful = [seat for seat in mind.others if werewolf[seat] >= werewolf[suspect] / 3]
    cleared = [names[seat] for seat in mind.others if seat not in doubtful]
    if doubtful == [suspect]:
        return Reason(("Nobody else fits but {who}.", "That leaves only {who}."), {})
    for teller, story in mind.evidence.stories.items():
        if (suspect, False) in story.sightings:
            wordings = (
                "{seer} cleared {who}, but I doubt {seer}.",
                "Only {seer} vouches for {who}.",
            )
            return Reason(wordings, {"seer": names[teller]})
    if len(doubtful) <= 3 and cleared:
        wordings = ("I suspect {few}, and {who} most.", "For me it's down to {few}. I pick {who}.")
        return Reason(wordings, {"few": listed(names[seat] for seat in doubtful)})
    if 0 < len(cleared) <= 3:
        wordings = (
            "I doubt it's {cleared}, but nothing clears {who}.",
            "If it isn't {cleared}, {who} is as likely as anyone.",
        )
        return Reason(wordings, {"cleared": listed(cleared, "or")})
    return Reason(_HUNCHES, {})
