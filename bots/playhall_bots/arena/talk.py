"""Which bot speaks next in the arena, where talk follows the rules of a room with `bot_chat`."""

import random

from playhall_bots.arena.calls import Call, Steps, is_async
from playhall_bots.arena.seats import Seats
from playhall_bots.kit.talk import LINES_A_CALL, TalkBudget, checked_lines, log_refusal, talks
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Say


class TalkScheduler:
    """Calls each bot that talks, in turn, and gives its lines to the referee.

    Async bots speak in rounds: all that have a reason to are called together, and then their lines
    are heard in turn.
    """

    def __init__(self, seats: Seats, seed: bytes) -> None:
        self._seats, self._referee = seats, seats.referee
        classes = enumerate(map(type, seats.bots))
        self._budgets = {seat: TalkBudget(seat, one) for seat, one in classes if talks(one)}
        # Apart from those for moves, so that what a bot says does not change how it plays.
        self._rngs = {seat: random.Random(seed + b"talk %d" % seat) for seat in self._budgets}
        self._answering: dict[int, bool] = {}  # whether each seat's last call was for a question

    @property
    def has_speakers(self) -> bool:
        return bool(self._budgets)

    def converse(self) -> Steps[None]:
        """Let the bots speak until none has more to say. After the result, each speaks once."""
        engine = self._referee.engine
        order = sorted(self._budgets, key=lambda seat: (seat - len(engine.events)) % engine.seats)
        for budget in self._budgets.values():
            budget.renew()
        while (first := self._next_speaker(order)) is not None:
            calls = {first: self._call(first)}
            if calls[first].pending:
                joining = [seat for seat in order if seat != first and self._joins_round(seat)]
                calls |= {seat: self._call(seat) for seat in joining}
                yield from self._seats.wait_for(calls)
            for seat, call in calls.items():
                self._say(seat, call)
                order.remove(seat)
                if not engine.result:
                    order.append(seat)

    def _next_speaker(self, order: list[int]) -> int | None:
        with_news = None
        for seat in order:
            budget = self._budgets[seat]
            if budget.question:
                return seat
            if with_news is None and budget.has_news:
                with_news = seat
        return with_news

    def _joins_round(self, seat: int) -> bool:
        budget, bot = self._budgets[seat], self._seats.bots[seat]
        return bool(budget.question or budget.has_news) and is_async(type(bot), "talk")

    def _call(self, seat: int) -> Call:
        self._answering[seat] = self._budgets[seat].take_turn() is not None
        bot, turn = self._seats.bots[seat], self._seats.turn(seat, self._rngs[seat])
        return Call(bot, bot.talk, turn, self._seats.cpu_clock)

    def _say(self, seat: int, call: Call) -> None:
        bot = self._seats.bots[seat]
        self._seats.at_fault = seat
        lines = checked_lines(bot, call.result, LINES_A_CALL)
        for line in self._budgets[seat].allowed(lines, answering=self._answering[seat]):
            try:
                self._speak(seat, line)
            except Refused as refusal:
                log_refusal(type(bot), refusal)

    def _speak(self, seat: int, say: Say) -> None:
        line, hearers = self._referee.talk.say(seat, say)
        for hearer in hearers:
            if hearer in self._budgets:
                self._budgets[hearer].hear(line)
