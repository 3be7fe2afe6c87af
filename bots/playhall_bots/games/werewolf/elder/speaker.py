"""One seat's voice through a game of Werewolf: what it says unasked, and its replies."""

from collections.abc import Callable

from playhall_bots.games.werewolf.elder import speech
from playhall_bots.games.werewolf.elder.answers import WerewolfAnswers
from playhall_bots.games.werewolf.elder.own_answers import ElderAnswers
from playhall_bots.games.werewolf.elder.pack_talk import PackAnswers, to_the_pack
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.kit.talk import LINES_A_CALL
from playhall_bots.social.claims import open_ask
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question, question_in
from playhall_games.werewolf.models import DEAD_CHANNEL, WOLVES_CHANNEL, WerewolfTurn
from playhall_protocol.talk import RoleClaim, SawClaim


class ElderSpeaker:
    def __init__(self, perspective: Callable[[WerewolfTurn], Perspective]) -> None:
        self._perspective = perspective
        self._boldness: float | None = None
        self._last_day = 0  # on which it had a turn to speak
        # Its claims since the last event. At a server they queue, and a question can overtake them.
        self._reported: list[RoleClaim | SawClaim] = []
        self._events = 0

    def speak(self, turn: WerewolfTurn) -> list[Line] | None:
        if turn.table.phase == "over":
            return None
        ask = open_ask(turn.talk, turn.seat)
        boldness, view = self._bold(turn), self._view(turn)
        lines = []
        if turn.seat in turn.table.alive and not (ask and ask.to):
            if turn.table.phase == "vote":
                first_turn, self._last_day = self._last_day < turn.table.day, turn.table.day
                lines = speech.by_day(view, boldness, first_turn=first_turn)
            if view.pack and not ask:
                lines += to_the_pack(view)
        if ask and not lines:
            lines = self.reply(turn, question_in(ask, turn))
        return self._noted(lines[:LINES_A_CALL]) or None

    def reply(self, turn: WerewolfTurn, question: Question) -> list[Line]:
        boldness, view = self._bold(turn), self._view(turn)
        if turn.seat not in turn.table.alive:
            heard = question.channel == DEAD_CHANNEL
            return WerewolfAnswers(view, question).lines() if heard else []
        if question.channel == WOLVES_CHANNEL:
            return PackAnswers(view, question).lines()
        return self._noted(ElderAnswers(view, question, boldness).lines())

    def _bold(self, turn: WerewolfTurn) -> float:
        if self._boldness is None:
            self._boldness = turn.rng.random()
        return self._boldness

    def _view(self, turn: WerewolfTurn) -> Perspective:
        if self._events != len(turn.history):
            self._events, self._reported = len(turn.history), []
        heard = [line.claim for line in turn.talk if line.seat == turn.seat]
        unheard = [claim for claim in self._reported if claim not in heard]
        view = self._perspective(turn)
        return view.after_saying(*unheard) if unheard else view

    def _noted(self, lines: list[Line]) -> list[Line]:
        claims = (line.get("claim") for line in lines)
        self._reported += [claim for claim in claims if isinstance(claim, RoleClaim | SawClaim)]
        return lines
