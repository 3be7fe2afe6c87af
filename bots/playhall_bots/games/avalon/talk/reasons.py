"""Reasons to suspect or trust a seat. Each is something that the whole table saw or heard."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from playhall_bots.games.avalon.people.dossier import Mission
from playhall_bots.games.avalon.talk.lady import LadyReports
from playhall_bots.social.phrases import listed
from playhall_games.avalon.models import fails_needed


class Force(IntEnum):
    """How much a reason shows. A line sounds no surer than its reason."""

    HINT = 0
    EVIDENCE = 1
    PROOF = 2  # to the speaker, if it is good


class Reason(NamedTuple):
    text: str
    force: Force = Force.EVIDENCE


class Reasons:
    """In the voice of the seat `speaker`. `reports` are what holders said that the Lady showed."""

    def __init__(
        self, speaker: int, names: Sequence[str], missions: Sequence[Mission], reports: LadyReports
    ) -> None:
        self._speaker, self._names, self._reports = speaker, names, reports
        self._stained = {number: one for number, one in enumerate(missions, 1) if one.fails}
        self._clean = {number: one for number, one in enumerate(missions, 1) if not one.fails}

    def against(self, seat: int) -> Reason | None:
        return max(self._against(seat), key=lambda reason: reason.force, default=None)

    def in_favour(self, seat: int) -> Reason | None:
        return next(self._in_favour(seat), None)

    def _against(self, seat: int) -> Iterator[Reason]:
        """Among reasons of one force, the best comes first."""
        for holder, report in self._reports:
            if report.evil and (holder, report.seat) == (seat, self._speaker):
                yield Reason("they lied about me and the Lady", Force.PROOF)
        yield from self._from_the_lady(seat, evil=True)
        yield from self._from_fails_aboard(seat)
        for number, (sent, _) in reversed(self._stained.items()):
            if sent.leader == seat:
                yield Reason(f"they picked the team for {self._quest(number)}", Force.HINT)
            elif sent.approvals[seat] and not sent.approvals.all():
                yield Reason(f"they stayed home but backed {self._quest(number)}", Force.HINT)
        for number, (sent, _) in reversed(self._clean.items()):
            if not sent.approvals[seat]:
                yield Reason(f"they voted against {self._quest(number)}", Force.HINT)

    def _from_fails_aboard(self, seat: int) -> Iterator[Reason]:
        aboard = {number: one for number, one in self._stained.items() if one.sent.team[seat]}
        for number, (sent, fails) in aboard.items():
            size, with_me = int(sent.team.sum()), sent.team[self._speaker]
            if fails == size:
                yield Reason(f"they were on quest {number}, and every card was a fail", Force.PROOF)
            elif with_me and size == 2:
                text = f"quest {number} was just the two of us, and that fail wasn't mine"
                yield Reason(text, Force.PROOF)
            elif with_me and fails == size - 1:
                yield Reason(f"every card on quest {number} was a fail but mine", Force.PROOF)
        if len(aboard) > 1:
            each = "both" if len(aboard) == 2 else "all of them"
            went = "failed" if all(map(self._failed, aboard)) else "had fails"
            yield Reason(f"quests {listed(aboard)} {went}, and they were on {each}")
        for number, (sent, _) in aboard.items():
            went_on = "led" if sent.leader == seat else "were on"
            yield Reason(f"they {went_on} {self._quest(number)}")

    def _in_favour(self, seat: int) -> Iterator[Reason]:
        yield from self._from_the_lady(seat, evil=False)
        stained = sum(sent.team[seat] for sent, _ in self._stained.values())
        clean = [number for number, (sent, _) in self._clean.items() if sent.team[seat]]
        if len(clean) > max(1, stained):
            yield Reason(f"they were on quests {listed(clean)}, with no fails")
        for number, (sent, _) in reversed(self._stained.items()):
            if not sent.approvals[seat]:
                yield Reason(f"they voted against {self._quest(number)}")
        if len(clean) > stained:
            yield Reason(f"they were on {self._quest(clean[0])}")
        if self._stained and not stained:
            yield Reason("they haven't been near a fail")

    def _from_the_lady(self, seat: int, evil: bool) -> Iterator[Reason]:
        for holder, report in self._reports:
            if (report.seat, report.evil) == (seat, evil):
                if holder == self._speaker:
                    yield Reason("I checked them with the Lady", Force.PROOF)
                else:
                    verdict = "called them evil" if evil else "cleared them"
                    yield Reason(f"{self._names[holder]} had the Lady and {verdict}")

    def _failed(self, number: int) -> bool:
        return self._stained[number].fails >= fails_needed(len(self._names))[number - 1]

    def _quest(self, number: int) -> str:
        if number in self._clean:
            return f"quest {number}, which was clean"
        return f"quest {number}, which {'failed' if self._failed(number) else 'had a fail'}"
