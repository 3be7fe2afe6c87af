"""The bots of one game in this process: what each is shown, and the calls that are made to it."""

import random
import time
from collections.abc import Mapping, Sequence

from playhall_bots.arena.calls import Call, Steps, any_async
from playhall_bots.kit.bot import Bot
from playhall_engine.copying import SCALARS
from playhall_engine.referee.referee import Referee
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire


class Seats:
    """The bots by seat. `at_fault` is the seat whose answer is being dealt with."""

    def __init__(self, referee: Referee, bots: Sequence[Bot]) -> None:
        self.referee, self.bots = referee, bots
        self.at_fault = 0
        # Beside async bots, the process's other threads may be at work for another seat or game.
        self.cpu_clock = time.thread_time if any_async(map(type, bots)) else time.process_time
        self._immutable: list[bool] = []  # by event
        self._histories: list[list[Wire]] = [[] for _ in bots]

    def turn(self, seat: int, rng: random.Random) -> AnyTurn:
        history, events = self._histories[seat], self.referee.engine.events
        for at in range(len(history), len(events)):
            event = events[at]
            if at == len(self._immutable):
                self._immutable.append(_is_immutable(event))
            # Each seat has its own copy of an event that a bot could change, as by sorting a list.
            history.append(event if self._immutable[at] else event.model_validate(vars(event)))
        return self.referee.turn(seat, rng, history=history)

    def wait_for(self, calls: Mapping[int, Call]) -> Steps[None]:
        """Wait for these calls, by seat, and raise the failure of any that failed the game."""
        yield [call for call in calls.values() if call.pending]
        for seat, call in calls.items():
            if call.failed_the_game:
                self.at_fault = seat
                call.result()


def _is_immutable(event: Wire) -> bool:
    return SCALARS.issuperset(map(type, vars(event).values()))
