"""Reasons to suspect or trust a seat. Each is something that the whole table saw or heard."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from playhall_bots.games.avalon.people.public_history import PlayedQuest
from playhall_bots.games.avalon.talk.lady import LadyReports
from playhall_bots.social.phrases import listed
from playhall_games.avalon.models import fails_needed


class Strength(IntEnum):
    """How strong a reason is. A line never sounds more certain than its reason."""

    HINT = 0
    EVIDENCE = 1
    PROOF = 2  # to the speaker, if it is good


class AvalonReason(NamedTuple):
    text: str
    strength: Strength = Strength.EVIDENCE


class PublicReasons:
    """Finds reasons for and against a seat, worded as the seat `speaker` would say them."""

    def __init__(
        self,
        speaker: int,
        names: Sequence[str],
        quests: Sequence[PlayedQuest],
        reports: LadyReports,
    ) -> None:
        self._speaker, self._names, self._reports = speaker, names, reports
        self._with_fails = {number: one for number, one in enumerate(quests, 1) if one.fails}
        self._clean = {number: one for number, one in enumerate(quests, 1) if not one.fails}

    def against(self, seat: int) -> AvalonReason | None:
        return max(self._against(seat), key=lambda reason: reason.strength, default=None)

    def in_favour(self, seat: int) -> AvalonReason | None:
        return next(self._in_favour(seat), None)

    def all_on(self, seat: int, *, evil: bool) -> Iterator[AvalonReason]:
        return self._against(seat) if evil else self._in_favour(seat)

    def _against(self, seat: int) -> Iterator[AvalonReason]:
        """Yield reasons to suspect a seat. Among those of one strength, the best comes first.

        A vote that the speaker cast too is no reason.
        """
        for holder, report in self._reports:
            if report.evil and (holder, report.seat) == (seat, self._speaker):
                yield AvalonReason("they lied about me and the Lady", Strength.PROOF)
        yield from self._from_the_lady(seat, evil=True)
        yield from self._from_failed_quests(seat)
        for number, (sent, _) in reversed(self._with_fails.items()):
            if sent.leader == seat:
                yield AvalonReason(f"they picked the team for {self._quest(number)}", Strength.HINT)
            elif sent.approvals[seat] and not sent.approvals[self._speaker]:
                text = f"they stayed home but backed {self._quest(number)}"
                yield AvalonReason(text, Strength.HINT)
        for number, (sent, _) in reversed(self._clean.items()):
            if sent.approvals[self._speaker] and not sent.approvals[seat]:
                yield AvalonReason(f"they voted against {self._quest(number)}", Strength.HINT)

    def _from_failed_quests(self, seat: int) -> Iterator[AvalonReason]:
        on_team = {number: one for number, one in self._with_fails.items() if one.sent.team[seat]}
        for number, (sent, fails) in on_team.items():
            size, with_me = int(sent.team.sum()), sent.team[self._speaker]
            if fails == size:
                text = f"they were on quest {number}, and every card was a fail"
                yield AvalonReason(text, Strength.PROOF)
            elif with_me and size == 2:
                text = f"quest {number} was just the two of us, and that fail wasn't mine"
                yield AvalonReason(text, Strength.PROOF)
            elif with_me and fails == size - 1:
                text = f"every card on quest {number} was a fail but mine"
                yield AvalonReason(text, Strength.PROOF)
        if len(on_team) > 1:
            each = "both" if len(on_team) == 2 else "all of them"
            went = "failed" if all(map(self._failed, on_team)) else "had fails"
            yield AvalonReason(f"quests {listed(on_team)} {went}, and they were on {each}")
        for number, (sent, _) in on_team.items():
            went_on = "led" if sent.leader == seat else "were on"
            yield AvalonReason(f"they {went_on} {self._quest(number)}")

    def _in_favour(self, seat: int) -> Iterator[AvalonReason]:
        yield from self._from_the_lady(seat, evil=False)
        with_fails = sum(sent.team[seat] for sent, _ in self._with_fails.values())
        clean = [number for number, (sent, _) in self._clean.items() if sent.team[seat]]
        if len(clean) > max(1, with_fails):
            yield AvalonReason(f"they were on quests {listed(clean)}, with no fails")
        for number, (sent, _) in reversed(self._with_fails.items()):
            if not sent.approvals[seat]:
                yield AvalonReason(f"they voted against {self._quest(number)}")
        if len(clean) > with_fails:
            yield AvalonReason(f"they were on {self._quest(clean[0])}")
        if self._with_fails and not with_fails:
            yield AvalonReason("they haven't been near a fail")

    def _from_the_lady(self, seat: int, evil: bool) -> Iterator[AvalonReason]:
        for holder, report in self._reports:
            if (report.seat, report.evil) == (seat, evil):
                if holder == self._speaker:
                    yield AvalonReason("I checked them with the Lady", Strength.PROOF)
                else:
                    verdict = "called them evil" if evil else "cleared them"
                    yield AvalonReason(f"{self._names[holder]} had the Lady and {verdict}")

    def _failed(self, number: int) -> bool:
        return self._with_fails[number].fails >= fails_needed(len(self._names))[number - 1]

    def _quest(self, number: int) -> str:
        if number in self._clean:
            return f"quest {number}, which was clean"
        return f"quest {number}, which {'failed' if self._failed(number) else 'had a fail'}"
