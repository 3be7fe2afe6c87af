"""The buttons, keys and clicks with which a player works a `MovePicker`."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from string import digits

from rich.text import Text

from playhall_clients.terminal.boards.layout.pieces import Mark
from playhall_clients.terminal.boards.move_picker import MovePicker, Step
from playhall_clients.terminal.ui.clicks import clickable, positions
from playhall_clients.terminal.ui.text import GREY, HEADING, KEY, fit, plain, wrapped
from playhall_clients.terminal.view import Action, Key, arrows, key

BUTTON_ROWS = 4  # on a page


def _action(choice: int) -> str:
    return f"choice {choice}"


class MoveControls:
    """Calls `make` with the position of the chosen move.

    With `confirms`, the chosen move waits for enter.
    """

    def __init__(self, picker: MovePicker, make: Callable[[int], object], confirms: bool) -> None:
        self.picker, self._make, self._confirms = picker, make, confirms
        self.table: Sequence[Text] = ()  # as last drawn, for the arrows to find their way on
        self._buttons: Sequence[Text] = ()
        self._across = 1

    @property
    def pointed(self) -> str:
        """The name of the action under the cursor."""
        return _action(self.picker.cursor)

    def marks(self) -> dict[Hashable, Mark]:
        """Return the mark of each piece and seat that is on offer or chosen, by its place."""
        picker = self.picker
        marks = {choice.place: Mark("✓", "esc") for _, choice in picker.taken}
        for at, choice in enumerate(picker.step.choices if picker.step else ()):
            marks[choice.place] = Mark(choice.number, _action(at), at == picker.cursor)
        return marks

    def draw(self, width: int) -> list[Text]:
        picker, step = self.picker, self.picker.step
        heading = Text.assemble(("Your move  ", HEADING))
        if step is None:
            move = clickable(Text(picker.words[picker.move], KEY), "enter")
            return wrapped(heading + move, width)
        pointed = step.choices[picker.cursor]
        if pointed.place is not None:
            heading.append(pointed.label, KEY)
            if len(pointed.moves) > 1:
                heading.append(f"  such as {picker.words[picker.move]}", GREY)
        elif picker.taken:
            last_step, last = picker.taken[-1]
            heading += plain(last.label or f"{last_step.field} {last.number}")
        if not all(choice.label for choice in step.choices):
            heading += plain(f"  Which {step.field}?", HEADING)
        if picker.taken:
            heading += clickable(Text("  ◂ back", GREY), "esc")
        self._buttons = self._draw_buttons(step, width)
        lines = [*wrapped(heading, width), *self._buttons]
        if not pointed.label:
            lines.append(Text(f"Such as: {picker.words[picker.move]}", GREY))
        elif pointed.place is None and Text(f" {pointed.number} {pointed.label} ").cell_len > width:
            lines += wrapped(Text(pointed.label, GREY), width)
        return lines

    def _draw_buttons(self, step: Step, width: int) -> list[Text]:
        """Draw a grid of the buttons, or the page of it that holds the cursor."""
        buttons = [(at, one) for at, one in enumerate(step.choices) if one.place is None]
        if not buttons:
            return []
        cells = [
            Text.assemble((f" {one.number} ", KEY), plain(one.label and f"{one.label} "))
            for _, one in buttons
        ]
        cursor = self.picker.cursor - buttons[0][0]
        if cursor >= 0:
            cells[cursor].stylize("reverse")
        cell_width = min(width, max(cell.cell_len for cell in cells) + 1)
        self._across = across = width // cell_width
        page = len(cells) if len(cells) <= across * (BUTTON_ROWS + 1) else across * BUTTON_ROWS
        top = max(cursor, 0) // page * page
        shown = [
            clickable(fit(cell, cell_width), _action(at))
            for cell, (at, _) in zip(cells[top : top + page], buttons[top:], strict=False)
        ]
        rows = [Text().join(shown[at : at + across]) for at in range(0, len(shown), across)]
        if page < len(cells):
            earlier = clickable(Text(" ◂ earlier ", KEY), "earlier")
            later = clickable(Text(" later ▸ ", KEY), "later")
            where = f" {top + 1} to {top + len(shown)} of {len(cells)} "
            rows += [Text()] * (BUTTON_ROWS - len(rows))
            rows.append(Text.assemble(earlier, (where, GREY), later))
        return rows

    def keys(self, verb: str) -> list[Key]:
        """Return the keys. `verb` says what enter does once one move is left."""
        picker = self.picker
        back = [key("esc", "back", picker.back, also="backspace")] if picker.taken else []
        if picker.step is None:
            return [key("enter", verb, partial(self._make, picker.move)), *back]
        steps = arrows(picker.point, left=-1, right=1) | arrows(self._go_by_row, up=-1, down=1)
        steps |= arrows(self._turn_page, earlier=-1, later=1)
        picks: dict[str, Action] = {digit: partial(self._type, digit) for digit in digits}
        picks |= {_action(at): partial(self._take, at) for at in range(len(picker.step.choices))}
        picks["enter"] = partial(self._take, picker.cursor)
        return [Key("←↑↓→", "choose", steps), Key("enter or its number", "pick", picks), *back]

    def _take(self, choice: int) -> object:
        picker = self.picker
        picker.point(choice - picker.cursor)
        picker.choose()
        return self._make_if_chosen()

    def _type(self, digit: str) -> object:
        self.picker.type_digit(digit)
        return self._make_if_chosen()

    def _make_if_chosen(self) -> object:
        return None if self.picker.step or self._confirms else self._make(self.picker.move)

    def _turn_page(self, by: int) -> None:
        if step := self.picker.step:
            first = sum(choice.place is not None for choice in step.choices)
            wanted = max(self.picker.cursor, first) + by * self._across * BUTTON_ROWS
            self.picker.point(max(first, min(wanted, len(step.choices) - 1)) - self.picker.cursor)

    def _go_by_row(self, by: int) -> None:
        """Point at the nearest choice in the next row up or down, or else at the next choice."""
        picker = self.picker
        choices = picker.step.choices if picker.step else ()
        in_grid = picker.cursor, picker.cursor + by * self._across
        if all(0 <= at < len(choices) and choices[at].place is None for at in in_grid):
            return picker.point(by * self._across)  # which may be on another page
        drawn = positions([*self.table, *self._buttons])
        row, column = drawn.get(self.pointed, (0, 0))
        distances = [
            (abs(spot[0] - row), abs(spot[1] - column), at)
            for at in range(len(choices))
            if (spot := drawn.get(_action(at))) and (spot[0] - row) * by > 0
        ]
        return picker.point(min(distances)[2] - picker.cursor if distances else by)
