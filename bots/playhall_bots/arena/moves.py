"""Which seat moves next in the arena, and asking its bot for the move."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from playhall_bots.arena.calls import Call, Steps, is_async
from playhall_bots.arena.seats import Seats
from playhall_bots.kit.bot import checked_move
from playhall_bots.kit.faults import IllegalAnswer
from playhall_engine.engine import IllegalMove
from playhall_engine.referee.referee import OpenPrompt, PlayedMove
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire


class _MoveRequest(NamedTuple):
    call: Call
    turn: AnyTurn
    legal: tuple[Wire, ...]  # the bot may well sort or empty its own copy
    prompt: OpenPrompt


class MoveScheduler:
    """Makes each move. When several seats may move, the next is drawn at random, from the seed.

    Async bots that may move at once are asked together, as in a room, and their answers are kept
    until their seats are drawn. So the game does not depend on who answers first.
    """

    def __init__(self, seats: Seats, seed: bytes, rngs: Sequence[random.Random]) -> None:
        self._seats, self._referee, self._rngs = seats, seats.referee, rngs
        self._order = random.Random(seed + b"order")
        self._answered: dict[int, _MoveRequest] = {}  # by seat
        self.cpu_seconds = [0.0] * len(seats.bots)
        self.real_seconds = [0.0] * len(seats.bots)

    def next_seat(self) -> int:
        waiting = list(self._referee.prompts)
        return self._order.choice(waiting) if len(waiting) > 1 else waiting[0]

    def let_move(self, seat: int) -> Steps[None]:
        """Play the move that a seat's bot chooses."""
        if (question := self._answered.pop(seat, None)) is None:
            question = self._ask(seat)
            if question.call.pending:
                yield from self._ask_together(seat, question)
        bot, call = self._seats.bots[seat], question.call
        self._seats.at_fault = seat
        move = checked_move(bot, question.turn, question.legal, call.result)
        try:
            self.play(seat, move)
        except IllegalMove as refusal:  # typed text, which only the engine may be able to judge
            raise IllegalAnswer(f"{type(bot).__name__}.choose was refused: {refusal}") from refusal
        self.cpu_seconds[seat] += call.cpu_seconds
        self.real_seconds[seat] += call.real_seconds

    def play(self, seat: int, move: Wire) -> None:
        others = self._referee.prompts.keys() - {seat} if self._answered else None
        self._referee.play(PlayedMove(seat, move))
        if others is not None:
            self._drop_stale_answers(others)

    def _ask(self, seat: int) -> _MoveRequest:
        bot, turn = self._seats.bots[seat], self._seats.turn(seat, self._rngs[seat])
        legal = tuple(turn.moves)
        call = Call(bot, bot.choose, turn, self._seats.cpu_clock)
        return _MoveRequest(call, turn, legal, self._referee.prompts[seat])

    def _ask_together(self, first: int, question: _MoveRequest) -> Steps[None]:
        others = {
            seat: self._ask(seat)
            for seat in self._referee.prompts
            if seat != first
            and seat not in self._answered
            and is_async(type(self._seats.bots[seat]), "choose")
        }
        self._answered |= others
        asked = {first: question, **others}
        yield from self._seats.wait_for({seat: one.call for seat, one in asked.items()})

    def _drop_stale_answers(self, expected: set[int]) -> None:
        """Keep only the answers to questions that the last move left as they were."""
        referee, engine = self._referee, self._referee.engine
        # A game need not define `phase`, so an event that changes who must move counts as one.
        moved_on = (
            len(engine.events) > referee.new_events_from and referee.prompts.keys() != expected
        )
        self._answered = {
            seat: question
            for seat, question in self._answered.items()
            if not moved_on
            and referee.prompts.get(seat) is question.prompt
            and tuple(engine.moves(seat)) == question.legal
        }
