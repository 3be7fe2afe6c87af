"""Playhall's public names. Everything in the `playhall_*` packages is internal."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playhall_bots.bot import AvalonTurn, Bot, DuelTurn, Turn, WhotTurn
    from playhall_clients.client import Client, connect
    from playhall_clients.link import Disconnected
    from playhall_protocol.errors import PlayhallError, Refused

__all__ = [
    "AvalonTurn",
    "Bot",
    "Client",
    "Disconnected",
    "DuelTurn",
    "PlayhallError",
    "Refused",
    "Turn",
    "WhotTurn",
    "connect",
]

# Imported on first use, so that `playhall --help` is quick.
_HOMES = {
    "playhall_bots.bot": ("AvalonTurn", "Bot", "DuelTurn", "Turn", "WhotTurn"),
    "playhall_clients.client": ("Client", "connect"),
    "playhall_clients.link": ("Disconnected",),
    "playhall_protocol.errors": ("PlayhallError", "Refused"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(module), name)
    raise AttributeError(f"module 'playhall' has no attribute {name!r}")
