"""The plain board, which plays any game from its layout or its words, and the legal moves."""

from collections.abc import Awaitable, Sequence
from typing import cast

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.layout.pieces import Mark, face_of
from playhall_clients.terminal.boards.layout.table import (
    Place,
    TableDrawing,
    places,
    with_names_filled,
)
from playhall_clients.terminal.boards.move_controls import MoveControls
from playhall_clients.terminal.boards.move_picker import Choice, MovePicker
from playhall_clients.terminal.boards.timeline import Entry
from playhall_clients.terminal.ui.clicks import positions
from playhall_clients.terminal.ui.dialogs import TextBox
from playhall_clients.terminal.ui.text import BLUE, HEADING, KEY, labelled, sentence
from playhall_clients.terminal.view import Key, key
from playhall_engine.special_names import awaited_seats
from playhall_protocol.base import Untyped, Wire
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused
from playhall_protocol.free_text import BLANK, TypedField
from playhall_protocol.layout import ShownLayout, ShownPiece
from playhall_protocol.to_client import AnyState

LABEL_WIDTH = 7
LONG_SENTENCE = 70  # an event of more letters than this takes longer to read than it is shown


class PlainBoard(Board[AnyState]):
    _controls: MoveControls
    _box: TextBox | None = None
    _secrets_seen = False

    @property
    def see_role(self) -> str:
        return super().see_role if self._secrets else "Read your role below."

    @property
    def _secrets(self) -> Sequence[str]:
        """The lines that are shown only on request."""
        words = self.words
        if words.layout:
            return words.layout.secrets
        return words.private if words.secret_roles and not self.state.result else ()

    @property
    def layout(self) -> ShownLayout | None:
        """The table's layout, with a reveal as soon as its event is shown."""
        layout, latest = self.words.layout, self.timeline.latest.words
        reveal = latest.layout.reveal if latest and latest.layout else None
        if layout and reveal and reveal.at < len(self.timeline.history):
            return layout.model_copy(update={"reveal": reveal})
        return layout

    def on_prompt(self) -> None:
        self._drafts: dict[tuple[str, str], str] = {}  # by a move's type and field
        self._box_offered = False
        self._offer_moves()

    def on_idle(self) -> None:
        """Open the box of a typed move that is the only choice, or its letters would be keys."""
        if self.prompt and not self._box_offered and not self.roster.room.unready:
            picker = self._controls.picker
            if picker.has_one_move and self._typed_fields(self.moves[picker.move]):
                self._box_offered = True
                self.shell.attempt(self._type_and_send(picker.move))

    def _offer_moves(self) -> None:
        layout = self.layout
        targets = [
            Choice(_own_number(piece), "", moves, place)
            for place, piece, moves in (places(layout) if layout else ())
            if moves
        ]
        moves = [
            plain(move) | {typed.field: BLANK for typed in self._typed_fields(move)}
            for move in self.moves
        ]
        picker = MovePicker(moves, [*map(self.roster.fill, self.words.moves)], targets)
        self._controls = MoveControls(picker, self._make, confirms=layout is None)
        self._offered_in = self.state

    def catch_up(self) -> None:
        super().catch_up()
        if self._box and not self.prompt:
            self._box.finish(None)
            self._box_offered = False  # the prompt comes back after a pause
        elif self.prompt and _targets(self._offered_in) != _targets(self.state):
            self._offer_moves()  # another seat's move has shifted the pieces

    def turn_text(self) -> str:
        if self.layout and self.layout.question:
            return self.roster.fill(self.layout.question)
        step = self._controls.picker.step
        return f"Choose the {step.field}." if step else f"Press enter to {self._verb()}."

    def waiting_text(self) -> str:
        if awaited := [seat for seat in self._awaited() if seat != self.state.seat]:
            return f"Waiting for {self.roster.waiting_names(awaited)}…"
        return "Waiting for the others…" if self.state.seat is not None else "You are watching."

    def _awaited(self) -> list[int]:
        if layout := self.words.layout:
            return [at for at, seat in enumerate(layout.seats) if seat.awaited]
        awaited = awaited_seats(dict(self.state.table))
        return [seat for seat in range(self.roster.seat_count) if seat in awaited]

    def event_on_table(self) -> object:
        layout, history = self.layout, self.timeline.history
        reveal = layout.reveal if layout else None
        return history[reveal.at] if reveal and reveal.at < len(history) else None

    def is_reveal(self, entry: Entry) -> bool:
        return super().is_reveal(entry) or len(self.roster.fill(entry.sentence)) > LONG_SENTENCE

    def draw(self, width: int) -> list[Text]:
        roster = self.roster
        seats = Text(", ").join(map(self._seat, range(roster.seat_count)))
        table = [Text(roster.fill(line)) for line in self.words.table]
        private = () if self._secrets else self.words.private
        own = [Text(roster.fill(line), "bold") for line in private]
        sections = {"Seats": [seats], "Yours": own, "Table": table}
        return labelled(sections, LABEL_WIDTH, width, HEADING)

    def draw_within(self, width: int, height: int) -> list[Text]:
        layout, roster = self.layout, self.roster
        self.cursor_row = None
        if layout is None:
            return self.draw(width)
        earlier = bool(layout.reveal and layout.reveal.at < len(self.timeline.history) - 1)
        drawing = TableDrawing(
            with_names_filled(layout, roster.fill), roster.label, self.marks(), earlier
        )
        lines = drawing.within(width, height)
        if self.prompt:
            self._controls.table = lines
            self.cursor_row, _ = positions(lines).get(self._controls.pointed, (None, 0))
        return lines

    def marks(self) -> dict[Place, Mark]:
        """Return how to mark the pieces and seats that can be chosen."""
        return cast("dict[Place, Mark]", self._controls.marks() if self.prompt else {})

    def _seat(self, seat: int) -> Text:
        name, tag = self.roster.name(seat), self.roster.tag(seat)
        style = f"bold {BLUE}" if seat == self.state.seat else ""
        pointer = ("▶ " * (seat in self._awaited() and not self.state.result), KEY)
        note = Text.assemble(" (", tag, ")") if tag else ""
        return Text.assemble(pointer, (name, style), note)

    def controls(self, width: int) -> list[Text]:
        if self._box:
            return [Text(" ")]  # the box lies over these rows and the keys
        return self._controls.draw(width) if self.prompt else super().controls(width)

    def keys(self) -> list[Key]:
        label = "your secrets" if self._secrets_seen else "SEE YOUR SECRETS"
        return super().keys() + [key("r", label, self._look)] * bool(self._secrets)

    def _look(self) -> None:
        self._secrets_seen = True
        self.show_secrets([Text(self.roster.fill(line)) for line in self._secrets])

    def move_keys(self) -> list[Key]:
        return self._controls.keys(self._verb())

    def _verb(self) -> str:
        typed = self._typed_fields(self.moves[self._controls.picker.move])
        return "type it" if typed else "make this move"

    def _typed_fields(self, move: Wire) -> list[TypedField]:
        fields = self.prompt.typed if self.prompt else ()
        return [field for field in fields if field.move == dict(move)["type"]]

    def _make(self, position: int) -> Awaitable[None] | None:
        move = self.moves[position]
        if self._typed_fields(move):
            return self._type_and_send(position)
        self.send(move)
        return None

    async def _type_and_send(self, position: int) -> None:
        """Ask for a move's text until the game accepts it, or the player goes back."""
        if not self.prompt:
            return
        move, label = self.moves[position], self._controls.picker.words[position]
        prompt, fields, problem = self.prompt, self._typed_fields(move), ""
        self._controls.picker.back()
        while self.prompt and self.prompt.id == prompt.id:
            typed = {one.field: await self._ask_for(one, label, problem) for one in fields}
            try:
                await self.answer(prompt.id, Untyped(**plain(move) | typed))
            except Refused as refusal:
                problem = sentence(refusal)

    async def _ask_for(self, field: TypedField, label: str, problem: str) -> str:
        draft = field.move, field.field
        title, text = self.roster.fill(field.label), self._drafts.get(draft, "")
        title += "" if self._controls.picker.has_one_move else f" ({label})"
        self._box = box = TextBox(title, text, field.max_length, problem)
        self.shell.redraw()
        try:
            return await self.shell.ask(box)
        finally:
            self._box, self._drafts[draft] = None, box.text


def _own_number(piece: ShownPiece | None) -> str:
    """Return the number on a die or a card, which is the natural one to type for it."""
    face = face_of(piece) if piece else ""
    return face if face.isascii() and face.isdecimal() else ""


def _targets(state: AnyState) -> object:
    layout = state.words.layout if state.words else None
    return layout and [(place, moves) for place, _, moves in places(layout) if moves]
