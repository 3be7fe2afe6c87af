"""Sorting words and phrases into the few kinds that the reader's rules and model speak of.

A kind is a tag in capitals. A role is EVIL, ALLY if it is good, or else ROLE. Any other word is
its own tag.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from playhall_engine.reader.general_words import FILLER, GENERAL, WITH_TEAMS, WITH_VOTES
from playhall_engine.reader.names import COMMON_WORDS, near_spellings
from playhall_engine.reader.text import normalise
from playhall_engine.reader.vocabulary import Vocabulary

_LONGEST_MISSPELT = 14


class Entry(NamedTuple):
    tag: str
    role: str | None = None  # the role in play that the phrase names


class Lexicon:
    """The general words, with those of one game and its roles in play."""

    def __init__(
        self, vocabulary: Vocabulary, roles: Sequence[str], claim_types: Sequence[str]
    ) -> None:
        self._entries: dict[tuple[str, ...], Entry] = {}
        kinds = GENERAL | (WITH_VOTES if "vote" in claim_types else {})
        kinds |= WITH_TEAMS if "team" in claim_types else {}
        for tag, phrases in kinds.items():
            self._entries |= {tuple(phrase.split()): Entry(tag) for phrase in phrases.split(", ")}
        for tag, words in (("EVIL", vocabulary.evil), ("GOOD", vocabulary.good)):
            self._entries |= {_spelt(phrase): Entry(tag) for phrase in words}
        self._entries |= {_spelt(phrase): Entry("CHECK") for phrase in vocabulary.checks}
        for role in dict.fromkeys([*vocabulary.roles, *vocabulary.good_roles, *roles]):
            for phrase in map(_spelt, (*vocabulary.roles.get(role, ()), role)):
                tag = self._tag_of_role(vocabulary, role, phrase)
                self._entries[phrase] = Entry(tag, role if role in roles else None)
        self._entries.pop((), None)

        self._lengths: dict[str, list[int]] = defaultdict(list)  # by first word, longest first
        self._misspelt: dict[str, str] = {}
        for phrase, entry in sorted(self._entries.items(), key=lambda item: -len(item[0])):
            if len(phrase) not in self._lengths[phrase[0]]:
                self._lengths[phrase[0]].append(len(phrase))
            if len(phrase) == 1 and len(phrase[0]) >= 4 and entry.tag != FILLER:
                self._misspelt |= dict.fromkeys(near_spellings(phrase[0]), phrase[0])
        self.known = {word for phrase in self._entries for word in phrase} | COMMON_WORDS

    def _tag_of_role(self, vocabulary: Vocabulary, role: str, phrase: tuple[str, ...]) -> str:
        general = self._entries.get(phrase, Entry("")).tag
        if role in vocabulary.evil_roles:
            return "EVIL"
        if role in vocabulary.good_roles:
            return "GOOD" if general == "GOOD" else "ALLY"
        return general if general in ("EVIL", "GOOD") else "ROLE"

    def corrected(self, word: str) -> str:
        """Return the entry of which a word is the plural or a misspelling, or else the word."""
        if (word,) in self._entries:
            return word
        singular = self._entries.get((word.removesuffix("s"),))
        if singular and singular.tag in ("EVIL", "ALLY", "ROLE"):
            return word[:-1]
        if word in self.known or not 4 <= len(word) <= _LONGEST_MISSPELT:
            return word
        for near in near_spellings(word):
            # In a short word, a changed letter makes another word too often.
            if (meant := self._misspelt.get(near)) and (len(word) > 5 or _is_slip(word, meant)):
                return meant
        return word

    def entry_at(self, words: tuple[str, ...], start: int) -> tuple[Entry, int]:
        """Return the entry for the longest phrase that begins here, and its length."""
        for length in self._lengths.get(words[start], ()):
            phrase = words[start : start + length]
            if entry := self._entries.get(phrase):
                return entry, len(phrase)
        return Entry(words[start]), 1


def _spelt(phrase: str) -> tuple[str, ...]:
    return tuple(normalise(phrase).split())


def _is_slip(word: str, meant: str) -> bool:
    """Return whether a word has just the letters of another, or all but one of a longer one."""
    return set(word) == set(meant) or len(word) < len(meant)


@lru_cache(maxsize=256)
def lexicon(
    vocabulary: Vocabulary, roles: tuple[str, ...], claim_types: tuple[str, ...]
) -> Lexicon:
    return Lexicon(vocabulary, roles, claim_types)
