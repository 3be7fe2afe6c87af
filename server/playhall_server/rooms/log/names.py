"""Display names: making them visible and distinct, and naming bots."""

import itertools
import random
import string
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from playhall_protocol.base import MAX_NAME_LENGTH
from playhall_server.rooms.log.entries import Member

NAMELESS = "Player"

# Each has an initial of its own, so that they differ even on a small seat.
BOT_NAMES = (
    *("Amara", "Bisi", "Chidi", "Dayo", "Emeka", "Femi", "Gift", "Hauwa", "Ife", "Jide", "Kemi"),
    *("Lola", "Musa", "Ngozi", "Obi", "Peju", "Remi", "Sade", "Tunde", "Uche", "Wale", "Zara"),
)

# Letters and symbols that fonts draw as nothing: the Hangul fillers and the blank Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# Cyrillic and Greek letters that pass for Latin ones.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХІЈЅаеорсухіјѕԁһԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναɑ",  # noqa: RUF001
    "ABEKMHOPCTYXIJSaeopcyxijsdhqwABEZHIKMNOPTYXovaa",
)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNPS" and character not in _BLANKS


def visible(name: str) -> str:
    """Return the name, or a default if it would be drawn as a blank."""
    return name if any(map(_is_visible, name)) else NAMELESS


@lru_cache(maxsize=4096)
def _normal_forms(name: str) -> frozenset[str]:
    """Return the normal forms of a name. Two names look alike if they share one."""
    plain = unicodedata.normalize("NFKC", name)
    forms = (plain, plain.translate(_LOOK_ALIKES))
    folded = (unicodedata.normalize("NFKC", form.casefold()) for form in forms)
    return frozenset("".join(filter(_is_distinguishing, form)) for form in folded)


def _is_distinguishing(character: str) -> bool:
    """Return whether a character makes a visible difference: accents do, and joiners do not."""
    if unicodedata.category(character)[0] != "M":
        return _is_visible(character) or unicodedata.category(character) == "Cn"
    return not unicodedata.name(character, "").startswith(("VARIATION", "COMBINING GRAPHEME"))


def looks_like(name: str, others: Collection[str]) -> bool:
    return any(_normal_forms(name) & _normal_forms(other) for other in others)


def distinct(name: str, taken: Collection[str]) -> str:
    """Return the first of "Ada", "Ada 2", "Ada 3" that looks like none of `taken`."""
    return next(one for one in _numbered(visible(name)) if not looks_like(one, taken))


def all_distinct(names: Iterable[str]) -> Iterator[str]:
    """Yield each name made distinct from those before it, in linear time."""
    taken: set[str] = set()
    untried: dict[str, Iterator[str]] = {}
    for name in names:
        choices = untried.setdefault(name, _numbered(visible(name)))
        shown = next(one for one in choices if taken.isdisjoint(_normal_forms(one)))
        taken |= _normal_forms(shown)
        yield shown


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in itertools.count(2):
        yield f"{visible(name[: MAX_NAME_LENGTH - 1 - len(str(number))])} {number}"


def for_stand_in(owner: str) -> str:
    return f"Stand-in for {owner}"[:MAX_NAME_LENGTH]


def is_first_name(bot: Member) -> bool:
    """Return whether a bot's name is one that the server chose."""
    return bot.name in BOT_NAMES and bot.kind not in (None, bot.name) and not bot.owned


def for_bot(kind: str, others: Collection[Member]) -> str:
    """Return a name for a worker's bot that has none but its kind."""
    taken = [member.name for member in others]
    if not all(member.bot for member in others):
        return first_name(taken)
    # Twins get letters, since a number would be taken for their seat's.
    lettered = [kind, *(f"{kind} {letter}" for letter in string.ascii_uppercase[1:])]
    return next((name for name in lettered if name not in taken), kind)


def first_name(taken: Collection[str]) -> str:
    unused = [name for name in BOT_NAMES if not looks_like(name, taken)]
    initials = {name[0].upper() for name in taken}
    return random.choice(
        [name for name in unused if name[0] not in initials] or unused or BOT_NAMES
    )
