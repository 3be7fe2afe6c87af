"""A countdown from a time that the server stated once."""

import math
from time import monotonic


class Countdown:
    def __init__(self, ms: int | None) -> None:
        self._deadline = None if ms is None else monotonic() + ms / 1000

    @property
    def seconds(self) -> int | None:
        """The seconds left, rounded up and never below 0, or None if there is no deadline."""
        return None if self._deadline is None else max(0, math.ceil(self._deadline - monotonic()))
