"""Describing one reference to a seat as a list of features, for the model to weigh."""

from collections.abc import Sequence

from playhall_engine.reader.clauses import DESCRIPTIONS, Clause
from playhall_engine.reader.moods import is_question, is_request
from playhall_engine.reader.references import Context, Reference

_WINDOW = 7  # words on either side


def features(
    clauses: Sequence[Clause],
    reference: Reference,
    context: Context,
    *,
    voting: bool,
    private: bool,
) -> list[str]:
    """Return a reference's features. `voting` is whether the game's seats vote each other out."""
    clause, place, mood = clauses[reference.clause], reference.place, reference.mood
    tags, words = clause.tags, clause.words
    start = max(0, place - _WINDOW)
    left = ["^", "^", "^", *tags[start : max(0, place)]]
    right = [*tags[place + 1 : place + 1 + _WINDOW], "$", "$", "$"]
    kind = "UNSAID" if place < 0 else "SELF" if reference.source == "self" else tags[place]
    who = kind if kind in ("SELF", "UNSAID") else "OTHER"
    cue = f"{reference.before}/{reference.after}"
    asks = "?" if is_question(clause) else "."
    game = "voting" if voting else "teams"
    l1, l2, l3 = left[-1], " ".join(left[-2:]), " ".join(left[-3:])
    r1, r2, r3 = right[0], " ".join(right[:2]), " ".join(right[:3])
    previous = clauses[reference.clause - 1].tags if reference.clause else ["^"]
    following = clauses[reference.clause + 1].tags if reference.clause + 1 < len(clauses) else ["$"]

    found = [
        "bias",
        f"kind {kind} {game}",
        f"source {kind} {reference.source}",
        f"source {kind} {reference.source} {asks}",
        f"source {reference.source} {cue}",
        f"sign {reference.sign} {mood}",
        f"sign {reference.sign} {mood} {kind} {reference.source}",
        f"mood {mood}",
        f"mood {who} {mood}",
        f"before {reference.before}",
        f"after {reference.after}",
        f"before {who} {reference.before} {mood}",
        f"after {who} {reference.after} {mood}",
        f"cue {kind} {cue} {game}",
        f"cue {cue} {mood}",
        f"left {who} {l1}",
        f"left {who} {l2}",
        f"left {who} {l3}",
        f"right {who} {r1}",
        f"right {who} {r2}",
        f"right {who} {r3}",
        f"around {kind} {l1} _ {r1} {asks}",
        f"around {who} {l1} _ {r1} {game}",
        f"around {who} {l2} _ {r1}",
        f"around {who} {l1} _ {r2}",
        f"opens {who} {tags[0]} {asks}",
        f"size {kind} {min(len(tags), 6)} {min(len(clauses), 3)} {game} {asks}",
    ]
    found += {f"earlier {who} {tag}" for tag in left[3:]}
    found += {f"later {who} {tag}" for tag in right[:-3]}
    if len(tags) <= 2:  # a name alone takes its sense from the clauses beside it
        found += [
            f"follows {who} {previous[-1]}",
            f"precedes {who} {following[0]}",
            f"precedes {who} {' '.join(following[:2])}",
            f"alone {kind} {' '.join(tags)} {previous[0] == '^'} {following[0] == '$'} {asks}",
        ]
    for side, near in (("before", reference.before), ("after", reference.after)):
        if near.tag:
            beyond = near.place + (1 if side == "after" else -1)
            found += [
                f"{side} {near} says {words[near.place].text}",
                f"{side} {who} {near} then {tags[beyond] if 0 <= beyond < len(tags) else '|'}",
            ]
    if reference.after.tag:
        link = " ".join(tags[place + 1 : reference.after.place])
        is_role = bool(words[reference.after.place].role)
        found += [f"link {reference.after} {link}", f"link {link} role {is_role}"]
    if reference.before.tag:
        lead = tags[max(0, reference.before.place - 2) : reference.before.place]
        found.append(f"lead {reference.before} {' '.join(lead)}")
    if cue == "/":
        nearby = DESCRIPTIONS.intersection([*left, *right])
        found += [f"near {who} {tag} {mood}" for tag in nearby]
    if l1 == "NOT" and len(tags) <= 3:  # "I trust Bo, but not Cy"
        found += {f"contrast {who} {tag}" for tag in previous[:_WINDOW]}
    if private:
        found += [f"private {kind} {cue}", f"private {kind} {l1} _ {r1} {asks}"]
    if place >= 0:
        found.append(f"word {words[place].text} {cue}")
        if place:
            found.append(f"word {who} {words[place - 1].text} _")
        if place + 1 < len(words):
            found.append(f"word {who} _ {words[place + 1].text}")
    if kind == "SELF":
        found.append(f"accused {context.accuser is not None} {cue} {r2}")
    elif reference.source == "call":
        beside = [clause] if len(tags) > 2 else clauses[max(0, reference.clause - 1) :][:3]
        found.append(f"call {any(is_question(c) or is_request(c) for c in beside)}")
        found += {f"call near {tag}" for near in beside for tag in near.tags[:4]}
    elif place == 0 or l1 in ("that", "THINK", "how"):  # "Bo did this and that, which is odd"
        rest = [*tags[place + 1 + _WINDOW :], *following[:_WINDOW]]
        found += {f"remark {who} {tag} {cue}" for tag in DESCRIPTIONS.intersection(rest)}
    return found
