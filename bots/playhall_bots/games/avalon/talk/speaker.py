"""Deciding when a seat speaks. It always answers a question, and otherwise says little."""

from collections.abc import Sequence
from functools import cached_property

from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.answers import AvalonAnswers
from playhall_bots.games.avalon.talk.lady import LadyReports, lady_reports
from playhall_bots.games.avalon.talk.speech import ServantBelief, Speech, speech_of
from playhall_bots.social.claims import claims_made, open_ask
from playhall_bots.social.phrases import Line, fill_template, line
from playhall_bots.social.questions import Question, question_in
from playhall_games.avalon.models import (
    EVIL_ROLES,
    MAX_REJECTIONS,
    AvalonTurn,
    Proposed,
    Quested,
    Shot,
)
from playhall_protocol.talk import Chat, Claim, RoleClaim, SawClaim, SideClaim

# How many seats at a table of bots speak unasked: after a fail, after a clean quest, at a proposal.
SPEAKERS_AFTER_FAIL, SPEAKERS_AFTER_SUCCESS, SPEAKERS_AT_PROPOSAL = 1.8, 0.6, 0.8
PITCH_CHANCE = 0.4  # that a leader makes a case for its team
DENIAL_CHANCE = 0.2  # that a seat answers an accusation, which it does once in a game
FRAMING_CHANCE = 0.4  # that evil calls a good seat evil with the Lady, where that could be believed


class Speaker:
    """Speaks for one seat in one game. It reads its earlier claims back from `turn.talk`."""

    def __init__(self) -> None:
        self._events = self._lines = 0  # how many it has already had the chance to speak about
        self._reported = False  # at a server, its own line takes a moment to come back

    def speak(self, turn: AvalonTurn, servant_belief: ServantBelief) -> list[Line] | None:
        happened, heard = len(turn.history) > self._events, turn.talk[self._lines :]
        self._events, self._lines = len(turn.history), len(turn.talk)
        chooser = _LineChooser(turn, servant_belief)
        if turn.table.phase == "over":
            said = chooser.farewell() if happened else None
        elif not self._reported and (said := chooser.lady_report()):
            self._reported = True
        elif ask := open_ask(heard, turn.seat):
            return self.reply(turn, question_in(ask, turn), servant_belief)
        elif turn.table.phase == "assassinate":
            said = None
        else:
            said = chooser.reaction(heard) or (chooser.comment() if happened else None)
        return [said] if said else None

    def reply(
        self, turn: AvalonTurn, question: Question, servant_belief: ServantBelief
    ) -> list[Line]:
        chooser = _LineChooser(turn, servant_belief)
        if question.topic == "checks" and not self._reported and (report := chooser.lady_report()):
            self._reported = True
            return [report]
        for speaker, claim in claims_made([question.line] if question.line else []):
            if retort := chooser.retort(speaker, claim):
                return [retort]
        return AvalonAnswers(turn, question, servant_belief).lines()


class _LineChooser:
    """Chooses a seat's next line. The belief is computed only if the seat does speak."""

    def __init__(self, turn: AvalonTurn, servant_belief: ServantBelief) -> None:
        self._turn, self._servant_belief, self._rng = turn, servant_belief, turn.rng

    @cached_property
    def _reports(self) -> LadyReports:
        return lady_reports(self._turn)

    @cached_property
    def _speech(self) -> Speech | None:
        return speech_of(self._turn, self._servant_belief)

    def _line(
        self, options: Sequence[str], who: int | None = None, claim: Claim | None = None
    ) -> Line:
        name = "" if who is None else self._turn.names[who]
        return line(fill_template(options, self._turn.talk, self._rng, who=name), claim)

    def lady_report(self) -> Line | None:
        turn = self._turn
        for seen in turn.private.inspected:
            if all(holder != turn.seat for holder, _ in self._reports):
                lies = turn.private.role in EVIL_ROLES
                evil = self._evil_report(seen.seat, seen.evil) if lies else seen.evil
                return self._line(
                    templates.SAW[evil], seen.seat, SawClaim(seat=seen.seat, evil=evil)
                )
        return None

    def _evil_report(self, seat: int, truly_evil: bool) -> bool:
        """Return whether an evil holder calls this seat evil. It says only what is plausible."""
        if self._speech is None:
            return self._rng.random() < 0.5
        apparent = self._speech.suspicion[seat]
        if not 0.15 < apparent < 0.9:
            return bool(apparent > 0.5)
        return not truly_evil and self._rng.random() < FRAMING_CHANCE

    def reaction(self, heard: Sequence[Chat]) -> Line | None:
        """Return a reply to a claim just made about this seat or its role, if any."""
        own = self._turn.seat
        denial = SideClaim(seat=own, evil=False)
        for speaker, claim in claims_made(heard):
            if speaker == own:
                continue
            if retort := self.retort(speaker, claim):
                return retort
            accuses = isinstance(claim, SawClaim | SideClaim) and claim.evil and claim.seat == own
            if accuses and self._rng.random() < DENIAL_CHANCE and not self._has_disputed(speaker):
                return self._line(templates.DENIALS, speaker, denial) if self._speech else None
        return None

    def retort(self, speaker: int, claim: Claim) -> Line | None:
        """Return its answer to a false Percival, or to a lie about it and the Lady."""
        turn = self._turn
        if isinstance(claim, RoleClaim):
            if claim.role == turn.private.role == "percival" and not self._has_claimed(claim):
                return self._line(templates.COUNTERCLAIMS, speaker, claim)
            return None
        lied = claim == SawClaim(seat=turn.seat, evil=True) and (speaker, claim) in self._reports
        if lied and self._speech and not self._has_spoken(templates.LIED_ABOUT, speaker):
            return self._line(templates.LIED_ABOUT, speaker, SideClaim(seat=speaker, evil=True))
        return None

    def _has_claimed(self, claim: Claim) -> bool:
        return any(said.seat == self._turn.seat and said.claim == claim for said in self._turn.talk)

    def _has_disputed(self, seat: int) -> bool:
        """Return whether it has already denied being evil, or accused this seat."""
        own = self._turn.seat
        return (
            self._has_claimed(SideClaim(seat=own, evil=False))
            or self._has_claimed(SideClaim(seat=seat, evil=True))
            or self._has_claimed(SawClaim(seat=seat, evil=True))
        )

    def _has_spoken(self, options: Sequence[str], who: int) -> bool:
        texts = [template.format(who=self._turn.names[who]) for template in options]
        return any(said.seat == self._turn.seat and said.text in texts for said in self._turn.talk)

    def comment(self) -> Line | None:
        """Sometimes return a comment on the latest event."""
        turn, event = self._turn, self._turn.history[-1]
        draw = self._rng.random()
        if isinstance(event, Quested):
            speakers = SPEAKERS_AFTER_FAIL if event.fails else SPEAKERS_AFTER_SUCCESS
            if draw * turn.seats < speakers and self._speech:
                return self._speech.opinion(only_news=True)
        elif isinstance(event, Proposed) and turn.table.quests:
            has_a_choice = turn.table.rejections < MAX_REJECTIONS - 1
            if event.seat == turn.seat:
                if draw < PITCH_CHANCE and self._speech:
                    return self._speech.pitch(event.team)
            elif draw * turn.seats < SPEAKERS_AT_PROPOSAL and has_a_choice and self._speech:
                return self._speech.objection(event.team, only_news=True)
        return None

    def farewell(self) -> Line | None:
        """Return a last line, if this seat has one. The roles are public by now."""
        turn, event = self._turn, self._turn.history[-1]
        if isinstance(event, Shot) and turn.private.role == "merlin":
            found = event.target == turn.seat
            return self._line(
                templates.MERLIN_FOUND if found else templates.MERLIN_SAFE, event.target
            )
        if isinstance(event, Quested) and not event.success:
            last_team = turn.table.quests[-1].team
            traitors = [seat for seat in last_team if (turn.table.roles or ())[seat] in EVIL_ROLES]
            return self._line(templates.EVIL_WON) if turn.seat == traitors[0] else None
        return None
