"""A time left that the server stated once, and that runs down here."""

import math
from time import monotonic


class Countdown:
    def __init__(self, ms: int | None) -> None:
        self._deadline = None if ms is None else monotonic() + ms / 1000

    @property
    def seconds(self) -> int | None:
        """Rounded up, and never below 0. None if nothing is being counted."""
        return None if self._deadline is None else max(0, math.ceil(self._deadline - monotonic()))
