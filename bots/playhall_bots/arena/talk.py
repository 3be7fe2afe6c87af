"""Which bot speaks next in the arena, where talk follows the rules of a room with `bot_chat`."""

import random
from collections.abc import Callable, Sequence

from playhall_bots.kit.bot import Bot
from playhall_bots.kit.talk import TalkBudget, lines_of, log_refusal, talks
from playhall_engine.referee.referee import Referee
from playhall_engine.turn import AnyTurn
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Say


class TalkScheduler:
    """Calls each bot that talks, in turn, and gives its lines to the referee."""

    def __init__(
        self,
        referee: Referee,
        bots: Sequence[Bot],
        seed: bytes,
        turn_for: Callable[[int, random.Random], AnyTurn],
    ) -> None:
        self._referee = referee
        self._bots = bots
        self._turn_for = turn_for
        self._budgets = {
            seat: TalkBudget(seat, type(bot)) for seat, bot in enumerate(bots) if talks(type(bot))
        }
        # Apart from those for moves, so that what a bot says does not change how it plays.
        self._rngs = {seat: random.Random(seed + b"talk %d" % seat) for seat in self._budgets}

    def converse(self) -> None:
        """Let the bots speak until none has more to say. After the result, each speaks once."""
        if not self._budgets:
            return
        engine = self._referee.engine
        order = sorted(self._budgets, key=lambda seat: (seat - len(engine.events)) % engine.seats)
        for budget in self._budgets.values():
            budget.renew()
        while (seat := self._next_speaker(order)) is not None:
            budget, bot = self._budgets[seat], self._bots[seat]
            answering = budget.take_turn() is not None
            lines = lines_of(bot, self._turn_for(seat, self._rngs[seat]))
            for line in budget.allowed(lines, answering=answering):
                try:
                    self._speak(seat, line)
                except Refused as refusal:
                    log_refusal(type(bot), refusal)
            order.remove(seat)
            if not engine.result:
                order.append(seat)

    def _next_speaker(self, order: list[int]) -> int | None:
        asked = [seat for seat in order if self._budgets[seat].question]
        return next(iter(asked or (seat for seat in order if self._budgets[seat].has_news)), None)

    def _speak(self, seat: int, say: Say) -> None:
        line, hearers = self._referee.talk.say(seat, say)
        for hearer in hearers:
            if hearer in self._budgets:
                self._budgets[hearer].hear(line)
