"""How much one move's search may do."""

import math
import time

CPU_SECONDS = 0.28
SHARE_OF_CLOCK = 0.25
CHECK_SECONDS = 0.002  # between readings of the CPU's clock, each of which is a system call


class Budget:
    """Counts work in engine steps, so that a seed gives the same moves on every machine.

    Time is only a backstop, for a slow engine or a short clock.
    """

    def __init__(
        self, steps: float, seconds_left: float | None, cpu_seconds: float = CPU_SECONDS
    ) -> None:
        self.steps = steps
        self.spent = 0.0
        self.cpu_seconds = cpu_seconds
        self.ran_short = False  # whether time has had a say, so that the move may not repeat
        self._allowed = math.inf if seconds_left is None else seconds_left * SHARE_OF_CLOCK
        self._began, self._cpu_began = time.monotonic(), time.thread_time()
        self._next_check = 0.0
        self._time_used = 0.0

    def time_used(self) -> float:
        """Return the share of the time that has gone."""
        now = time.monotonic()
        if now >= self._next_check:
            self._next_check = now + CHECK_SECONDS
            real = (now - self._began) / self._allowed if self._allowed else 1.0
            self._time_used = max(real, (time.thread_time() - self._cpu_began) / self.cpu_seconds)
        return self._time_used

    def remains(self) -> bool:
        if self.spent >= self.steps:
            return False
        if self.time_used() < 1:
            return True
        self.ran_short = True
        return False

    def shrink_to_fit(self) -> None:
        """Allow only the steps that there is time for, at the pace so far."""
        self.ran_short = True
        self.steps = min(self.steps, max(self.spent, 1) / self.time_used())
