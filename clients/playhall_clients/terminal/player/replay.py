"""Steps through a finished game of any kind, as the server describes it."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from playhall_clients.terminal.boards.layout.table import TableDrawing, with_names_filled
from playhall_clients.terminal.roster import fill_names, seat_names, shortened
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Dialog
from playhall_clients.terminal.ui.text import (
    GREY,
    HEADING,
    KEY,
    RED,
    labelled,
    plain,
    stacked,
)
from playhall_protocol.finished_games import GameReplay
from playhall_protocol.layout import ShownLayout

LABEL_WIDTH = 9
DIALOG_ROWS = 6  # its border, title and keys
JUMP = 10
FAIR = Text("Fair: the seed follows from the secret that the server committed to beforehand.")
UNPROVEN = Text("Not proven fair: the seed does not follow from a committed secret.", RED)


async def show_replay(shell: Shell, game_id: str) -> None:
    """Fetch a game's replay and show it, returning when it is closed."""
    replay, fair_deal = await shell.connection.api.checked_replay(game_id)
    await shell.push_screen_wait(ReplayViewer(replay, fair_deal))


class ReplayViewer(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right,space,enter", "step(1)", priority=True),
        Binding("pageup", f"step(-{JUMP})", priority=True),
        Binding("pagedown", f"step({JUMP})", priority=True),
        Binding("home", "go(0)", priority=True),
        Binding("end", "go(-1)", priority=True),
        Binding("s", "toggle_secrets"),
        Binding("q", "close"),
    ]

    def __init__(self, replay: GameReplay, fair_deal: bool) -> None:
        self._fair_deal = fair_deal
        self._replay, self._names = replay, seat_names(replay.names)
        self._at, self._secrets = 0, True
        self._page = Static()
        keys = [("←→", "step"), ("pgup pgdn", f"by {JUMP}"), ("home end", "jump")]
        keys += [("↑↓", "scroll"), ("s", "secrets"), ("esc", "back")]
        super().__init__(f"Replay: {replay.title}", keys, VerticalScroll(self._page))

    def on_resize(self) -> None:
        self._draw()

    def action_step(self, by: int) -> None:
        self.action_go(max(0, min(self._at + by, len(self._replay.steps) - 1)))

    def action_go(self, step: int) -> None:
        self._at = step % len(self._replay.steps)
        self._draw()

    def action_toggle_secrets(self) -> None:
        self._secrets = not self._secrets
        self._draw()

    def _draw(self) -> None:
        step = self._replay.steps[self._at]
        names = seat_names(step.names) if step.names else self._names
        words, last = step.words, self._replay.steps[-1]
        move = Text.assemble((f"{step.number} of {last.number}  ", GREY))
        if step.seat is None:
            move.append("The start", KEY)
        else:
            move.append(f"{names[step.seat]}: {fill_names(words.move or '', names)}", KEY)
            move.append("  (made by the clock or a stand-in)" * step.assisted, GREY)
        width = self.size.width - 5  # less the border, the padding and the scroll bar
        secrets = {
            name: [Text(fill_names(" ".join(lines), names))]
            for name, lines in zip(names, words.privates, strict=False)
            if lines and self._secrets
        }
        name_width = max(map(cell_len, names), default=0) + 2
        sections = {
            self._replay.unit.capitalize(): [move],
            "Deal": [FAIR if self._fair_deal else UNPROVEN] if self._at == 0 else [],
            "Result": self._result() if step is last else [],
            "Events": [Text(fill_names(line, names)) for line in words.events if line],
            "Talk": self._talk(names),
        }
        layout = words.layout
        if not layout:
            sections["Table"] = [Text(fill_names(line, names)) for line in words.table]
        lines = labelled(sections, LABEL_WIDTH, width, HEADING)
        secret_rows = labelled(secrets, name_width, width - LABEL_WIDTH, GREY)
        below = labelled({"Secrets": secret_rows}, LABEL_WIDTH, width, HEADING)
        if layout:
            # Where hands show the secrets, the same in words may be left for scrolling to.
            height = self.size.height - DIALOG_ROWS - len(lines if layout.hand else lines + below)
            lines += self._table(layout, names).within(width, height)
        self._page.update(stacked(lines + below))

    def _table(self, layout: ShownLayout, names: Sequence[str]) -> TableDrawing:
        # The events are listed above, so a reveal needs no sentence of its own.
        reveal = layout.reveal and layout.reveal.model_copy(update={"text": ""})
        hand = layout.hand if self._secrets else ()
        shown = layout.model_copy(update={"hand": hand, "reveal": reveal})
        return TableDrawing(
            with_names_filled(shown, lambda text: fill_names(text, names)),
            lambda seat, width: Text(shortened(names[seat], names, width)),
        )

    def _talk(self, names: Sequence[str]) -> list[Text]:
        """Return the claims made before the next move. Private ones count as secrets."""
        return [
            Text.assemble(
                plain(f"[{said.to}] ", RED) if said.to else "",
                (f"{names[said.seat]}: ", GREY),
                fill_names(said.text, names),
            )
            for said in self._replay.talk
            if said.at == self._at and (self._secrets or not said.to)
        ]

    def _result(self) -> list[Text]:
        told = self._replay.outcome_words
        lines = filter(None, [self._replay.ending, *told.details])
        return [
            Text(fill_names(told.headline, self._names), "bold"),
            *(Text(fill_names(line, self._names)) for line in lines),
        ]
