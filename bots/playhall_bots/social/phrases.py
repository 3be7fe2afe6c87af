"""Filling in templates, so that a table of bots does not keep using the same words."""

import random
from collections.abc import Iterable, Sequence
from functools import cache

from playhall_protocol.talk import Chat, Claim

Line = dict[str, str | Claim | bool]  # as `Bot.talk` returns them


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
