"""A cursor over numbered items, moved with the arrows or by typing a number."""

from functools import partial
from string import digits

from playhall_clients.terminal.view import Action, arrows


class Cursor:
    """A choice among numbered items. `at` counts from 0, and the numbers shown from 1."""

    def __init__(self, count: int) -> None:
        self._count = count
        self.at: int | None = None
        self._typed = ""

    def step(self, by: int) -> None:
        position = min(by, 0) if self.at is None else self.at + by
        self.at, self._typed = position % self._count, ""

    def type_digit(self, digit: str) -> None:
        """Go to the typed number: 1 and then 2 is 12 if there is one, or else 2. 0 is 10."""
        for typed in (self._typed + digit, digit):
            if (position := (int(typed) or 10) - 1) < self._count:
                self.at, self._typed = position, typed
                return
        self.at, self._typed = None, digit

    def actions(self) -> dict[str, Action]:
        numbers = {digit: partial(self.type_digit, digit) for digit in digits}
        return {**arrows(self.step, up=-1, left=-1, down=1, right=1), **numbers}
