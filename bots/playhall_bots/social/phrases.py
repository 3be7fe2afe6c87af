"""Choosing words, so that a table of bots does not say the same thing in the same way."""

import random
from collections.abc import Iterable, Sequence
from functools import cache

from playhall_protocol.talk import Chat, Claim

Line = dict[str, str | Claim]  # as `Bot.talk` returns them


def line(text: str, claim: Claim | None = None, to: str | None = None) -> Line:
    parts = {"text": text, "claim": claim, "to": to}
    return {key: part for key, part in parts.items() if part is not None}


def fresh_phrase(
    wordings: Sequence[str], talk: Sequence[Chat], rng: random.Random, **blanks: object
) -> str:
    """One of the `wordings` with its blanks filled: one of those heard least in this game."""
    uses = [sum(is_worded(said.text, wording) for said in talk) for wording in wordings]
    freshest = [wording for wording, used in zip(wordings, uses, strict=True) if used == min(uses)]
    return rng.choice(freshest).format(**blanks)


def is_worded(text: str, wording: str) -> bool:
    """Whether `text` has the wording's longest run of fixed words, whatever filled its blanks."""
    return _fixed_words(wording) in text


@cache
def _fixed_words(wording: str) -> str:
    return max(wording.replace("}", "{").split("{")[::2], key=len)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """As in "Ada, Bo and Cy"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last
