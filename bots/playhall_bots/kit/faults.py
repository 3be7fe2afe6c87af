"""The ways in which a bot can fail. It may raise the last three itself, with the cause as text."""

from playhall_protocol.errors import PlayhallError


class BotFault(PlayhallError):
    """A bot raised or broke the rules. The text is for its author."""


class IllegalAnswer(BotFault):
    """`choose` returned something that is not one of the legal moves."""


class DeclaredFault(BotFault):
    """A failure that a bot foresaw, so that there is no bug to look for.

    Only the arena tells the kinds apart. At a table, each is a fault like any other.
    """


class Forfeit(DeclaredFault):
    """The bot gives up this game, which counts as its loss: it could not come up with a move."""


class GameFailed(DeclaredFault):
    """This game failed through no fault of play, as by a timeout. It counts for nobody."""


class RunFailed(DeclaredFault):
    """No game can be played, as when a service refuses the bot's key. The arena stops at once."""
