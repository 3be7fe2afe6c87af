"""The two mishaps that the bot recovers from."""

from playhall_bots.kit.faults import GameFailed


class Unreadable(Exception):
    """An answer gives no one legal move, or no line that is safe to say. The text says why."""


class PromptTooLong(GameFailed):
    """The prompt does not fit in the model's context."""
