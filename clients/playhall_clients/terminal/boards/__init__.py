"""The boards. A game without one of its own in `BOARDS` is played on `PlainBoard`."""

from typing import Any

from playhall_clients.terminal.boards.avalon.board import AvalonBoard
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.duel import DuelBoard
from playhall_clients.terminal.boards.werewolf import WerewolfBoard
from playhall_clients.terminal.boards.whot.board import WhotBoard

BOARDS: dict[str, type[Board[Any]]] = {
    "whot": WhotBoard,
    "avalon": AvalonBoard,
    "werewolf": WerewolfBoard,
    "rps": DuelBoard,
    "oracle": DuelBoard,
}
