"""Turning typed text into plain words: one case, no accents, and slang spelt out."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_UNSPACED = "\u0e00-\u0eff\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff"  # a token for each character
_TOKEN = re.compile(
    rf"\+1\b|[a-zA-Z]+(?:'[a-zA-Z]+)?|[0-9]+|[^\W\d_a-zA-Z{_UNSPACED}]+|[.]+|[?!]*[?][?!]*|!+|[^\s_]"
)
_IGNORED = re.compile("[\u0300-\u036f\u200b-\u200f\u2060\ufe0f*]")  # accents, joiners and emphasis
_PUNCTUATION = str.maketrans("\u2018\u2019`\u201c\u201d\u3002\u2013\u2014\n", "'''\"\".--.")
_LONGEST_DECOMPOSED = 1500  # one ligature can stand for 18 letters
_STRETCHED = re.compile(r"(.)\1{2,}")

_SPELT_OUT = {
    "i am": "im iam",
    "i have": "ive",
    "me": "mee",
    "you": "u ya yu youu",
    "you are": "youre",
    "your": "yer",
    "yourself": "urself",
    "you all": "yall y'all",
    "are": "r",
    "he is": "hes",
    "she is": "shes",
    "they are": "theyre",
    "it is": "its itz",
    "that is": "thats",
    "what is": "whats",
    "who is": "whos",
    "there is": "theres",
    "let us": "lets let's",
    "do not": "dont dnt",
    "does not": "doesnt",
    "did not": "didnt",
    "is not": "isnt",
    "am not": "aint ain't",
    "are not": "arent",
    "was not": "wasnt",
    "were not": "werent",
    "has not": "hasnt",
    "have not": "havent",
    "can not": "cant can't cannot",
    "will not": "wont won't",
    "would not": "wouldnt",
    "could not": "couldnt",
    "should not": "shouldnt",
    "i do not know": "idk dunno",
    "i think": "imo imho",
    "going to": "gonna",
    "want to": "wanna",
    "got to": "gotta",
    "i am going to": "imma ima",
    "because": "bc cuz cause coz cos bcs becuase",
    "probably": "prob probs prolly probly",
    "definitely": "def deffo defo definately defintely",
    "obviously": "obv obvi obvs",
    "honestly": "tbh ngl tbf fr",
    "please": "pls plz",
    "why": "y",
    "what": "wat wut",
    "what about you": "wbu hbu",
    "what do you think": "wdyt",
    "what do you mean": "wdym",
    "with": "w",
    "about": "abt bout",
    "though": "tho",
    "yes": "yeah yea yep yup yah ye yh",
    "no": "nah nope",
    "ok": "okay okey k kk alright",
    "kinda": "sorta lowkey",
    "really": "rly",
    "think": "thnk tink",
    "and": "& + n nd",
    "sus": "suss sussy",
    "lol": "lmao lmfao rofl haha hahaha hehe lolol",
}
_SLANG = {word: plain.split() for plain, words in _SPELT_OUT.items() for word in words.split()}
_BEFORE_IS = frozenset({"he", "she", "it", "that", "what", "who", "there", "where", "how", "here"})
_BEFORE_NOT = {"don": "do", "doesn": "does", "didn": "did", "isn": "is", "can": "can"}
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_AFTER_YOU_ARE = frozenset(
    "a an the not so too being acting sus evil good bad lying def definitely obviously probably "  # noqa: SIM905
    "kinda really very just either right wrong mafia wolf clean safe suspicious on been innocent "
    "werewolf legit no fine gonna going with".split()
)


class TextToken(NamedTuple):
    word: str  # in lower case: a word, a number, or a mark
    capital: bool  # whether it was typed with one


def tokenise(text: str) -> list[TextToken]:
    """Split a text as it was typed, but for case and accents. "Bo's" gives "bo" and "'s"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        if len(text) > _LONGEST_DECOMPOSED:
            return []
    tokens = []
    for typed in _TOKEN.findall(_IGNORED.sub("", text).translate(_PUNCTUATION)):
        word, capital = typed.casefold(), typed[0].isupper()
        if word[0] in ".?!":
            word = "?" if "?" in word else "..." if word.startswith("..") else "."
        if word.endswith("'s") and word not in _SLANG:
            tokens += [TextToken(word[:-2], capital), TextToken("'s", False)]
        else:
            tokens.append(TextToken(word, capital))
    return tokens


def spell_out(tokens: Sequence[TextToken], index: int) -> list[str]:
    """Return the plain words for one of these tokens."""
    word = tokens[index].word
    following = tokens[index + 1].word if index + 1 < len(tokens) else ""
    previous = tokens[index - 1].word if index else ""
    if len(word) > 3 and word.isalpha():
        word = _STRETCHED.sub(lambda run: run[1] * (2 if run[1] in "oe" else 1), word)
    if word in _SLANG:
        return _SLANG[word]
    if word in ("ur", "your"):
        return ["you", "are"] if following in _AFTER_YOU_ARE else ["your"]
    if word in ("'s", "s"):
        return ["is"] if previous in _BEFORE_IS or following in _AFTER_YOU_ARE else ["'s"]
    if previous == "i" and word == "m":  # some keyboards lose the apostrophe
        return ["am"]
    if following == "t" and word in _BEFORE_NOT:
        return [_BEFORE_NOT[word]]
    if word == "t" and previous in _BEFORE_NOT:
        return ["not"]
    stem, apostrophe, ending = word.partition("'")
    if apostrophe and ending == "t":
        return [stem[:-1], "not"]
    if apostrophe and ending in _ENDINGS:
        return [stem, _ENDINGS[ending]]
    return [word]


def normalise(text: str) -> str:
    """Return a text's plain words and marks, spaced: "Y'all r SUS?!" gives "you all are sus ?"."""
    tokens = tokenise(text)
    return " ".join(word for index in range(len(tokens)) for word in spell_out(tokens, index))
