"""Filling in templates, so that a table of bots does not keep using the same words."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import cache

from playhall_protocol.talk import Chat, Claim

Line = dict[str, str | Claim | bool]  # as `Bot.talk` returns them
_SECOND_PERSON = {
    "isn't": "aren't", "is": "are", "was": "were", "has": "have",
    "calls": "call", "looks": "look", "seems": "seem", "worries": "worry",
}  # fmt: skip


def line(text: str, claim: Claim | None = None, to: str | None = None) -> Line:
    """Return a line that asserts its claim and no more: without one, nothing is read in it."""
    parts = {"text": text, "claim": claim, "to": to, "plain": None if claim else True}
    return {key: part for key, part in parts.items() if part is not None}


def claims_in(lines: Iterable[Line]) -> list[Claim]:
    claims = (one.get("claim") for one in lines)
    return [claim for claim in claims if not isinstance(claim, str | bool | None)]


def fill_template(
    templates: Sequence[str], talk: Sequence[Chat], rng: random.Random, **blanks: object
) -> str:
    """Fill in one of the templates that have been used least in this game's talk."""
    uses = [sum(uses_template(said.text, template) for said in talk) for template in templates]
    least_used = [
        template for template, used in zip(templates, uses, strict=True) if used == min(uses)
    ]
    return rng.choice(least_used).format(**blanks)


def uses_template(text: str, template: str) -> bool:
    """Return whether `text` contains the template's longest run of fixed words."""
    return _fixed_words(template) in text


@cache
def _fixed_words(template: str) -> str:
    return max(template.replace("}", "{").split("{")[::2], key=len)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as in "Ada, Bo and Cy"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def in_second_person(text: str, name: str) -> str:
    """Reword a line that speaks of its hearer by name. "Hello, Bo" and "Vote Bo!" stay."""
    named = rf"(?<!Vote )(?<!\w){re.escape(name)}(?!\w)"

    def reworded(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        if before.endswith(", ") and not found["verb"] and after[:1] in ".,!?:":
            return found[0]
        you = "your" if found["owns"] else "you"
        if not before or before.endswith((". ", "! ", "? ")):
            you = you.title()
        return f"{you} {_SECOND_PERSON[found['verb']]}" if found["verb"] else you

    verbs = "|".join(_SECOND_PERSON)
    said = re.sub(rf"{named}(?:(?P<owns>'s)| (?P<verb>{verbs})\b)?", reworded, text)
    return re.sub(r"(?<=\byou: ).*", lambda reason: they_as_you(reason[0]), said)


def they_as_you(reason: str) -> str:
    """Reword a reason that is about its hearer, and calls them "they"."""
    return re.sub(r"\bthey\b|(?<!of )\bthem\b", "you", reason)


def rough_percent(chance: float) -> int:
    """Return a chance as a person would say it: a percentage, to the nearest five."""
    return 5 * round(20 * chance)
