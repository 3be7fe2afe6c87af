"""Playhall's public names. Everything in the `playhall_*` packages is internal."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playhall_bots.kit.bot import Bot
    from playhall_bots.kit.faults import Forfeit, GameFailed, RunFailed
    from playhall_bots.llm.bot import LanguageModelBot
    from playhall_clients.client import Client, connect
    from playhall_clients.handshake import Disconnected
    from playhall_engine.engine import Engine, Setup
    from playhall_engine.game import Game
    from playhall_engine.layout import Card, Die, Layout, Row, SeatLayout, Token
    from playhall_engine.narrator import Narrator
    from playhall_engine.options import Choices
    from playhall_engine.reader.vocabulary import Vocabulary
    from playhall_engine.records.turns import turns
    from playhall_engine.stream import Stream
    from playhall_engine.turn import Turn
    from playhall_games.avalon.models import AvalonTurn
    from playhall_games.duel.models import DuelTurn
    from playhall_games.werewolf.models import WerewolfTurn
    from playhall_games.whot.models import WhotTurn
    from playhall_protocol.base import Items, Model, Result, Rules, Seat
    from playhall_protocol.errors import PlayhallError, Refused
    from playhall_protocol.free_text import FreeText
    from playhall_protocol.offers import Preset
    from playhall_protocol.talk import Claim

__all__ = [
    "AvalonTurn",
    "Bot",
    "Card",
    "Choices",
    "Claim",
    "Client",
    "Die",
    "Disconnected",
    "DuelTurn",
    "Engine",
    "Forfeit",
    "FreeText",
    "Game",
    "GameFailed",
    "Items",
    "LanguageModelBot",
    "Layout",
    "Model",
    "Narrator",
    "PlayhallError",
    "Preset",
    "Refused",
    "Result",
    "Row",
    "Rules",
    "RunFailed",
    "Seat",
    "SeatLayout",
    "Setup",
    "Stream",
    "Token",
    "Turn",
    "Vocabulary",
    "WerewolfTurn",
    "WhotTurn",
    "connect",
    "turns",
]

# Imported on first use, so that `playhall --help` is quick.
_HOMES = {
    "playhall_bots.kit.bot": ("Bot",),
    "playhall_bots.kit.faults": ("Forfeit", "GameFailed", "RunFailed"),
    "playhall_bots.llm.bot": ("LanguageModelBot",),
    "playhall_clients.client": ("Client", "connect"),
    "playhall_clients.handshake": ("Disconnected",),
    "playhall_engine.engine": ("Engine", "Setup"),
    "playhall_engine.game": ("Game",),
    "playhall_engine.layout": ("Card", "Die", "Layout", "Row", "SeatLayout", "Token"),
    "playhall_engine.narrator": ("Narrator",),
    "playhall_engine.options": ("Choices",),
    "playhall_engine.reader.vocabulary": ("Vocabulary",),
    "playhall_engine.records.turns": ("turns",),
    "playhall_engine.stream": ("Stream",),
    "playhall_engine.turn": ("Turn",),
    "playhall_games.avalon.models": ("AvalonTurn",),
    "playhall_games.duel.models": ("DuelTurn",),
    "playhall_games.werewolf.models": ("WerewolfTurn",),
    "playhall_games.whot.models": ("WhotTurn",),
    "playhall_protocol.base": ("Items", "Model", "Result", "Rules", "Seat"),
    "playhall_protocol.errors": ("PlayhallError", "Refused"),
    "playhall_protocol.free_text": ("FreeText",),
    "playhall_protocol.offers": ("Preset",),
    "playhall_protocol.talk": ("Claim",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(module), name)
    raise AttributeError(f"module 'playhall' has no attribute {name!r}")
