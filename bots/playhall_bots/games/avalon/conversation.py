"""How a built-in bot of any kind takes part in a game of Avalon's talk."""

from dataclasses import replace

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.talk.answers import AvalonAnswers
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question
from playhall_games.avalon.models import AvalonPrivate, AvalonTurn
from playhall_protocol.base import Wire


def speakers(turn: AvalonTurn, channel: str | None) -> list[int]:
    return list(range(turn.seats))


def is_frank(channel: str | None) -> bool:
    return False


def before_a_move(turn: AvalonTurn, move: Wire) -> list[Line]:
    """Return nothing: the vote that a bot states is the one that it casts."""
    return []


def public_answers(turn: AvalonTurn, question: Question) -> AvalonAnswers:
    """Return answers that cannot depend on the seat's secrets, since they are not given them."""
    nothing = AvalonPrivate(role="servant", sees=[], inspected=[], quest_cards=[], pending=None)
    return AvalonAnswers(replace(turn, private=nothing), question, _belief_from_fails)


def _belief_from_fails(turn: AvalonTurn) -> Floats:
    belief: Floats = public_history(turn.seats, turn.rules, turn.history).heuristic_beliefs[
        turn.seat
    ]
    return belief
