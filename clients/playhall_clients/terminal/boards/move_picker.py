"""Narrow a prompt's legal moves down to one, knowing only their data and their words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

SHORT_LIST = 5  # up to this many moves are simply listed


@dataclass(frozen=True)
class Choice:
    number: str  # what to type for it
    label: str
    moves: Sequence[int]  # the positions of the moves that it leaves


@dataclass(frozen=True)
class Step:
    field: str
    choices: Sequence[Choice]


class MovePicker:
    """Asks for a move's type, and then for each field in which the moves that are left differ.

    `step` is the question to show, or None once `move` is the only one left.
    """

    def __init__(self, moves: Sequence[Mapping[str, object]], words: Sequence[str]) -> None:
        self.words = words
        self.taken: list[tuple[Step, Choice]] = []
        self.cursor = 0
        self._fields = [dict(_flatten("", {"type": "", **move})) for move in moves]
        self._typed = ""
        self.step = self._next_step()

    @property
    def move(self) -> int:
        """The position of the chosen move, or of the first one that the cursor leads to."""
        return (self.step.choices[self.cursor].moves if self.step else self._remaining)[0]

    @property
    def _remaining(self) -> Sequence[int]:
        return self.taken[-1][1].moves if self.taken else range(len(self._fields))

    def point(self, by: int) -> None:
        if self.step:
            self.cursor, self._typed = (self.cursor + by) % len(self.step.choices), ""

    def choose(self) -> None:
        """Take the choice under the cursor."""
        if self.step:
            self.taken.append((self.step, self.step.choices[self.cursor]))
            self.step, self.cursor, self._typed = self._next_step(), 0, ""

    def back(self) -> None:
        if self.taken:
            self.step, choice = self.taken.pop()
            self.cursor, self._typed = self.step.choices.index(choice), ""

    def type_digit(self, digit: str) -> None:
        """Go to the number typed so far, and take it unless it is the start of a longer one."""
        numbers = [choice.number for choice in self.step.choices] if self.step else []
        for typed in (self._typed + digit, digit):
            if found := [at for at, number in enumerate(numbers) if number.startswith(typed)]:
                self.cursor, self._typed = found[0], typed
                if [numbers[at] for at in found] == [typed]:
                    self.choose()
                return

    def _next_step(self) -> Step | None:
        moves = self._remaining
        if len(moves) == 1:
            return None
        listing = Step(
            "move", [Choice(str(n), self.words[at], [at]) for n, at in enumerate(moves, 1)]
        )
        if len(self._fields) <= SHORT_LIST:
            return listing
        for field in dict.fromkeys(field for at in moves for field in self._fields[at]):
            groups: dict[str, list[int]] = defaultdict(list)
            for at in moves:
                groups[self._fields[at].get(field, "none")].append(at)
            if len(groups) > 1:
                return Step("move" if field == "type" else field, self._choices(groups))
        return listing

    def _choices(self, groups: Mapping[str, list[int]]) -> list[Choice]:
        """Make a choice of each value. A number is typed as itself; a lone move is in words."""
        numeric = all(value.isdecimal() for value in groups)
        choices = []
        for place, value in enumerate(sorted(groups, key=int) if numeric else groups, 1):
            moves = groups[value]
            label = self.words[moves[0]] if len(moves) == 1 else "" if numeric else _heading(value)
            choices.append(Choice(value if numeric else str(place), label, moves))
        return choices


def _heading(value: str) -> str:
    return f"{value[:1].upper()}{value[1:]}…"


def _flatten(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yield each single value in a move with its name, both as text: ("team 2", "4")."""
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _flatten(f"{name} {key}".replace("_", " ").strip(), part)
    elif isinstance(value, list):
        for place, part in enumerate(value, 1):
            yield from _flatten(f"{name} {place}", part)
    elif isinstance(value, bool):
        yield name, "yes" if value else "no"
    elif value is not None:
        yield name, str(value).replace("_", " ")
