"""Cutting a line into clauses of tagged words, in which a list of seats is one word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playhall_engine.reader.general_words import FILLER
from playhall_engine.reader.lexicon import Lexicon
from playhall_engine.reader.names import NameMatcher
from playhall_engine.reader.text import spell_out, tokenise

MOST_TOKENS = 120  # a longer line is left unread, which bounds the time that one can take
DESCRIPTIONS = frozenset({"EVIL", "GOOD", "ALLY", "ROLE", "ODD", "FINE"})
PEOPLE = frozenset({"NAME", "I", "ME", "YOU", "HE"})

_SENTENCE_ENDS = frozenset({".", "?", "..."})
_PAUSES = frozenset({",", ";", ":", "-", "(", ")"})
_CONJUNCTIONS = frozenset({"but", "because", "since", "however", "though", "although", "IF"})
_LOOSE_CONJUNCTIONS = frozenset({"and", "so", "or", "then", "as"})  # when a clause follows them
_OPENERS = PEOPLE | {"we", "it", "that", "this", "there", "let", "VOTE", "WH", "MAY", "do"}
_LABELLED = [{"NAME", side} for side in ("EVIL", "GOOD", "ALLY")]
_JOINERS = frozenset({",", "and", "or", "/", "nor"})
_SINGULAR_VERBS = frozenset({"is", "was", "has", "seems", "looks", "sounds", "has to be"})
_TAKES_OBJECT = frozenset({"TRUST", "SUSPECT", "VOTE", "CHECK", "with", "NOT", "BE", "HELLO"})


class Word(NamedTuple):
    tag: str
    text: str
    seats: tuple[int, ...] = ()  # those named, or the speaker's for "I" and "me"
    role: str | None = None


class Clause(NamedTuple):
    words: list[Word]
    tags: list[str]  # of the words
    sentence: int  # its sentence's place in the line
    question: bool  # whether a question mark applies to it
    quoted: bool


def parse(text: str, speaker: int, names: NameMatcher, lexicon: Lexicon) -> list[Clause]:
    """Return a line's clauses, or none if it is too long."""
    words = _joined_lists(_tagged(text, speaker, names, lexicon))
    clauses: list[Clause] = []
    quoted = False
    for number, (sentence, question) in enumerate(_sentences(words)):
        parts = list(_parts(sentence))
        # In "I'm the seer, so who's next?" the mark is the last clause's, unless that is one word.
        first_asked = len(parts) - (2 if parts and len(parts[-1]) == 1 else 1)
        for index, part in enumerate(parts):
            if part[0].tag == '"':
                quoted, part = not quoted, part[1:]
            if part:
                part = _completed(part, clauses[-1].words) if clauses else part
                asked = question and index >= first_asked
                clauses.append(Clause(part, [word.tag for word in part], number, asked, quoted))
    return clauses


def _completed(part: list[Word], previous: list[Word]) -> list[Word]:
    """Supply the description that a clause takes from the last, as in "I'm not evil, Bo is"."""
    ending = [word.tag for word in part[-3:] if word.tag != "NOT"][-2:]
    is_short = len(part) <= 4 and ending[-1:] == ["BE"] and ending[0] in PEOPLE
    return [*part, previous[-1]] if is_short and previous[-1].tag in DESCRIPTIONS else part


def _tagged(text: str, speaker: int, names: NameMatcher, lexicon: Lexicon) -> list[Word]:
    tokens = tokenise(text)
    if len(tokens) > MOST_TOKENS:
        return []
    mentions = {mention.start: mention for mention in names.find(tokens, lexicon.known)}
    plain: list[str] = []
    seats: dict[int, int] = {}  # by place in `plain`
    index = 0
    while index < len(tokens):
        if mention := mentions.get(index):
            seats[len(plain)] = mention.seat
            plain.append("NAME")
            index = mention.end
            continue
        plain += map(lexicon.corrected, spell_out(tokens, index))
        index += 1

    words: list[Word] = []
    spelt, index = tuple(plain), 0
    while index < len(spelt):
        (tag, role), length = lexicon.entry_at(spelt, index)
        phrase = " ".join(spelt[index : index + length])
        if index in seats:
            words.append(Word(tag, phrase, (seats[index],)))
        elif tag != FILLER:
            words.append(Word(tag, phrase, (speaker,) if tag in ("I", "ME") else (), role))
        index += length
    return words


def _joined_lists(words: list[Word]) -> list[Word]:
    """Replace each list of seats, such as "Bo, Cy and me", with one NAME."""
    joined: list[Word] = []
    index = 0
    while index < len(words):
        members = _list_at(words, index)
        if len(members) < 2:
            joined.append(words[index])
            index += 1
            continue
        seats = tuple(dict.fromkeys(words[member].seats[0] for member in members))
        either = any(word.text == "or" for word in words[index : members[-1]])
        joined.append(Word("NAME", "EITHER" if either else "NAMES", seats))
        index = members[-1] + 1
    return joined


def _list_at(words: list[Word], start: int) -> list[int]:
    """Return the places of the seats in a list that begins here."""
    if not words[start].seats:
        return []
    members, index = [start], start + 1
    while index < len(words) and index - members[-1] <= 3:
        if words[index].seats:
            members.append(index)
        elif words[index].text not in _JOINERS:
            break
        index += 1
    if len(members) < 2:
        return members
    last = members[-1]
    after = words[last + 1].text if last + 1 < len(words) else "."
    between = {word.text for word in words[start:last]}
    is_object = start > 0 and words[start - 1].tag in _TAKES_OBJECT
    if is_object and after == "are" and words[start + 1].text == ",":
        return []  # "I'm with Bo, Cy and Di are evil"
    if words[last].tag == "I":
        begins_clause = after not in ("are", "were", "must be", ".", ",") and len(members) == 2
    else:
        begins_clause = after in _SINGULAR_VERBS and is_object and "or" not in between
    if begins_clause:
        members.pop()
    if len(members) == 2 and not between & {"and", "or", "/", "nor"}:
        has_pause = "," in between  # "Not me, Bo" and "Bo, Cy is evil" are no lists
        if words[start].tag != "NAME" or (has_pause and after != "are") or after in _SINGULAR_VERBS:
            return []
    return members


def _sentences(words: list[Word]) -> Iterator[tuple[list[Word], bool]]:
    start = 0
    for index, word in enumerate(words):
        if word.tag in _SENTENCE_ENDS:
            yield words[start:index], word.tag == "?"
            start = index + 1
    yield words[start:], False


def _parts(sentence: Sequence[Word]) -> Iterator[list[Word]]:
    """Yield a sentence's clauses. A conjunction or a quotation mark begins the next one."""
    part: list[Word] = []
    for index, word in enumerate(sentence):
        following = sentence[index + 1].tag if index + 1 < len(sentence) else ""
        if word.tag == ":" and len(part) == 1 and {part[0].tag, following} in _LABELLED:
            word = Word("BE", ":")  # "Wolves: Bo and Cy", "Bo: villager"
        joins = word.tag in _LOOSE_CONJUNCTIONS and following in _OPENERS
        # "I'm not a wolf I'm the seer"
        runs_on = word.tag in PEOPLE and following == "BE" and part and part[-1].tag in DESCRIPTIONS
        breaks = (
            joins or runs_on or word.tag in _CONJUNCTIONS or word.tag in _PAUSES or word.tag == '"'
        )
        if part and breaks and (part[-1].tag, word.tag) != ("UNSURE", "IF"):
            yield part
            part = []
        is_interjection = word.text == "ok" and (not part or following in _OPENERS)
        if word.tag not in _PAUSES and not is_interjection:
            part.append(word)
    if part:
        yield part
