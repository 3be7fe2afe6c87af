"""Finding a person's name in other people's chat, without mistaking an ordinary word for it."""

import re
import unicodedata
from collections.abc import Collection

from playhall_engine.reader.names import COMMON_WORDS

# Scripts in which a name runs straight into the next word: Thai, Lao, Myanmar, Khmer, Chinese and
# Japanese, and Korean with its particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff"
_UNSPACED += "\uff66-\uff9f\U00020000-\U0003ffff"
_SPACED_LETTER = rf"[^\W\d_{_UNSPACED}]"

# A name that is also a word, such as Will, is known by its capital or by what stands beside it.
_LEADS_TO_NAME = re.compile(
    r"(@|\b(hi|hey|hello|bye|gg|thanks|sorry|played|vote|trust|suspect|checked|with)\W+)$",
    re.IGNORECASE,
)
_FOLLOWS_NAME = re.compile(r"['\u2019]s\b|:| (is|was|has|seems|looks|said)\b", re.IGNORECASE)
_FOLLOWS_VERB = re.compile(
    r" (i|you|u|we|he|she|they|it|my|your|the|this|that|an?|do|be|not|(some|any)one)\b",
    re.IGNORECASE,
)
_SENTENCE_START = re.compile(r"(^|[.!?])\W*$")
_CLAUSE_START, _CLAUSE_END = re.compile(r"(^|[,.!?])\s*$"), re.compile(r"\s*($|[,.!?])")
_CONTEXT = 16  # characters before a word that are looked at


class NameReplacer:
    """Replaces one person's names. `others` are left whole, though they may contain one."""

    def __init__(self, names: Collection[str], others: Collection[str], replacement: str) -> None:
        self._replacement = replacement
        forms = {unicodedata.normalize(form, name) for name in names for form in ("NFC", "NFD")}
        folded = {form.casefold() for form in forms}
        kept = {other for other in others if other.casefold() not in folded}
        choices = [
            rf"{_pattern(name)}(?P<kept{number}>)" if name in kept else _pattern(name)
            for number, name in enumerate(sorted(forms | kept, key=len, reverse=True))
        ]
        self._names = re.compile("|".join(choices) or "(?!)", re.IGNORECASE)

    def replace(self, text: str) -> str:
        return self._names.sub(self._replaced, text)

    def replace_every(self, text: str) -> str:
        """Replace a name even where it could be an ordinary word, in text known to name them."""
        return self._names.sub(
            lambda found: found[0] if found.lastgroup else self._replacement, text
        )

    def _replaced(self, found: re.Match[str]) -> str:
        return found[0] if found.lastgroup or _is_ordinary_word(found) else self._replacement


def _pattern(name: str) -> str:
    """Return a pattern for a name that is not part of a longer word or number."""
    # One character alone is too often the end of another word, even where words have no spaces.
    before = r"\w" if len(name) == 1 else _continuing(name[0])
    return rf"(?<!{before}){re.escape(name)}(?!{_continuing(name[-1])})"


def _continuing(character: str) -> str:
    """Return a pattern for what would carry on the word or number that has this at its edge."""
    if character.isdigit():
        return r"\d"
    return _SPACED_LETTER if re.match(_SPACED_LETTER, character) else r"[^\s\S]"


def _is_ordinary_word(found: re.Match[str]) -> bool:
    word = found[0]
    if word.casefold() not in COMMON_WORDS:
        return False
    before = found.string[max(0, found.start() - _CONTEXT) : found.start()]
    after = found.string[found.end() :]
    if _LEADS_TO_NAME.search(before) or _FOLLOWS_NAME.match(after):
        return False
    if _CLAUSE_START.search(before) and _CLAUSE_END.match(after):
        return False
    if word.istitle() and len(word) > 1:
        return bool(_SENTENCE_START.search(before) and _FOLLOWS_VERB.match(after))
    return True
