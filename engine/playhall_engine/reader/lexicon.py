"""Sorting words and phrases into the few kinds that the reader's rules and model speak of.

A kind is a tag in capitals. Any other word is its own tag.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from playhall_engine.reader.names import COMMON_WORDS, near_spellings
from playhall_engine.reader.text import normalise
from playhall_engine.reader.vocabulary import Vocabulary

FILLER = "FILLER"  # changes no claim, and is dropped
_LONGEST_MISSPELT = 14

_GENERAL = {
    "I": "i",
    "ME": "me, myself",
    "YOU": "you, yourself",
    "HE": "he, she, him, her, they, them, this guy, that guy",
    "ALL": "you all, you guys, you two, you people, guys, everyone, everybody, anyone, anybody, "
    "someone, somebody, nobody, no one, people, others",
    "BE": "=, is, am, are, be, being, remains, must be, has to be, have to be, got to be, "
    "has got to be, has been, have been",
    "WAS": "was, were, turned out",
    "SEEM": "seem, seems, seemed, seeming, look, looks, looked, looking, sound, sounds, sounded, "
    "sounding, act, acts, acted, acting, feels, appears, smells, reads, came back, came up",
    "NOT": "not, never, hardly, neither, nor",
    "EVIL": "evil, evl, bad, baddie, guilty, sus, suspicious, suspiciously, liar, lying, lied, "
    "lies, fake, faking, bluffing, shady, sketchy, sketch, fishy, dodgy, shifty, scummy, wolfy, "
    "untrustworthy, dishonest, impostor, imposter, traitor, spy, wolf, werewolf, mafia, killer, "
    "mobster, goon, culprit, villain, enemy, prime suspect, main suspect, top suspect, my suspect, a suspect, the obvious suspect, "
    "up to something, up to no good, hiding something, full of it, one of them, did it, capping",
    "ODD": "weird, weirdly, strange, strangely, odd, oddly, too quiet, too silent, aggressive, pushy, "
    "eager, defensive, nervous, pretending, framing, deflecting, desperate, convenient",
    "GOOD": "good, innocent, clean, safe, legit, trustworthy, trusted, trustful, honest, loyal, "
    "truthful, reliable, genuine, credible, confirmed, telling the truth, on our side, one of us, "
    "on your side, in the clear",
    "FINE": "fine, ok, cool, solid",
    "TRUST": "trust, trusting, trust in, faith in, endorse, vouch for, vouching for, lean good on, coming round to, coming around to, wrong to suspect",
    "BELIEVE": "believe, believing, buy",
    "SUSPECT": "suspect, suspecting, doubt, doubting, distrust, mistrust, accuse, accusing, "
    "suspicious of, suspicious about, sus of, sus on, sus about, suspicion on, suspicions on, "
    "suspicion about, suspicions about, doubt on, doubts about, wary of, eye on, eyes on, "
    "watching, watch, watch out for, money is on, money on, bet is, bet is on, guess is, "
    "worried about, worry about, feeling about, bad feeling about, bad vibes from, sussing, onto, wrong to trust, gone off, careful with, careful of",
    "THINK": "if i had to guess, think, thinking, feel, feel like, guess, guessing, bet, reckon, assume, conclude, "
    "gut says, feeling, confirm, sure, certain, convinced, confident, know, find, swear, promise",
    "UNSURE": "not sure, not too sure, not so sure, not very sure, not totally sure, unsure, "
    "not entirely sure, not really sure, not certain, not know, no idea, no clue, wonder, "
    "wondering, not tell, not saying, not say, never said, not mean, not prove, hope, wish, imagine, suppose, pretend",
    "MAY": "maybe, might, may, could, possibly, perhaps, possible, potentially, possibility",
    "DOUBTFUL": "unlikely, no way, impossible, not possible, no chance",
    "IF": "if, unless, whether, assuming, in case, whenever, until, as long as",
    "SAID": "thinks, said, says, saying, claims, claimed, claiming, told, tells, thought, believes, "
    "mentioned, called, calls, calling, accused, accuses, suspects, trusts, according to, heard",
    "WH": "why, what, who, whom, how, where, which, whose",
    "EXPLAIN": "explain, answer, tell, speak, talk, elaborate, defend, prove, convince, respond, "
    "weigh in, say something, restate, thoughts, any ideas, any news, your turn, clarify, justify",
    "HELLO": "lol, hi, hello, hey, yo, sup, morning, good morning, good night, thanks, thank you, "
    "sorry, bye, rip, poor, welcome, gg, good game, good luck, good job, well played, nice one",
    "JOKE": "jk, j / k, kidding, joking, / s",
    "CHECK": "checked, check on, my check, saw, have seen, looked at, inspected, investigated, "
    "scanned, peeked, peeked at, showed me, shows, showed, my result",
    "CLEARED": "cleared",
    "RESULT": "result on, read on, hit on, result for",
    "CONDUCT": "'s behaviour, 's behavior, 's action, 's actions, 's vote, 's votes, 's voting, "
    "'s story, 's claim, 's silence, 's choice, 's words",
    "IDIOM": "good with, good at, good for now, good to go, good point, good idea, good choice, "
    "good call, good question, good party, good strategy, good chance, good thing, "
    "bad idea, bad at, bad luck, bad choice, is next to, good friend, good name, good player, bad player, my bad, too bad, feel bad, safe choice, "
    "safe to, trust me, believe me, believe it or not, lying low",
    FILLER: "a, an, the, very, really, just, also, too, still, definitely, probably, obviously, "
    "honestly, clearly, certainly, totally, absolutely, actually, literally, surely, likely, "
    "pretty, quite, kinda, kind of, sort of, a bit, a little, bit, slightly, somewhat, rather, "
    "super, hella, mad, extremely, highly, completely, fully, almost, most, mostly, even, indeed, "
    "for sure, for certain, of course, no doubt, without a doubt, to be honest, as well, now, "
    "right now, at this point, personally, tend to, inclined to, 100, %, hmm, hm, um, uh, uhh, "
    "oh, ah, well, therefore, thus, dang, darn, damn, fucking, freaking, complete, total, "
    "absolute, big, dirty, prime, main, only, plain, regular, simple, normal, ordinary, real, true, both, @, #",
}
_CHOOSING = "pick, picking, choose, choosing, take, taking, go with, going with, how about"
_WITH_VOTES = {
    "PICK": f"{_CHOOSING}, go for, going for, should go for, should go with",
    "VOTE": "vote, votes, voting, vote for, voting for, vote out, voting out, vote off, "
    "vote against, vote is, vote is for, vote is on, vote goes to, lynch, lynching, hang, kill, "
    "killing, eliminate, eliminating, kick, kick out, get rid of, take out, execute, eject, "
    "kil, vote :, everyone on, all on, banish, eat, eating, attack, bite, murder, target, get, go after, leaning towards",
    "OUT": "has to go, have to go, must go, needs to go, need to go, got to go, has got to go, "
    "should go, must die, should die, has to die, needs to die, should be next, should be out, "
    "should be eliminated, should be voted out, needs to be gone, is next, "
    "goes next, is going down, outta here, out of here",
}
_WITH_TEAMS = {
    "GOES": "should go, should be on, should be in, can go",
    "SEND": f"{_CHOOSING}, should go with, send, sending, propose, proposing, suggest, bring, bringing, run, team should be, "
    "party should be, team is, my team, team :, put, include, let us do, team of, team would be, choice would be",
}


class Entry(NamedTuple):
    tag: str
    role: str | None = None  # the role in play that the phrase names


class Lexicon:
    """The general words, with those of one game and its roles in play."""

    def __init__(
        self, vocabulary: Vocabulary, roles: Sequence[str], claim_types: Sequence[str]
    ) -> None:
        self._entries: dict[tuple[str, ...], Entry] = {}
        kinds = _GENERAL | (_WITH_VOTES if "vote" in claim_types else {})
        kinds |= _WITH_TEAMS if "team" in claim_types else {}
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
