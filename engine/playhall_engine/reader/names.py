"""Finding the seats that a line names, though a name be shortened, misspelt or a plain word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from playhall_engine.reader.general_words import GENERAL
from playhall_engine.reader.text import TextToken, tokenise

COMMON_WORDS = frozenset(files(__package__).joinpath("common_words.txt").read_text().split())
_SHORTEST_PREFIX, _SHORTEST_MISSPELT, _LONGEST_MISSPELT = 3, 4, 16

# A first name such as "Gift" is taken for the seat wherever it can be. These are too busy as words.
_BUSY_WORDS = {word for words in GENERAL.values() for word in words.replace(",", "").split()}
_BUSY_WORDS |= {"will", "can", "we", "yes", "and", "or", "so", "vote", "team", "seer", "guard"}
# Beside one of these, a name such as "Will" is the seat and not the word. "" is the line's edge.
_BEFORE_NAME = {"@", "vote", "voting", "voted", "trust", "suspect", "kill", "eat", "checked"}
_BEFORE_NAME |= {"send", "with", "lynch", "saw", "take", "pick", "believe"}
_AFTER_NAME = {"is", "'s", "isn't", "isnt", "seems", "looks", "was", "has", "ur", "why", "what"}
_AFTER_NAME |= {"who", "are", "r", "explain", "you're", "youre", "sus", "and", ":"}
_BREAKS = {"", ",", ".", "?", "..."}
_LEADS_TO_NAME = {"", ",", ".", "?", "and", "or", "its", "'s", "for", "think", "about"}
_BEFORE_NO_NAME = {"i", "we", "a", "the", "my", "your", "our", "have"}
_BEFORE_A_NUMBER = {"round", "quest", "mission", "day", "night"}
_ASKING = {"do", "did", "will", "would", "can", "could", "have"}


class Mention(NamedTuple):
    seat: int
    start: int  # the first token of the name
    end: int  # the token after its last


class NameMatcher:
    """Knows one table's names. A word that fits two seats names neither."""

    def __init__(self, names: Sequence[str]) -> None:
        spelt = [tuple(token.word for token in tokenise(name)) for name in names]
        self._first_names = {words[0] for words in spelt if words} - _BUSY_WORDS
        whole: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._parts: dict[str, set[int]] = defaultdict(set)
        self._prefixes: dict[str, set[int]] = defaultdict(set)
        self._misspelt: dict[str, set[int]] = defaultdict(set)
        for seat, words in enumerate(spelt):
            whole[words].add(seat)
            for word in words:
                if len(word) < 2 or not word.isalpha():
                    continue
                self._parts[word].add(seat)
                for length in range(_SHORTEST_PREFIX, len(word)):
                    self._prefixes[word[:length]].add(seat)
                if _SHORTEST_MISSPELT <= len(word) <= _LONGEST_MISSPELT:
                    for variant in near_spellings(word):
                        self._misspelt[variant].add(seat)
        for seat, words in enumerate(spelt):  # among "Seat 1", "Seat 2" and so on, "3" is a name
            if len(words) == 2 and words[1].isdigit() and len(self._parts.get(words[0], ())) > 2:
                self._parts[words[1]].add(seat)
        self._whole: dict[str, list[tuple[tuple[str, ...], set[int]]]] = defaultdict(list)
        for words in sorted(filter(None, whole), key=len, reverse=True):
            self._whole[words[0]].append((words, whole[words]))

    def find(self, tokens: Sequence[TextToken], ordinary: Set[str] = COMMON_WORDS) -> list[Mention]:
        """Return the names among these tokens. An `ordinary` word is never a misspelt one."""
        words = tuple(token.word for token in tokens)
        found: list[Mention] = []
        start = 0
        while start < len(words):
            seats, length = self._seats_at(words, start, ordinary)
            if len(seats) == 1 and (length > 1 or self._is_meant(tokens, start, ordinary)):
                (seat,) = seats
                follows_own = found and found[-1].seat == seat and found[-1].end == start
                first = found.pop().start if follows_own else start
                found.append(Mention(seat, first, start + length))
            start += length
        return found

    def _seats_at(
        self, words: tuple[str, ...], start: int, ordinary: Set[str]
    ) -> tuple[set[int], int]:
        """Return the seats whose name may begin here, and how many tokens it takes."""
        word = words[start]
        for name, seats in self._whole.get(word, ()):
            if words[start : start + len(name)] == name:
                return seats, len(name)
        if word in self._parts:
            return self._parts[word], 1
        if word in ordinary or not word.isalpha():
            return set(), 1
        if word in self._prefixes:
            return self._prefixes[word], 1
        for stem in (word.removesuffix("s"), word.rstrip(word[-1]) + word[-1]):  # "Bos", "Booo"
            if stem in self._parts:
                return self._parts[stem], 1
        if not _SHORTEST_MISSPELT <= len(word) <= _LONGEST_MISSPELT:
            return set(), 1
        return {seat for near in near_spellings(word) for seat in self._misspelt.get(near, ())}, 1

    def _is_meant(self, tokens: Sequence[TextToken], index: int, ordinary: Set[str]) -> bool:
        """Return whether a token that spells a name stands for the seat, and not for the word."""
        word, capital = tokens[index]
        if word not in ordinary and not word.isdigit():
            return word.isalnum() or not word.isascii()
        before = tokens[index - 1].word if index else ""
        after, beyond, *_ = (*(token.word for token in tokens[index + 1 : index + 3]), "", "")
        if before in (_BEFORE_A_NUMBER if word.isdigit() else _BEFORE_NO_NAME):
            return False
        if word in self._first_names and not word.isdigit():
            return True
        if capital and word != "i" and before not in _BREAKS and not tokens[index - 1].capital:
            return True
        stands_alone = before in _LEADS_TO_NAME and after in _BREAKS
        is_asked = before in _BREAKS and after in _ASKING and beyond in ("you", "u")
        return before in _BEFORE_NAME or after in _AFTER_NAME or stands_alone or is_asked


def near_spellings(word: str) -> Iterator[str]:
    """Yield a word, and it less each letter but the first. Words one slip apart share one."""
    yield word
    for index in range(1, len(word)):
        yield word[:index] + word[index + 1 :]


@lru_cache(maxsize=512)
def name_matcher(names: tuple[str, ...]) -> NameMatcher:
    return NameMatcher(names)


def seats_named(text: str, names: Sequence[str]) -> list[int]:
    """Return the seats that a text names, each once, in order. `names` are by seat."""
    mentions = name_matcher(tuple(names)).find(tokenise(text))
    return list(dict.fromkeys(mention.seat for mention in mentions))
