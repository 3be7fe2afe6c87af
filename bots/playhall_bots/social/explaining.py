"""Explaining the rules and what has happened, in the game's own words. Nothing here is secret."""

from typing import Any

from playhall_bots.social.questions import Question
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_engine.reader.text import normalise
from playhall_engine.turn import AnyTurn

# What a question may say, and a word that marks the paragraph of the game's help that answers it.
_RULE_CUES = {
    "lady|lake": "lady",
    "shot|shoot|assassinat\\w+": "shot",
    "tie|ties|tied|draw|reject\\w*|hammer|propos\\w+|leader|vot\\w+|skip|abstain|day": "tie",
    "fail\\w*|cards?|success|quests? work|missions? work": "cards",
    "night|kill\\w*": "names",
    "dead|die|dies": "dead",
}
# The same, for a line of the game's table.
_TABLE_CUES = {
    "alive|left|still in|in the game|how many|(is|are|S) dead|role was|what was|flip|was S": (
        "Alive",
        "Dead",
    ),
    "score|winning|losing": ("Quests", "Alive"),
    "lady": ("The Lady",),
    "is on": ("Team",),
    "day|round|phase|is it night": ("Day", "Night", "Quests"),
}
# The same, for the types of event.
_EVENT_CUES = {
    "voted|rejected|approved|votes?": ("voted",),
    "died|die|killed|eaten|night": ("dawn",),
    "proposed|picked|went|was on": ("proposed",),
    "quest|mission": ("quested",),
}


def explain_rules(turn: AnyTurn, question: Question) -> str:
    """Return the paragraph of the game's help that fits best. The first says how to win."""
    paragraphs, cast = _narrator(turn).help(), turn.rules.cast(turn.seats)
    if question.has("(what|which) roles"):
        return f"In this game we have: {', '.join(dict.fromkeys(cast))}."
    if (role := question.role) and role not in cast:
        return f"There is no {role} in this game."
    if role and not question.has("how many|win|wins"):
        return next(
            (one for one in paragraphs if one.lower().startswith(f"{role}:")), paragraphs[0]
        )
    for cue, mark in _RULE_CUES.items():
        if question.has(cue):
            fitting = (one for one in paragraphs if mark in normalise(one).split())
            return next(fitting, "That plays no part in this game.")
    return paragraphs[0] if question.has("win|wins|how many") else " ".join(paragraphs[:2])


def recap(turn: AnyTurn, question: Question) -> str:
    """Return what was asked about the table or an event, or else the latest events."""
    narrator = _narrator(turn)
    events = [(event.type, narrator.event(event)) for event in turn.history]
    table = narrator.table(turn.table)
    if question.has("turn|waiting|time|how long"):
        waiting = turn.table.waiting
        return (
            f"We're waiting for {narrator.listed(waiting)}."
            if waiting
            else "We all choose at once."
        )
    for cue, openings in _TABLE_CUES.items():
        if question.has(cue) and (lines := [one for one in table if one.startswith(openings)]):
            return " ".join(lines)
    for cue, types in _EVENT_CUES.items():
        if question.has(cue):
            told = (text for kind, text in reversed(events) if kind in types)
            return next(told, "That hasn't happened yet.")
    latest = " ".join(text for _, text in events[-2:])
    return latest or "Nothing has happened yet: the game has only just begun."


def _narrator(turn: AnyTurn) -> Narrator[Any]:
    return find_game(turn.game).narrator(turn.rules, turn.names)
