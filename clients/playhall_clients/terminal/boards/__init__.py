"""The boards. A game without one of its own in `BOARDS` is played on the plain board."""

from typing import Any

from playhall_clients.terminal.boards.avalon.board import AvalonBoard
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.duel import DuelBoard
from playhall_clients.terminal.boards.plain import PlainBoard
from playhall_clients.terminal.boards.werewolf import WerewolfBoard
from playhall_clients.terminal.boards.whot.board import WhotBoard

BOARDS: dict[str, type[Board[Any]]] = {
    "whot": WhotBoard,
    "avalon": AvalonBoard,
    "werewolf": WerewolfBoard,
    "rps": DuelBoard,
    "oracle": DuelBoard,
}


def board_for(game: str) -> type[Board[Any]]:
    return BOARDS.get(game, PlainBoard)
