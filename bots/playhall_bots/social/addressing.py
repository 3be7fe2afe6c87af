"""Which bots answer a person's line.

Each bot has a process of its own, and works this out alone. They agree because nothing is used
but what every hearer of the line knows.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from playhall_bots.social.questions import QUERIES, SMALL_TALK, Question, Reading
from playhall_protocol.talk import Chat

RECENT_LINES = 4  # within which an exchange is still running, and a bot has lately spoken
MOST_HAILED = 3

_TO_EVERYONE = "everyone|everybody|anyone|anybody|someone|guys|all|people|folks|bots|you two"
_SAME_AGAIN = "^(and|(and |(what|how) about )?you( too)?)$"
# Lines that make sense only as a reply to somebody.
_FOLLOW_UPS = {"why", "how_sure", "agreement", "disagreement", "thanks", "insult", "no_idea"}
_WORTH_TWO_ANSWERS = {"greeting", "suspects", "trusts", "thoughts", "opinion", "vote", "side"}
_ALWAYS_ANSWERED = {"role_claim", "report", "retraction", "greeting"}
_ABOUT_A_SEAT = {"accusation", "vouching", "order", "report"}  # which that seat answers
_ABOUT_ITS_ACTS = {"why_vote", "why_team", "card", "checks", "identity"}


@dataclass(frozen=True)
class Company:
    """Who is there to hear a line."""

    bots: Sequence[int]  # the seats of the built-in bots that can answer on its channel
    bystanders: Sequence[int]  # other bots and stand-ins, which speak only when spoken to
    silenced: Sequence[int]  # the seats that cannot answer there, such as the dead
    people: int  # how many seated people can speak there
    bot_chat: bool  # whether bots may talk without being asked
    leader: int | None = None  # who picks the team, or has picked the one on the table
    proposer: int | None = None  # who picked the latest team


class Routing(NamedTuple):
    seats: Sequence[int]  # that answer, in order
    questions: list[Question]


class Exchanges:
    """Follows who is talking with whom, so that "you" and "why?" reach the right seat."""

    def __init__(self) -> None:
        self._partners: dict[tuple[str | None, str | None], int] = {}  # by player and channel
        self._asked: dict[str | None, Question] = {}  # each player's latest query

    def route(
        self, line: Chat, reading: Reading, talk: Sequence[Chat], company: Company
    ) -> Routing:
        """Return who answers a person's line, given the `talk` before it."""
        earlier = [one for one in talk if one.to == line.to]
        partner = self._partners.get((line.player, line.to))
        reading = self._carried_on(line, reading, partner)
        if reading.questions[-1].topic in QUERIES:
            self._asked[line.player] = reading.questions[-1]
        router = _Router(line, reading, earlier, company, partner)
        seats, questions = router.route()
        if seats:
            self._partners[line.player, line.to] = seats[0]
        answering = {*company.bots, *company.bystanders}
        return Routing([seat for seat in seats if seat in answering], questions)

    def _carried_on(self, line: Chat, reading: Reading, partner: int | None) -> Reading:
        """Read "and Bo?" or "what about you?" as the speaker's last question over again."""
        asked, question = self._asked.get(line.player), reading.questions[0]
        if not (asked and asked.channel == line.to and question.has(_SAME_AGAIN)):
            return reading
        if asked.topic == "opinion" and asked.about and not question.has("you"):
            about = replace(asked, line=line, about=reading.hailed)
            return (
                Reading((partner,), [about]) if reading.hailed and partner is not None else reading
            )
        return Reading(reading.hailed, [replace(asked, line=line)])


class _Router:
    def __init__(
        self,
        line: Chat,
        reading: Reading,
        earlier: list[Chat],
        company: Company,
        partner: int | None,
    ) -> None:
        self._line, self._company, self._partner = line, company, partner
        self._hailed = [seat for seat in reading.hailed if seat != line.seat]
        self._questions, self._first = reading.questions, reading.questions[0]
        self._recent = earlier[-RECENT_LINES:]
        self._alone = company.people <= (line.seat is not None)

    def route(self) -> Routing:
        """Return the seats that the line is for, which may be people's."""
        if present := [seat for seat in self._hailed if seat not in self._company.silenced]:
            return Routing(present[:MOST_HAILED], self._questions)
        if self._hailed and self._line.to is None:
            absent = replace(self._first, topic="absent", about=tuple(self._hailed))
            return Routing(self._volunteers()[:1], [absent])
        if self._hailed:  # on a private channel, "Bo?" is about Bo
            about = (*self._hailed, *self._first.about)
            opinion = replace(self._first, topic="opinion", about=about)
            return Routing(self._volunteers()[:1], [opinion])
        return Routing(self._without_a_name(), self._questions)

    def _without_a_name(self) -> Sequence[int]:
        question, company = self._first, self._company
        topic, to_everyone = question.topic, question.has(_TO_EVERYONE)
        asks = any(one.topic in QUERIES for one in self._questions)
        to_one = not to_everyone and (question.has("your?|yourself|why me") or topic in _FOLLOW_UPS)
        if not (asks or to_one or company.bot_chat):
            return []
        if (question.has("why me") or not (to_one and asks)) and (concerned := self._concerned()):
            return concerned
        if to_one and (speaker := self._spoken_to()) is not None:
            # Among people, a stray "yes" or "thanks" is seldom for a bot that happened to speak.
            is_stray = topic in SMALL_TALK and not self._alone and speaker != self._partner
            return [] if is_stray else [speaker]
        if not self._is_worth_an_answer(asks):
            return []
        plural = self._alone if topic == "greeting" else to_everyone
        return self._volunteers()[: 2 if plural and topic in _WORTH_TWO_ANSWERS else 1]

    def _concerned(self) -> list[int]:
        """Return the bots whose own standing or doings the line is about."""
        question, company = self._first, self._company
        seats: Sequence[int | None] = ()
        if question.topic in _ABOUT_A_SEAT:
            seats = question.about
        elif question.topic in _ABOUT_ITS_ACTS and question.has("(did|does|is|would|why) S"):
            return [seat for seat in question.about[:1] if seat not in company.silenced]
        elif question.topic == "why_team" or (question.has("why me") and not self._is_accused()):
            seats = [company.proposer]
        elif question.topic == "team_suggestion":
            seats = [company.leader]
        return [seat for seat in company.bots if seat in seats][:2]

    def _is_accused(self) -> bool:
        claims = (claim for said in self._recent for claim in said.claims)
        return any(getattr(claim, "seat", -1) == self._line.seat for claim in claims)

    def _spoken_to(self) -> int | None:
        """Return the seat that "you" most likely means."""
        own, about = self._line.seat, self._first.about
        others = [
            one
            for one in reversed(self._recent)
            if one.seat not in (own, None, *self._company.silenced)
        ]
        for said in others if about else others[:1]:  # it spoke of the same seat, or of the asker
            if any(getattr(claim, "seat", -1) in (about or [own]) for claim in said.claims):
                return said.seat
        speakers = [one.seat for one in others]
        has_just_spoken = any(one.player == self._line.player for one in self._recent[-3:])
        if self._partner not in (None, *self._company.silenced) and has_just_spoken:
            return self._partner
        return speakers[0] if speakers else None

    def _is_worth_an_answer(self, asks: bool) -> bool:
        """Return whether a line to the table gets an answer. Among people, bots hold back."""
        topic = self._first.topic
        if topic == "acknowledgement":
            return False
        if self._alone or asks or topic in _ALWAYS_ANSWERED or self._line.to:
            return True
        if topic == "unknown" or topic in SMALL_TALK:
            return False
        return not any(one.seat in self._company.bots for one in self._recent)

    def _volunteers(self) -> list[int]:
        """Return the bots in an order that varies by line. Those that it is about come last."""
        line, question = self._line, self._first

        def order(seat: int) -> tuple[bool, int]:
            draw = zlib.adler32(f"{line.at} {line.text}".encode()) + seat
            return seat in question.about, zlib.crc32(draw.to_bytes(8))

        return sorted(self._company.bots, key=order)
