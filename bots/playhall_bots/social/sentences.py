"""Reducing a typed line to whom it hails, and to sentences that patterns can match."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from playhall_engine.reader.names import name_matcher
from playhall_engine.reader.text import spell_out, tokenise
from playhall_engine.reader.vocabulary import Vocabulary

# These stand for a name, a power such as the seer, and any word for either side.
SEAT, ROLE, EVIL, GOOD = "S", "ROLE", "EVIL", "GOOD"

_EVIL_WORDS = "evil bad baddie sus suspicious guilty shady sketchy fishy dodgy imposter impostor"
_GOOD_WORDS = "good innocent clean safe trustworthy legit"
_PLAIN_GOOD_ROLES = ("servant", "villager")

_GREETING = "hi|hey|heya|hello|hiya|yo|sup|morning|evening|thanks|thx|ty|sorry|bye|gg|welcome"
_LEAD_IN = re.compile(rf"{_GREETING}|ok|so|and|but|well|no|yes|lol|oh|um|hm+|wait|now|good|[,@]")
# After an opening name, these show that the sentence is about that seat.
_PREDICATE = re.compile(
    r"(is|was|were|has|had|did|does|can|could|will|would|should|might|may|must|and|or|not|it|for|to"
    r"|too|also|then|first|next|out|maybe|tonight|today|probably|definitely|obviously|always|never"
    r"|just|only|still|really|kinda|so|very|being|said|went|took|put|sent|chose|led|made|gave|knew"
    r"|got|seem|already|now"
    r"|lol|honestly|because|as|[a-z]{2,}(ed|ing|[^s]s)|EVIL(?! or)|GOOD(?! \w)|ROLE|\.\.\."
    r"|i think( \.)?$)(?!\w)"
)
_NO_PREDICATE = re.compile(
    r"(thanks|thoughts|ideas|guys|this|anything|nothing|morning|it is you|got any|lol \w+"
    r"|results|news|pls|(?!is|was|has|sus)[a-z]+s(?= \?)|(just|so|and|now|still|also) your?)\b"
)
_ADDRESS = re.compile(  # as in "Bo put me in" and "Bo so who is it"
    r"(hows|whyd|got an?|put (me|us)|thumbs|(so|and|now|then|honestly) (who|what|why|how))\b"
)
_INVERSION = re.compile(
    r"(is|was|were|did|does|can|could|will|would|should|have|has) "
    r"(you|i|we|S|this|that|it|there|my|he|she|(any|some|every)(one|body))\b"
)
_BEFORE_AN_OBJECT = re.compile(
    "of|about|for|with|on|to|and|or|is|was|be|not|why|against|than|like|over|out|off|its|maybe|@"
    "|(trust|suspect|vot|tak|took|kill|check|send|sent|pick|accus|believ|protect|put|eat|lynch"
    "|cho+s|includ|bring|see|saw|ask|blam|defend|target|leave|left|mean|said|say)(e|ed|ing)?"
)
_TO_YOU = re.compile(
    r"(, )?((who|why|what|how) )?((are|were|did|do|can|will|would|have|is) )?(not )?your?\b"
)
_AFTERTHOUGHT = frozenset({"?", ".", "...", ",", "lol", "please", "honestly", "then"})
_FILLERS = re.compile(
    r"\b(right now|so far|at the moment|in your opinion|anyways?|btw|though|again|currently|yet"
    r"|^and$|a|an|the|just|even|actually|really|honestly|please|lol|exactly|kinda|guys?|bro|man"
    r"|dude"
    r"|mate|hell|heck|fuck|fucking|still|(?<!what )now(?! what)|then|so|very|totally|definitely"
    r"|probably|um|well|rn|ngl|tbh|lmao|bruh|pls|plz)\b"
)
_ASKS = re.compile(
    r"^(\w+ ){0,4}(who|whom|whose|why|what|hows?|whyd|explain|tell (me|us))\b"
    r"|\b((?<!is )why|(who|what|how|where|which) (is|are|was|were|did|do|does|would|should))\b"
    r"|^(\w+ )?(which|where|when|any(one|body)?)\b"
    r"|^((ok|and|but|hey|hi|wait|no|yes|so|hm+|also|lol) )*"
    r"(is|are|am|was|were|did|does|do(?! not)|can|could|will"
    r"|would|should|shall|have|has) (you|i|we|S|it|this|that|there|my|he|she|they|the"
    r"|ROLE|EVIL|GOOD)\b"
)
# Words that mean much the same, as patterns.
SYNONYMS = {
    "WHO": "(who|whom|which)",
    "WHY": "(why|how come|explain|reason(s|ing)?|logic|what made you|what (is|was) (up )?with)",
    "TEAM": "(teams?|party|group|squad|quests?|missions?|proposal|lineup|picks?)",
    "BALLOT": "(vot(e|es|ed|ing)|reject(ed|ing|ion)?|approv(e|ed|ing|al)|accept(ed|ing)?"
    "|(down|up)voted?|declined?|veto|lynch(ed|ing)?|eliminat(e|ed|ing)|hang|kick|support"
    "|(say|said) (yes|no))",
    "CHOOSE": "(pick(ed|ing)?|cho+se|choosing|propos(e|ed|ing)|tak(e|ing)|took|put|send|sent"
    "|includ(e|ed)|bring|brought|select(ed)?|nominate|add|taken|bringing|sending)",
    "SLAY": "(kill(ing)?|eat(ing)?|attack|target|bite|murder|hunt|victim|shoot|assassinate"
    "|munch(ing)?|hit)",
    "LOOK": "(check(ed|s)?|inspect(ed)?|investigated?|see|saw|seen|look(ed)? at|find|found|learn"
    "|scan|peek(ed)?|protect(ed)?|saved?|visit|lady|vision|results?)",
    "LIE": "(lying|liar|lie|lied|lies|bluff(ing)?|fake|faking|cap)",
}


class Word(NamedTuple):
    text: str
    seat: int | None = None
    role: str | None = None


_SIDE_TERMS = {
    **dict.fromkeys(_EVIL_WORDS.split(), Word(EVIL)),
    **dict.fromkeys(_GOOD_WORDS.split(), Word(GOOD)),
}


class Sentence(NamedTuple):
    text: str  # plain words with one space between, and no marks
    seats: tuple[int, ...]  # those that it speaks of
    role: str | None  # the first that it names
    has_question_mark: bool

    @property
    def gist(self) -> str:
        """Its text without the words that say nothing of its topic."""
        return " ".join(_FILLERS.sub("", self.text).split())

    @property
    def asks(self) -> bool:
        return self.has_question_mark or bool(_ASKS.search(self.text))


class ParsedLine(NamedTuple):
    hailed: tuple[int, ...]  # the seats that it speaks to by name
    sentences: tuple[Sentence, ...]


def parse(
    text: str, names: Sequence[str], terms: dict[str, Word], respell: Callable[[str], str]
) -> ParsedLine:
    """Split "Bo, is Cy a wolf?" into the seat Bo and the sentence "is S a EVIL"."""
    hailed: list[int] = []
    sentences = []
    for words in _split([terms.get(word.text, word) for word in _words(text, names, respell)]):
        places = _leading_names(words) or _name_before_you(words) or _later_names(words)
        hailed += [seat for place in places if (seat := words[place].seat) is not None]
        rest = [word for place, word in enumerate(words) if place not in places]
        sentences.append(_sentence(rest))
    return ParsedLine(tuple(dict.fromkeys(hailed)), tuple(sentences))


def example_sentence(text: str) -> Sentence:
    """Return a line of `examples.txt` as a sentence of any game."""
    terms = _SIDE_TERMS | {"wolf": Word(EVIL), "wolves": Word(EVIL)}
    terms |= {"seer": Word(ROLE), "seers": Word(ROLE)}
    return _sentence([terms.get(word.text, word) for word in _words(text, ["Cy"], str)])


def _sentence(words: list[Word]) -> Sentence:
    return Sentence(
        " ".join(word.text for word in words if word.text.isalnum()),
        tuple(dict.fromkeys(word.seat for word in words if word.seat is not None)),
        next((word.role for word in words if word.role), None),
        any(word.text == "?" for word in words),
    )


def _words(text: str, names: Sequence[str], respell: Callable[[str], str]) -> list[Word]:
    tokens = tokenise(text)
    mentions = {one.start: one for one in name_matcher(tuple(names)).find(tokens)}
    words, place = [], 0
    while place < len(tokens):
        if mention := mentions.get(place):
            words.append(Word(SEAT, mention.seat))
            place = mention.end
            continue
        plain = spell_out(tokens, place)
        words += [Word("is" if word == "'s" else respell(word)) for word in plain]
        place += 1
    return words


@cache
def terms_of(vocabulary: Vocabulary) -> dict[str, Word]:
    """Return what stands for each of a game's single words for a role or a side."""
    terms = _SIDE_TERMS | {word: Word(EVIL) for word in vocabulary.evil}
    terms |= {word: Word(GOOD) for word in vocabulary.good}
    for role in (*vocabulary.evil_roles, *vocabulary.good_roles):
        kind = EVIL if role in vocabulary.evil_roles else ROLE
        term = Word(GOOD if role in _PLAIN_GOOD_ROLES else kind, role=role)
        terms |= dict.fromkeys((role, *vocabulary.roles.get(role, ())), term)
    return {f"{word}s": term for word, term in terms.items()} | terms


def _split(words: list[Word]) -> Iterator[list[Word]]:
    start = 0
    for place, word in enumerate(words, 1):
        if word.text in (".", "?") or place == len(words):
            yield words[start:place]
            start = place


def _leading_names(words: list[Word]) -> list[int]:
    """Return the places of the names that open a sentence, as in "hey Bo and Cy, why?"."""
    texts = [word.text for word in words]
    start = next((at for at, text in enumerate(texts) if not _LEAD_IN.fullmatch(text)), len(texts))
    if texts[start : start + 1] != [SEAT]:
        return []
    end = start + 1
    while texts[end : end + 1] == [SEAT] or texts[end : end + 2] in ([",", SEAT], ["and", SEAT]):
        end += 1
    is_set_off = texts[start + 1 : end] == [",", SEAT] and _PREDICATE.match(" ".join(texts[end:]))
    if is_set_off or texts[start + 1 : end] == [SEAT]:
        return [start]  # "Bo, Cy is evil", "Bo Cy or Di?"
    rest = " ".join(texts[end:])
    if rest in ("", "."):  # a bare name is an answer, unless it is greeted
        hails = any(re.fullmatch(f"{_GREETING}|@|no|yes|ok", text) for text in texts[:start])
    elif re.match(r"(, )?(and )?(me|i|myself)( [.?])?$|are (both |all |not )?(EVIL|GOOD)", rest):
        hails = False  # a list of seats
    else:
        hails = bool(
            _INVERSION.match(rest)
            or _NO_PREDICATE.match(rest)
            or _ADDRESS.match(rest)
            or not _PREDICATE.match(rest)
        )
    return [at for at in range(start, end) if texts[at] == SEAT] if hails else []


def _name_before_you(words: list[Word]) -> list[int]:
    """Return the place of a name that runs into "you", as in "come on Bo why did you"."""
    texts = [word.text for word in words]
    for place in range(1, len(texts)):
        if texts[place] == SEAT and _TO_YOU.match(" ".join(texts[place + 1 : place + 7])):
            is_object = _BEFORE_AN_OBJECT.fullmatch(texts[place - 1]) or texts[place - 1] == SEAT
            if not is_object or texts[place - 2 : place] == ["come", "on"]:
                return [place]
    return []


def _later_names(words: list[Word]) -> list[int]:
    """Return the place of a name that is set off by commas, or that ends a line to "you"."""
    texts = [word.text for word in words]
    asks_whom = bool(re.search(r"\bwhom? (\w+ )?(you|i|we)\b", " ".join(texts)))
    for place in range(len(texts) - 1, 0, -1):
        if texts[place] != SEAT:
            continue
        before, earlier = texts[place - 1], texts[:place]
        is_last = _AFTERTHOUGHT.issuperset(texts[place + 1 :])
        if before == "," and texts[place - 2] not in (SEAT, "me"):
            hails = is_last or texts[place + 1] == ","
        elif _BEFORE_AN_OBJECT.fullmatch(before):  # in "who do you suspect Bo", "who" is the object
            hails = is_last and asks_whom and before not in ("and", "or", "than", "with", "over")
        else:
            to_someone = re.search(
                rf"\b(your?(self)?|why|what|who|how|me|job|one|try|nice|agree|{_GREETING})\b",
                " ".join(earlier),
            )
            hails = is_last and before not in (SEAT, ",") and bool(to_someone)
        if hails:
            return [place]
    return []
