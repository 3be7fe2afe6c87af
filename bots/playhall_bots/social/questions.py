"""Reading what a line asks of its hearers, or tells them. Both are called questions here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, get_args

from playhall_bots.social.sentences import Sentence, parse, terms_of
from playhall_bots.social.topics import Query, SmallTalk, Topic, respelt, topic_of
from playhall_engine.installed import find_game
from playhall_engine.reader.vocabulary import Vocabulary
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire
from playhall_protocol.talk import AskClaim, Chat, Claim

QUERIES, SMALL_TALK = frozenset(get_args(Query)), frozenset(get_args(SmallTalk))
MOST_QUESTIONS = 2  # that are answered in one line
_HEDGE = re.compile(r"\b(not (say|think|sure|call|convinced|bet|know)|doubt|whether|either)\b")


@dataclass(frozen=True)
class Question:
    topic: Topic
    line: Chat | None = None  # a cue to remark has none
    words: str = ""  # the text of its `Sentence`
    about: tuple[int, ...] = ()  # the seats that it speaks of
    role: str | None = None
    follows: "Question | None" = None  # the last that this bot answered on this channel
    intended: Wire | None = None  # the vote that this bot has decided on and not yet cast

    @property
    def asker(self) -> int | None:
        return self.line.seat if self.line else None

    @property
    def channel(self) -> str | None:
        return self.line.to if self.line else None

    def has(self, pattern: str) -> bool:
        """Return whether these words, as a regular expression, are among its own."""
        return bool(re.search(rf"\b({pattern})\b", self.words))


class Reading(NamedTuple):
    hailed: tuple[int, ...]  # the seats that the line speaks to by name
    questions: list[Question]  # at least one


def read_line(line: Chat, names: Sequence[str], vocabulary: Vocabulary) -> Reading:
    """Return whom a line is put to, and what it asks. A question comes before a statement."""
    respell = partial(respelt, vocabulary=vocabulary)
    hailed, sentences = parse(line.text, names, terms_of(vocabulary), respell)
    asked = tuple(claim.seat for claim in line.claims if isinstance(claim, AskClaim))
    hailed = asked if line.claim else hailed or asked
    # A closing "Well?" only presses the point, and what is asked comes before what is told.
    sentences = tuple(one for one in sentences if one.gist) or sentences
    found = [_question(line, one) for one in sorted(sentences, key=lambda one: not one.asks)]
    queries = list({one.topic: one for one in found if one.topic in QUERIES}.values())
    if len(queries) > 1:  # "Bo? Why?" and "Is Cy evil? Thoughts?" are each one question
        queries = [one for one in queries if one.topic != "thoughts"]
    real_queries = [one for one in queries if _asks(one, sentences)]
    agrees = all(one.topic == "agreement" and not one.about for one in found)
    claimed = None if agrees else _from_claims(line, found)
    retractions = [one for one in found if one.topic == "retraction"]
    if retractions and not (claimed and claimed.role and claimed.has("i am (the |a )?ROLE")):
        return Reading(hailed, [*retractions[:1], *real_queries][:MOST_QUESTIONS])
    if real_queries and not (line.claim and claimed):
        urgent = [claimed] if claimed and claimed.topic in ("role_claim", "report") else []
        return Reading(hailed, [*urgent, *real_queries][:MOST_QUESTIONS])
    if asked and not claimed and all(one.topic == "acknowledgement" for one in found):
        return Reading(hailed, [Question("thoughts", line)])
    return Reading(hailed, [claimed or min(found, key=_rank, default=Question("unknown", line))])


def question_in(line: Chat, turn: AnyTurn) -> Question:
    """Return the one thing that a line asks of this seat."""
    return read_line(line, turn.names, find_game(turn.game).vocabulary).questions[-1]


def _question(line: Chat, sentence: Sentence) -> Question:
    topic = topic_of(sentence)
    if topic in ("accusation", "vouching") and _HEDGE.search(sentence.text):
        topic = "opinion"  # its sign is in doubt, unless the referee heard a claim
    return Question(topic, line, sentence.text, sentence.seats, sentence.role)


def _asks(question: Question, sentences: Sequence[Sentence]) -> bool:
    return any(one.asks for one in sentences if one.text == question.words)


def _rank(question: Question) -> tuple[bool, ...]:
    topic = question.topic
    return topic == "acknowledgement", topic == "unknown", topic in SMALL_TALK, topic == "opinion"


def _from_claims(line: Chat, found: list[Question]) -> Question | None:
    """Return the weightiest thing that the referee heard in the line, or that came with it."""
    words = " ".join(one.words for one in found)
    by_topic: dict[Topic, list[Claim]] = {}
    for claim in line.claims:
        by_topic.setdefault(_topic_of_claim(claim, line.seat), []).append(claim)
    for topic in (
        "report",
        "role_claim",
        "order",
        "team_suggestion",
        "accusation",
        "plea",
        "vouching",
    ):
        if claims := by_topic.get(topic):
            about = [seat for claim in claims for seat in _seats_in(claim)]
            role = next((claim.role for claim in line.claims if claim.type == "role"), None)
            return Question(topic, line, words, tuple(dict.fromkeys(about)), role)
    return None


def _topic_of_claim(claim: Claim, speaker: int | None) -> Topic:
    match claim.type:
        case "role":
            return "role_claim"
        case "saw":
            return "report"
        case "vote":
            return "order"
        case "team":
            return "team_suggestion"
        case "side":
            return "accusation" if claim.evil else "plea" if claim.seat == speaker else "vouching"
    return "thoughts"


def _seats_in(claim: Claim) -> Sequence[int]:
    return () if claim.type == "role" else claim.team if claim.type == "team" else (claim.seat,)
