"""What the code that plays games asks of whoever runs it."""

from playhall_bots.arena.language_models import Models
from playhall_bots.arena.summary import NoResult

POLL_SECONDS = 0.1  # how often `interrupted` is looked at


class Supervisor:
    """The strictest one, for a benchmark: it is never interrupted, and a failed game ends all."""

    @property
    def interrupted(self) -> bool:
        return False

    def loaded(self, models: Models) -> None:
        """Take note of the bots that are language models, before any game is played."""

    def failed(self, failure: NoResult) -> None:
        """Take note of a game that has no result, or raise to end the run."""
        raise failure

    def free_terminal(self) -> None:
        """Stop drawing, because a debugger is about to open."""
