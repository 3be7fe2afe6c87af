"""Every use of Textual's private parts, by the client or by its tests.

`test_textual_internals.py` fails when a release of Textual changes one of them.
"""

from textual.app import App
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import WorkerFailed


class QuietApp(App[None]):
    """Exits on an uncaught exception and keeps it in `fault`, printing nothing."""

    fault: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback with local variables, and the token is among them.
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)


def screen_text(screen: Screen[object]) -> str:
    """Return what a screen shows, without its colours."""
    return "\n".join(strip.text for strip in screen._compositor.render_strips())


def is_laid_out(screen: Screen[object]) -> bool:
    """Return whether layout is done. Until Textual's timer runs, new text shows in old boxes."""
    widgets = screen.walk_children(Widget, with_self=True)
    return not any(widget._layout_required or widget.message_queue_size for widget in widgets)
