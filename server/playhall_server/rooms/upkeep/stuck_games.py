"""Naming and halting the room whose game's code never returns."""

import asyncio
import contextlib
import logging
import traceback
from types import FrameType

from playhall_engine.records.replay import Replay
from playhall_engine.watchdog import GameStuck, interrupting_stuck_games
from playhall_server.rooms.log.match import Match
from playhall_server.rooms.room import Room

log = logging.getLogger(__name__)


def halting_stuck_games() -> contextlib.AbstractContextManager[None]:
    """Watch every call of a game's code while the block runs. Enter it before rooms are loaded."""
    return interrupting_stuck_games(_report)


def _report(error: GameStuck, hook: FrameType) -> None:
    details = {"cause": str(error)}
    # Whom the call was for is read from the stack, so that no caller has to say.
    for value in (one for at, _ in traceback.walk_stack(hook) for one in at.f_locals.values()):
        if type(value) is Room:
            details |= {"room": value.code, "game": value.setup.game}
            if value.running:
                asyncio.get_running_loop().call_soon(_halt, value, value.running_match())
            break
        if type(value) is Replay and hasattr(value, "record"):
            details |= {"game": value.record.game, "game_id": value.record.id or ""}
            break
    log.error("game stuck", extra=details)


def _halt(room: Room, match: Match) -> None:
    """Halt the game, unless the stuck call's caller has, or the room could not be restored."""
    if room.is_open and room.match is match and room.running:
        room.halt()
