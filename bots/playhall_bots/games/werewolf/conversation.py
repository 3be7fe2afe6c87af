"""How a built-in bot of any kind takes part in a game of Werewolf's talk."""

from dataclasses import replace

from playhall_bots.games.werewolf.elder.answers import WerewolfAnswers
from playhall_bots.games.werewolf.elder.evidence import facts_of
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_bots.games.werewolf.elder.speech import change_of_mind
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import SMALL_TALK, Question
from playhall_games.werewolf.models import (
    DEAD_CHANNEL,
    WOLVES_CHANNEL,
    DayVote,
    WerewolfPrivate,
    WerewolfTurn,
)
from playhall_protocol.base import Wire

_NO_SECRETS = WerewolfPrivate(role="villager", sees=[], inspected=[], pending=None)


def speakers(turn: WerewolfTurn, channel: str | None) -> list[int]:
    """Return the seats that may speak on a channel that this seat hears."""
    alive = list(range(turn.seats)) if turn.result else turn.table.alive
    if channel == DEAD_CHANNEL:
        return [seat for seat in range(turn.seats) if seat not in alive]
    if channel == WOLVES_CHANNEL:
        return [seat for seat in sorted([turn.seat, *turn.private.sees]) if seat in alive]
    return alive


def is_frank(channel: str | None) -> bool:
    """Return whether all who hear this channel already know a speaker's secrets."""
    return channel == WOLVES_CHANNEL


def before_a_move(turn: WerewolfTurn, move: Wire) -> list[Line]:
    """Return what the table should hear before this move is made."""
    return change_of_mind(turn, move.target) if isinstance(move, DayVote) else []


def public_answers(turn: WerewolfTurn, question: Question) -> WerewolfAnswers:
    """Return answers that cannot depend on the seat's secrets, since they are not given them."""
    turn = replace(turn, private=_NO_SECRETS)
    facts = facts_of(turn.rules, turn.seats, turn.history, turn.table.shown)
    view = Perspective(turn, facts, ElderBot.skill, noise=[0.5] * turn.seats)
    answers = _LoneWolfAnswers if is_frank(question.channel) else WerewolfAnswers
    return answers(view, question)


class _LoneWolfAnswers(WerewolfAnswers):
    """What a bot that cannot follow a plan tells its pack."""

    def lines(self) -> list[Line]:
        if self.question.topic in (*SMALL_TALK, "rules", "recap"):
            return super().lines()
        (said,) = self.say("I'm too simple a bot to plan with, sorry. I pick on my own.")
        return [{**said, "to": WOLVES_CHANNEL}]
