"""The plain board, which plays any game from the server's words and the legal moves."""

from functools import partial
from string import digits

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.move_picker import MovePicker, Step
from playhall_clients.terminal.ui.text import (
    BLUE,
    GREY,
    HEADING,
    KEY,
    fit,
    labelled,
    plain,
    wrapped,
)
from playhall_clients.terminal.view import Key, arrows, key
from playhall_protocol.to_client import AnyState

LABEL_WIDTH = 7
CHOICE_ROWS = 4


class PlainBoard(Board[AnyState]):
    see_role = "Read your role below."
    _picker: MovePicker
    _columns = 1  # of the choices, as last drawn

    def on_prompt(self) -> None:
        moves = [move.model_dump(mode="json") for move in self.moves]
        self._picker = MovePicker(moves, [*map(self.roster.fill, self.words.moves)])

    def turn_text(self) -> str:
        step = self._picker.step
        return f"Choose the {step.field}." if step else "Press enter to make this move."

    def waiting_text(self) -> str:
        if awaited := [seat for seat in self._awaited() if seat != self.state.seat]:
            return f"Waiting for {self.roster.names(awaited)}…"
        return "Waiting for the others…" if self.state.seat is not None else "You are watching."

    def _awaited(self) -> list[int]:
        """Return the seats to move, if the table has a `waiting` or a `turn` field."""
        waiting, turn = (getattr(self.state.table, name, None) for name in ("waiting", "turn"))
        seats = waiting if isinstance(waiting, list | tuple) else [turn]
        return [seat for seat in range(self.roster.seat_count) if seat in seats]

    def draw(self, width: int) -> list[Text]:
        roster = self.roster
        seats = Text(", ").join(map(self._seat, range(roster.seat_count)))
        table = [Text(roster.fill(line)) for line in self.words.table]
        secrets = [Text(roster.fill(line), "bold") for line in self.words.private]
        sections = {"Seats": [seats], "Yours": secrets, "Table": table}
        return labelled(sections, LABEL_WIDTH, width, HEADING)

    def controls(self, width: int) -> list[Text]:
        if not self.prompt:
            return super().controls(width)
        picker = self._picker
        words = picker.words[picker.move]
        if picker.step is None:
            return wrapped(Text.assemble(("Your move  ", HEADING), (words, KEY)), width)
        heading = Text("Your move", HEADING)
        for step, choice in picker.taken:
            heading += plain(
                f"  {choice.label or f'{step.field} {choice.number}'}", "not bold white"
            )
        heading += plain(f"  Which {picker.step.field}?")
        lines = [heading, *self._choices(picker.step, width)]
        if any(len(choice.moves) > 1 for choice in picker.step.choices):
            several = len(picker.step.choices[picker.cursor].moves) > 1
            lines.append(Text(f"Such as: {words}" if several else "", GREY))
        return lines

    def move_keys(self) -> list[Key]:
        picker = self._picker
        back = [key("esc", "back", picker.back, also="backspace")]
        if picker.step is None:
            keys = [key("enter", "make this move", partial(self.send, self.moves[picker.move]))]
        else:
            steps = arrows(picker.point, left=-1, right=1, up=-self._columns, down=self._columns)
            numbers = {digit: partial(picker.type_digit, digit) for digit in digits}
            keys = [
                Key("←↑↓→", "choose", steps),
                Key("enter or its number", "pick", {"enter": picker.choose, **numbers}),
            ]
        return keys + back if picker.taken else keys

    def _seat(self, seat: int) -> Text:
        name, tag = self.roster.name(seat), self.roster.tag(seat)
        style = f"bold {BLUE}" if seat == self.state.seat else ""
        pointer = ("▶ " * (seat in self._awaited() and not self.state.result), KEY)
        note = Text.assemble(" (", tag, ")") if tag else ""
        return Text.assemble(pointer, (name, style), note)

    def _choices(self, step: Step, width: int) -> list[Text]:
        """Draw a grid of the choices, or the page of it that holds the cursor."""
        cursor = self._picker.cursor
        cells = [
            Text.assemble((f" {choice.number} ", KEY), plain(choice.label and f"{choice.label} "))
            for choice in step.choices
        ]
        cells[cursor].stylize("reverse")
        cell_width = min(width, max(cell.cell_len for cell in cells) + 1)
        across = width // cell_width
        self._columns = across if len(cells) > across else 1
        rows = [
            Text().join(fit(cell, cell_width) for cell in cells[first : first + across])
            for first in range(0, len(cells), across)
        ]
        if len(rows) <= CHOICE_ROWS + 1:
            return rows
        top = cursor // across // CHOICE_ROWS * CHOICE_ROWS
        return [*rows[top : top + CHOICE_ROWS], Text(f" {cursor + 1} of {len(cells)}", GREY)]
