"""The numbers by which players refer to a game's moves."""

from collections.abc import Sequence
from itertools import accumulate

from playhall_engine.records.replay import Step


class Numbering:
    """Counts from 1, in rounds if the game has `round` events, and otherwise in moves."""

    def __init__(self, steps: Sequence[Step]) -> None:
        ends_round = [any(event.type == "round" for event in step.events) for step in steps]
        self.unit = "round" if any(ends_round) else "move"
        self._rounds_before = [*accumulate(ends_round, initial=0)]

    def number(self, index: int) -> int:
        """Return the number of the move at this index in the record, or of its round."""
        return 1 + (self._rounds_before[index] if self.unit == "round" else index)

    def name(self, index: int) -> str:
        """Return the number with its unit, such as "round 3"."""
        return f"{self.unit} {self.number(index)}"
