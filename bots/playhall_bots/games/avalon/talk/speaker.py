"""When a seat speaks. It answers whoever asks, and otherwise leaves the floor to the people."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.people.dossier import Ballot, Round, dossier_of, steps_of
from playhall_bots.games.avalon.talk import wordings
from playhall_bots.games.avalon.talk.lady import LadyReports, lady_reports
from playhall_bots.games.avalon.talk.speech import Speech
from playhall_bots.social.arrays import Floats
from playhall_bots.social.claims import open_ask
from playhall_bots.social.phrases import Line, fresh_phrase, line
from playhall_games.avalon.models import (
    EVIL_ROLES,
    MAX_REJECTIONS,
    AvalonTurn,
    Proposed,
    Quested,
    Shot,
    Vote,
)
from playhall_protocol.talk import Chat, Claim, RoleClaim, SawClaim, SideClaim

# How many seats at a table of bots speak unasked: after a fail, after a clean quest, at a proposal.
AFTER_A_FAIL, AFTER_A_SUCCESS, AT_A_PROPOSAL = 1.8, 0.6, 0.8
PITCHING = 0.4  # the chance that a leader makes a case for its team
DENYING = 0.2  # that it answers an accusation. It does so once in a game
FRAMING = 0.4  # that evil calls a good seat evil with the Lady, where that could be believed

Cover = Callable[[AvalonTurn], Floats | None]  # over evil teams; None once it is proved evil


class Speaker:
    """One seat's, for one game. What it is committed to is all in `turn.talk`."""

    def __init__(self) -> None:
        self._events = self._lines = 0  # that it has had the chance to speak about
        self._reported = False  # at a server, its own line takes a moment to come back

    def speak(self, turn: AvalonTurn, cover: Cover) -> list[Line] | None:
        happened, heard = len(turn.history) > self._events, turn.talk[self._lines :]
        if self._lines:  # a line of its own that crossed with a question is no answer to it
            heard = [said for said in heard if said.seat != turn.seat]
        self._events, self._lines = len(turn.history), len(turn.talk)
        moment = _Moment(turn, cover)
        if turn.table.phase == "over":
            said = moment.farewell() if happened else None
        elif not self._reported and (said := moment.lady_report()):
            self._reported = True
        elif open_ask(heard, turn.seat):
            said = moment.answer()
        elif turn.table.phase == "assassinate":
            said = None
        else:
            said = moment.retort(heard) or (moment.comment() if happened else None)
        return [said] if said else None


class _Moment:
    """What one seat might say now. The belief is worked out only if it does speak."""

    def __init__(self, turn: AvalonTurn, cover: Cover) -> None:
        self._turn, self._cover, self._rng = turn, cover, turn.rng

    @cached_property
    def _reports(self) -> LadyReports:
        return lady_reports(self._turn)

    @cached_property
    def _speech(self) -> Speech | None:
        turn = self._turn
        if (cover := self._cover(turn)) is None:
            return None
        dossier = dossier_of(tuple(turn.rules.cast(turn.seats)), steps_of(turn.history))
        return Speech(turn.seat, turn.names, turn.talk, dossier, self._reports, cover, self._rng)

    def _line(
        self, ways: Sequence[str], who: int | None = None, claim: Claim | None = None
    ) -> Line:
        name = "" if who is None else self._turn.names[who]
        return line(fresh_phrase(ways, self._turn.talk, self._rng, who=name), claim)

    def lady_report(self) -> Line | None:
        turn = self._turn
        for seen in turn.private.inspected:
            if all(holder != turn.seat for holder, _ in self._reports):
                lies = turn.private.role in EVIL_ROLES
                evil = self._tale(seen.seat, seen.evil) if lies else seen.evil
                return self._line(
                    wordings.SAW[evil], seen.seat, SawClaim(seat=seen.seat, evil=evil)
                )
        return None

    def _tale(self, seat: int, truly_evil: bool) -> bool:
        """Whether an evil holder calls this seat evil. It says only what could be believed."""
        if self._speech is None:
            return self._rng.random() < 0.5
        seeming = self._speech.suspicion[seat]
        if not 0.15 < seeming < 0.9:
            return bool(seeming > 0.5)
        return not truly_evil and self._rng.random() < FRAMING

    def answer(self) -> Line:
        """Its vote on the team in hand or the last one, and then what it believes."""
        turn, speech = self._turn, self._speech
        if turn.table.phase == "assassinate":
            return self._line(wordings.BEFORE_THE_SHOT)
        if speech is None:
            return self._line(wordings.CAUGHT)
        about_vote = self._about_vote(speech)
        if about_vote and "claim" in about_vote:
            return about_vote
        opinion = speech.opinion(only_news=False)
        if about_vote and opinion:
            return {**opinion, "text": f"{about_vote['text']} {opinion['text']}"}
        return about_vote or opinion or self._line(wordings.NO_IDEA)

    def _about_vote(self, speech: Speech) -> Line | None:
        turn, dossier = self._turn, speech.dossier
        if isinstance(turn.private.pending, Vote):
            approvals = np.full(turn.seats, float(turn.private.pending.approve))
            voted = Round(dossier.leader, dossier.team, approvals)
            return speech.account_of_vote(voted, dossier.rejections, len(dossier.missions))
        steps = steps_of(turn.history)
        ballots = [index for index, step in enumerate(steps) if isinstance(step, Ballot)]
        has_a_choice = turn.seat != turn.table.leader and dossier.rejections < MAX_REJECTIONS - 1
        if turn.table.phase == "vote" and has_a_choice:
            return speech.view_of_team(turn.table.team)
        if not ballots:
            return None
        then = dossier_of(dossier.cast, steps[: ballots[-1]])
        return speech.account_of_vote(dossier.rounds[-1], then.rejections, len(then.missions))

    def retort(self, heard: Sequence[Chat]) -> Line | None:
        """To what has just been said about it, or about its role."""
        turn = self._turn
        denial = SideClaim(seat=turn.seat, evil=False)
        for said in heard:
            speaker, claim = said.seat, said.claim
            if speaker is None or speaker == turn.seat or claim is None:
                continue
            if isinstance(claim, RoleClaim):
                if claim.role == turn.private.role == "percival" and not self._has_claimed(claim):
                    return self._line(wordings.COUNTERCLAIMS, speaker, claim)
            elif isinstance(claim, SawClaim | SideClaim) and claim.evil and claim.seat == turn.seat:
                if (speaker, claim) in self._reports:
                    if self._speech and not self._has_spoken(wordings.LIED_ABOUT, speaker):
                        accusation = SideClaim(seat=speaker, evil=True)
                        return self._line(wordings.LIED_ABOUT, speaker, accusation)
                elif self._rng.random() < DENYING and not self._has_quarrelled(speaker):
                    return self._line(wordings.DENIALS, speaker, denial) if self._speech else None
        return None

    def _has_claimed(self, claim: Claim) -> bool:
        return any(said.seat == self._turn.seat and said.claim == claim for said in self._turn.talk)

    def _has_quarrelled(self, seat: int) -> bool:
        """Whether it has already denied being evil, or said its piece about this seat."""
        own = self._turn.seat
        return (
            self._has_claimed(SideClaim(seat=own, evil=False))
            or self._has_claimed(SideClaim(seat=seat, evil=True))
            or self._has_claimed(SawClaim(seat=seat, evil=True))
        )

    def _has_spoken(self, ways: Sequence[str], who: int) -> bool:
        texts = [way.format(who=self._turn.names[who]) for way in ways]
        return any(said.seat == self._turn.seat and said.text in texts for said in self._turn.talk)

    def comment(self) -> Line | None:
        """On the latest event, now and then."""
        turn, event = self._turn, self._turn.history[-1]
        draw = self._rng.random()
        if isinstance(event, Quested):
            if draw * turn.seats < (AFTER_A_FAIL if event.fails else AFTER_A_SUCCESS):
                return self._speech.opinion(only_news=True) if self._speech else None
        elif isinstance(event, Proposed) and turn.table.quests:
            if event.seat == turn.seat:
                return self._speech.pitch(event.team) if draw < PITCHING and self._speech else None
            if draw * turn.seats < AT_A_PROPOSAL and turn.table.rejections < MAX_REJECTIONS - 1:
                return self._speech.objection(event.team, only_news=True) if self._speech else None
        return None

    def farewell(self) -> Line | None:
        """The roles are public by now."""
        turn, event = self._turn, self._turn.history[-1]
        if isinstance(event, Shot) and turn.private.role == "merlin":
            found = event.target == turn.seat
            return self._line(
                wordings.MERLIN_FOUND if found else wordings.MERLIN_SAFE, event.target
            )
        if isinstance(event, Quested) and not event.success:
            last_team = turn.table.quests[-1].team
            traitors = [seat for seat in last_team if (turn.table.roles or ())[seat] in EVIL_ROLES]
            return self._line(wordings.EVIL_WON) if turn.seat == traitors[0] else None
        return None
