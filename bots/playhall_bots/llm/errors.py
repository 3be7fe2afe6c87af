"""The two mishaps that the bot recovers from by asking again."""

from playhall_bots.kit.faults import GameFailed


class Unreadable(Exception):
    """An answer is no one legal move. The text tells the model why."""


class PromptTooLong(GameFailed):
    """The prompt does not fit in the model's context."""
