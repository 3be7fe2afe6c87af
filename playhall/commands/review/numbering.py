"""How people count a game, here as on the page: from 1, in rounds if it has them, or in moves."""

from collections.abc import Sequence

from playhall_engine.records.replay import Step


class Numbering:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._ends_round = [any(event.type == "round" for event in step.events) for step in steps]
        self._in_rounds = any(self._ends_round)

    def number(self, index: int) -> int:
        """Of the move that has this index in the record, or of its round."""
        return 1 + (sum(self._ends_round[:index]) if self._in_rounds else index)

    def name(self, index: int) -> str:
        return f"{'round' if self._in_rounds else 'move'} {self.number(index)}"
