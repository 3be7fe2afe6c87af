"""How much one move's search may do."""

import math
import time

CPU_SECONDS = 0.27
SHARE_OF_CLOCK = 0.25


class Budget:
    """Counts work in engine steps, so that a seed gives the same moves on every machine.

    Time is a backstop, for a slow engine or a short clock.
    """

    def __init__(self, steps: float, seconds_left: float | None) -> None:
        self._steps = steps
        self._spent = 0.0
        self._cpu_ends = time.thread_time() + CPU_SECONDS
        allowed = math.inf if seconds_left is None else seconds_left * SHARE_OF_CLOCK
        self._clock_ends = time.monotonic() + allowed
        self._next_check = 0.0

    def spend(self, steps: float) -> None:
        self._spent += steps

    @property
    def used(self) -> float:
        """The share of the steps that has been spent."""
        return self._spent / self._steps

    def has(self, share: float = 1.0) -> bool:
        """Return whether less than this share of the steps, and of the time, has been spent."""
        if self._spent >= share * self._steps:
            return False
        now = time.monotonic()
        if now < self._next_check:
            return True
        # Reading the CPU clock is a system call, and it cannot run faster than the real one.
        cpu_left = self._cpu_ends - (1 - share) * CPU_SECONDS - time.thread_time()
        self._next_check = min(now + min(cpu_left, 0.002), self._clock_ends)
        return now < self._next_check
