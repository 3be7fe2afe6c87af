"""The numbers by which players refer to a game's moves."""

from collections.abc import Sequence
from itertools import accumulate

from playhall_engine.records.replay import Step
from playhall_engine.special_names import ends_round


class Numbering:
    """Counts from 1, in rounds if the game has `round` events, and otherwise in moves."""

    def __init__(self, steps: Sequence[Step]) -> None:
        last_of_round = [any(map(ends_round, step.events)) for step in steps]
        self.unit = "round" if any(last_of_round) else "move"
        self._rounds_before = [*accumulate(last_of_round, initial=0)]

    def number(self, index: int) -> int:
        """Return the number of the move at this index in the record, or of its round."""
        return 1 + (self._rounds_before[index] if self.unit == "round" else index)

    def name(self, index: int) -> str:
        """Return the number with its unit, such as "round 3"."""
        return f"{self.unit} {self.number(index)}"
