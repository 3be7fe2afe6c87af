"""What has been said in one game, and who heard it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from playhall_engine.reader.claims import RECENT_LINES, Line
from playhall_protocol.errors import Refused
from playhall_protocol.talk import Chat, RecordedClaim

Hearer = int | None  # a seat, or None for the spectators


class _Spoken(NamedTuple):
    order: int
    seat: int
    line: Chat
    hearers: frozenset[Hearer]


class Transcript:
    """A game's lines in order. With `claims_only`, a line that claims nothing is soon forgotten."""

    def __init__(self, seats: int, *, claims_only: bool = False) -> None:
        self.lines: list[Chat] = []
        self.heard: dict[Hearer, list[Chat]] = {hearer: [] for hearer in (*range(seats), None)}
        self._claims_only = claims_only
        self._order = count()
        self._latest: dict[int, _Spoken] = {}  # by seat
        self._claims_made: dict[int, Counter[str | None]] = defaultdict(Counter)  # by seat and `to`
        # By channel, so that talk on one changes nothing of what is read on another.
        self._recent: dict[str | None, deque[_Spoken]] = {}

    def add(self, line: Chat, hearers: Iterable[Hearer]) -> None:
        audience = frozenset(hearers)
        if not line.decoy and (line.claims or not self._claims_only):
            for lines in self._lists_for(audience):
                lines.append(line)
        if line.seat is None:
            return
        spoken = self._latest[line.seat] = _Spoken(next(self._order), line.seat, line, audience)
        if not line.decoy:  # it can be retracted like any line, and counts for nothing else
            self._recent.setdefault(line.to, deque(maxlen=RECENT_LINES)).append(spoken)
            self._claims_made[line.seat][line.to] += len(line.claims)

    def claims_made(self, seat: int) -> Counter[str | None]:
        """Return how many claims a seat has made, by their lines' `to`."""
        return self._claims_made[seat]

    def context(self, to: str | None, hearers: Iterable[Hearer]) -> list[Line]:
        """Return the seats' latest lines, in public or on `to`, that all of `hearers` heard."""
        audience = frozenset(hearers)
        recent = (spoken for channel in {None, to} for spoken in self._recent.get(channel, ()))
        shared = sorted(spoken for spoken in recent if audience <= spoken.hearers)
        return [Line(one.seat, one.line.text, one.line.claims) for one in shared[-RECENT_LINES:]]

    def retractable(self, seat: int) -> Chat:
        """Return a seat's latest line, or raise `Refused` unless something was heard in it."""
        if seat not in self._latest or not self._latest[seat].line.heard:
            raise Refused("not_allowed", "no claim was heard in your latest line")
        return self._latest[seat].line

    def retract(self, seat: int) -> tuple[Chat, frozenset[Hearer]]:
        """Withdraw what was heard in a seat's latest line. Return it, and who had heard it."""
        old, before = self.retractable(seat), self._latest[seat]
        after = self._latest[seat] = before._replace(line=old.withdrawn())
        if old.decoy:
            return after.line, after.hearers
        for lines in self._lists_for(before.hearers):
            place = next(at for at in reversed(range(len(lines))) if lines[at] is old)
            lines[place : place + 1] = [] if self._claims_only else [after.line]
        if before in (recent := self._recent[old.to]):
            recent[recent.index(before)] = after
        self._claims_made[seat][old.to] -= len(old.heard)
        return after.line, after.hearers

    def _lists_for(self, hearers: Iterable[Hearer]) -> list[list[Chat]]:
        return [self.lines, *(self.heard[hearer] for hearer in hearers)]


def claims_in(lines: Iterable[Chat]) -> list[RecordedClaim]:
    """Return the claims sent or heard in a game's lines, in order and without their text."""
    return [
        RecordedClaim(at=line.at, seat=line.seat, claim=claim, to=line.to)
        for line in lines
        if line.at is not None and line.seat is not None
        for claim in line.claims
    ]
