"""A view for each game."""

from collections.abc import Callable

from playhall_clients.terminal.boards.avalon import AvalonBoard
from playhall_clients.terminal.boards.duel import DuelBoard
from playhall_clients.terminal.boards.whot import WhotBoard
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.view import View

BOARDS: dict[str, Callable[[Shell], View]] = {
    "whot": WhotBoard,
    "avalon": AvalonBoard,
    "rps": DuelBoard,
    "oracle": DuelBoard,
}
