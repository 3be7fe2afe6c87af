"""Narrow a prompt's legal moves down to one, by their pieces and seats, their data and words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

SHORT_LIST = 5  # up to this many moves are simply listed


@dataclass(frozen=True)
class Choice:
    number: str  # what to type for it
    label: str
    moves: Sequence[int]  # the positions of the moves that it leaves
    place: Hashable = None  # of a piece or a seat on the table; a button has none


@dataclass(frozen=True)
class Step:
    field: str
    choices: Sequence[Choice]


class MovePicker:
    """Offers the pieces and seats in `targets`, and buttons for the moves that are on none.

    Buttons ask for a move's type, and then for each field in which the moves that are left differ.
    `step` is the question to show, or None once `move` is the only one left. Of moves that are
    equal, only the first is offered.
    """

    def __init__(
        self,
        moves: Sequence[Mapping[str, object]],
        words: Sequence[str],
        targets: Sequence[Choice] = (),
    ) -> None:
        self.words = words
        self.taken: list[tuple[Step, Choice]] = []
        self.cursor = 0
        self._fields = [dict(_flatten("", {"type": "", **move})) for move in moves]
        firsts: dict[str, int] = {}
        first_of = [firsts.setdefault(repr(move), at) for at, move in enumerate(moves)]
        self._distinct = [*firsts.values()]
        self._targets = [
            replace(target, moves=sorted({first_of[at] for at in target.moves}))
            for target in targets
        ]
        self._typed = ""
        self.step = self._next_step()

    @property
    def move(self) -> int:
        """The position of the chosen move, or of the first one that the cursor leads to."""
        return (self.step.choices[self.cursor].moves if self.step else self._remaining)[0]

    @property
    def has_one_move(self) -> bool:
        return len(self._distinct) == 1

    @property
    def _remaining(self) -> Sequence[int]:
        return self.taken[-1][1].moves if self.taken else self._distinct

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
                self.cursor = numbers.index(typed) if typed in numbers else found[0]
                self._typed = typed
                if [numbers[at] for at in found] == [typed]:
                    self.choose()
                return

    def _next_step(self) -> Step | None:
        moves = self._remaining
        targets = self._targets_among(set(moves))
        if len(moves) == 1 and not targets:
            return None
        covered = {at for target in targets for at in target.moves}
        buttons = self._buttons([at for at in moves if at not in covered])
        return Step(buttons.field, _numbered([*targets, *buttons.choices]))

    def _targets_among(self, moves: Collection[int]) -> list[Choice]:
        """Return the pieces and seats that narrow these moves. At first, any that has one does."""
        targets = []
        for target in self._targets:
            left = [at for at in target.moves if at in moves]
            if left and (len(left) < len(moves) or not self.taken):
                targets.append(replace(target, moves=left, label=self._shared_words(left)))
        return targets

    def _buttons(self, moves: Sequence[int]) -> Step:
        listing = Step("move", [Choice("", self.words[at], [at]) for at in moves])
        if len(self._distinct) <= SHORT_LIST:
            return listing
        for field in dict.fromkeys(field for at in moves for field in self._fields[at]):
            groups: dict[str, list[int]] = defaultdict(list)
            for at in moves:
                groups[self._fields[at].get(field, "none")].append(at)
            if len(groups) > 1:
                return Step("move" if field == "type" else field, self._choices(groups))
        return listing

    def _choices(self, groups: Mapping[str, list[int]]) -> list[Choice]:
        """Make a choice of each value, in its moves' words where those tell the values apart."""
        numeric = all(value.isdecimal() for value in groups)
        labels = {value: self._shared_words(moves) for value, moves in groups.items()}
        telling = len({*labels.values()} - {"…"}) == len(labels)
        # A number is typed as itself, unless the words show that it stands for something else.
        as_itself = numeric and (
            not telling or all(value in _numbers_in(label) for value, label in labels.items())
        )
        choices = []
        for value in sorted(groups, key=int) if numeric else groups:
            moves, label = groups[value], labels[value]
            if len(moves) > 1 and (as_itself or not telling):
                label = "" if numeric else f"{value[:1].upper()}{value[1:]}…"
            choices.append(Choice(value if as_itself else "", label, moves))
        return choices

    def _shared_words(self, moves: Sequence[int]) -> str:
        """Return the words that all these moves' labels have, as in "Bid … fives"."""
        first, *others = (self.words[at].split() for at in moves)
        shared = set(first).intersection(*others)
        runs = groupby(first, key=shared.__contains__)
        label = " ".join(" ".join(run) if kept else "…" for kept, run in runs)
        return f"{label} …" if others and "…" not in label else label


def _numbers_in(label: str) -> list[str]:
    return re.findall(r"\d+", label)


def _numbered(choices: Sequence[Choice]) -> list[Choice]:
    """Give the lowest free numbers to the choices that have none, or share theirs."""
    wanted = Counter(choice.number for choice in choices)
    kept = {number for number, times in wanted.items() if number and times == 1}
    free = (number for number in map(str, count(1)) if number not in kept)
    return [one if one.number in kept else replace(one, number=next(free)) for one in choices]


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
