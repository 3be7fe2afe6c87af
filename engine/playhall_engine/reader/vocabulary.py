"""The words that a game's players use for its roles and sides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    """Helps the reader with one game's talk. Each entry is a word or a short phrase.

    The roles' own names, regular plurals, and general words such as "sus" need no entry.
    """

    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # other words for each role
    evil_roles: Sequence[str] = ()  # to give a seat one of these is to call it evil
    good_roles: Sequence[str] = ()
    plain_role: str | None = None  # the good one with no power, left to a seat that disowns its own
    seeing_roles: Sequence[str] = ()  # those whose power shows a seat's side
    evil: Sequence[str] = ()  # other words for a seat on the evil side
    good: Sequence[str] = ()
    checks: Sequence[str] = ()  # words which show that a power told the speaker a seat's side
