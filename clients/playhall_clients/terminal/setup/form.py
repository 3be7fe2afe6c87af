"""The form that makes a room, or changes its settings."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from playhall_clients.terminal.setup.settings import Settings
from playhall_clients.terminal.ui.dialogs import Dialog
from playhall_clients.terminal.ui.text import GOLD, GREY, KEY, RED, fit, plain, sentence
from playhall_protocol.errors import PlayhallError


class SettingsForm(Dialog[None]):
    """A form that stays open until `submit` succeeds, and shows any refusal."""

    BINDINGS: ClassVar[list[BindingType]] = [
        # Textual runs a priority binding at once, so all must be, or quick keys would be reordered.
        Binding("up", "point(-1)", priority=True),
        Binding("down", "point(1)", priority=True),
        Binding("left", "step(-1)", priority=True),
        Binding("right,space", "step(1)", priority=True),
        Binding("enter", "submit", priority=True),
    ]

    def __init__(self, settings: Settings, submit: Callable[[], Awaitable[object]]) -> None:
        self._settings, self._submit = settings, submit
        self._unsaved = False
        self._list = OptionList()
        self._about, self._warnings = Static(id="about"), Static(id="warnings")
        title, verb = ("A new room", "create") if settings.new else ("House rules", "save")
        keys = [("↑↓", "choose"), ("←→", "change"), ("enter", verb), ("esc", "back")]
        super().__init__(title, keys, self._list, self._about, self._warnings)

    def on_mount(self) -> None:
        self._fill(0)

    def on_option_list_option_highlighted(self) -> None:
        self._about.update(plain(self._settings.rows()[self._list.highlighted or 0].about, GREY))

    def on_option_list_option_selected(self) -> None:
        self.action_step(1)  # a click

    def action_point(self, by: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + by) % self._list.option_count

    def action_step(self, by: int) -> None:
        row = self._list.highlighted or 0
        self._settings.step(self._settings.rows()[row], by)
        self._unsaved = True
        self._fill(row)

    def action_close(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._warnings.update(Text("Enter keeps your changes. Esc again drops them.", KEY))
        else:
            self.finish(None)

    def action_submit(self) -> None:
        if not any(worker.node is self and worker.is_running for worker in self.workers):
            self.run_worker(self._send())

    async def _send(self) -> None:
        try:
            await self._submit()
        except PlayhallError as error:
            self._warnings.update(Text(f"Refused: {sentence(error)}", f"bold {RED}"))
        else:
            self.finish(None)

    def _fill(self, row: int) -> None:
        scrolled = self._list.scroll_y
        self._list.set_options(
            fit(plain(line.title), 30) + plain(f"◂ {line.shown} ▸", "bold")
            for line in self._settings.rows()
        )
        self._list.scroll_y = scrolled
        self._list.highlighted = row
        self._warnings.update(Text(" ".join(map(sentence, self._settings.warnings())), GOLD))
