"""Reading which move a model's answer names. An answer that could name two names none."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum

from playhall_bots.llm.errors import Unreadable
from playhall_bots.llm.reasoning import without_reasoning
from playhall_engine.description import NumberedMove
from playhall_protocol.free_text import BLANK

_NUMBER = r"(?:(?:move|option|choice|number|no) )*(\d{1,9})"
# "Move:" or "My answer is", where it starts a sentence that is no item of a list.
_MARKER = re.compile(
    r"(?:^|(?<=\D[.!?,]) |\b(?=my ))[*#> ]{0,9}(?:(?:so|my|the|your|final|best) ){0,3}"
    r"(?:move|answer|choice|action|decision)(?: number)?\**(?::| ?=| is\b:?)[\s*]*|\\boxed",
    re.IGNORECASE | re.MULTILINE,
)
# "I choose", where it starts a sentence or a clause.
_CHOOSING = re.compile(
    r"(?:^|[,;:] |\b(?:so|therefore|then|ok|okay|think) )"
    r"(?:i(?:'ll| will|'d| would|'d like to| would like to| want to|'m going to| am going to)?"
    r"|let's) (?=\w)"
)
_VERB = r"(?:choose|chose|pick|select|play|take|make|go with|go for|opt for|vote for|throw) "
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+|(?<=\s\d[.!?])\s+|(?<=\s\d\d[.!?])\s+")
_FILLERS = {"the", "a", "for", "to", "please"}


class _Clarity(IntEnum):
    LISTED = 1  # "2. Some words", which may be only an item of a list
    STATED = 2  # "2", "I choose 2", a label, or a move as JSON


def move_in(reply: str, moves: Sequence[NumberedMove], names: Sequence[str]) -> NumberedMove:
    """Return the move that a reply names, or raise `Unreadable`. `names` are as in the labels."""
    answer = without_reasoning(reply)
    reader = _Reader(moves, names)
    *musing, marked = _MARKER.split(answer)
    readings = list(reader.readings(marked)) if musing else []
    readings = readings or list(reader.readings(answer))
    clearest = max((clarity for clarity, _ in readings), default=None)
    numbers = {number for clarity, number in readings if clarity == clearest}
    if not numbers:
        raise Unreadable("it names none of the moves" if answer else "it gives no answer")
    if len(numbers) > 1:
        raise Unreadable("it could mean more than one move")
    if not 1 <= (number := numbers.pop()) <= len(moves):
        raise Unreadable(f"there is no move {number}")
    return moves[number - 1]


def _words(text: str) -> str:
    """Return a text's words, without case, marks or fillers. A minus sign is kept."""
    words = re.findall(r"(?<![\w-])-(?=\d)\d+|\w+", text.casefold())
    return " ".join(word for word in words if word not in _FILLERS or len(words) == 1)


class _Reader:
    """Finds each number that an answer could mean, with how clearly it says so."""

    def __init__(self, moves: Sequence[NumberedMove], names: Sequence[str]) -> None:
        self._moves = moves
        self._labels = {one.number: _words(one.label) for one in moves}
        self._names = [words for name in names if (words := _words(name))]

    def readings(self, answer: str) -> Iterator[tuple[_Clarity, int]]:
        answer = answer.replace("\u2019", "'")
        with suppress(ValueError, RecursionError):
            data = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
            yield from self._in_json(data)
            return
        for line in answer.splitlines():
            whole = list(self._in_phrase(line))
            yield from whole
            if not any(clarity == _Clarity.STATED for clarity, _ in whole):
                for sentence in _SENTENCE_END.split(line):
                    yield from self._in_sentence(sentence)

    def _in_json(self, data: dict[str, object]) -> Iterator[tuple[_Clarity, int]]:
        for one in self._moves:
            fields = one.move.model_dump(mode="json")
            given = ((data.get(name), value) for name, value in fields.items() if value != BLANK)
            unset = ((None, False), (None, None))
            if data.keys() <= fields.keys() and all(
                json.dumps(sent) == json.dumps(value) or (sent, value) in unset
                for sent, value in given
            ):
                yield _Clarity.STATED, one.number
        if "type" not in data:
            for key in data.keys() & {"move", "answer", "choice", "action", "number"}:
                value = data[key]
                yield from self.readings(value if isinstance(value, str) else json.dumps(value))

    def _in_sentence(self, sentence: str) -> Iterator[tuple[_Clarity, int]]:
        if sentence.rstrip().endswith("?"):
            return
        yield from self._in_phrase(sentence)
        for clause in _CHOOSING.split(sentence.casefold())[1:]:
            chosen = re.split(r"[,;] (?!\d|or\b)| (?:because|since|as) ", clause)[0]
            for phrase in (clause, chosen):
                yield from ((_Clarity.STATED, number) for _, number in self._after_i(phrase))

    def _after_i(self, phrase: str) -> Iterator[tuple[_Clarity, int]]:
        """Read what follows "I", such as "abstain", "choose 2" or "vote for Ada"."""
        yield from self._by_label(_words(phrase))
        if verb := re.match(rf"{_VERB}(?:to )?", phrase):
            chosen = phrase[verb.end() :]
            if verb[0] == "vote for " and chosen[:1].isdigit():
                return  # it could be a seat's number
            yield from self._in_phrase(chosen)
            if (number := _words(chosen)).isdigit():  # "I play 3" could also mean a card
                for listed, label in self._labels.items():
                    words = self._without_names(label).split()
                    if number in words and verb[0].split()[0] in words:
                        yield _Clarity.STATED, listed

    def _in_phrase(self, phrase: str) -> Iterator[tuple[_Clarity, int]]:
        """Read a phrase that is a number, a label, or a number and then more."""
        words = _words(phrase)
        if bare := re.fullmatch(_NUMBER, words):
            yield _Clarity.STATED, int(bare[1])
            return
        yield from self._by_label(words)
        listed = re.match(
            r"[\s*`(\[#]*(?:(?:move|option|number) #?)?(\d{1,9})[*`]*(?:[.:,)\]] | [-\u2013—(]| "
            r"(?=because))(?!\s*(?:\d|or\b|and\b|no\b))(.*)",
            phrase,
            re.IGNORECASE,
        )
        if listed:
            yield _Clarity.LISTED, int(listed[1])
            yield from ((_Clarity.LISTED, other) for _, other in self._by_label(_words(listed[2])))

    def _by_label(self, words: str) -> Iterator[tuple[_Clarity, int]]:
        """Read a whole label, or else a part of one that is its end or has a player's name."""
        numbers = [number for number, label in self._labels.items() if words and label == words]
        if words and not numbers and not words.isdigit():
            named = self._without_names(words) != words
            numbers = [
                number
                for number, label in self._labels.items()
                if f" {label}".endswith(f" {words}") or (named and f" {words} " in f" {label} ")
            ]
        yield from ((_Clarity.STATED, number) for number in numbers)

    def _without_names(self, words: str) -> str:
        padded = f" {words} "
        for name in self._names:
            padded = padded.replace(f" {name} ", " ")
        return padded.strip()
