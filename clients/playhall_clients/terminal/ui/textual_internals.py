"""The client's only use of a private part of Textual.

`test_textual_internals.py` fails when a release of Textual changes it.
"""

from textual.app import App
from textual.worker import WorkerFailed


class QuietApp(App[None]):
    """Exits on an uncaught exception and keeps it in `fault`, printing nothing."""

    fault: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback with local variables, and the token is among them.
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)
