"""The hall holds the server's shared parts, and opens and restores its rooms."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import ValidationError

from playhall_engine.installed import UnknownGame
from playhall_engine.watchdog import GameStuck
from playhall_protocol.errors import Refused
from playhall_server.connections.journal import Journal
from playhall_server.connections.peer import CLOSE_RESTART
from playhall_server.connections.presence import Presence
from playhall_server.operations.clock import Clock
from playhall_server.operations.limits import Limits, Usage
from playhall_server.operations.metrics import Metrics
from playhall_server.rooms.directory import Directory
from playhall_server.rooms.log.entries import ENTRIES, Entry, Opened, logins_in
from playhall_server.rooms.room import Room
from playhall_server.rooms.upkeep import timeouts
from playhall_server.rooms.workers import Workers
from playhall_server.storage.store import Store
from playhall_server.storage.writes import AppendEntry

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
DROP_BUCKETS_SECONDS = 60.0


async def _no_other_nodes(command: str, arguments: list[Any]) -> list[Any]:
    return []


class Hall:
    def __init__(
        self, store: Store, limits: Limits, bot_key: str, clock: Clock | None = None
    ) -> None:
        self.store = store
        self.limits = limits
        self.bot_key = bot_key
        self.clock = clock = clock or Clock()
        self.share_url: str | None = None
        # A cluster's node replaces these two. `on_rename` gets a player's name once it is stored.
        self.call_other_nodes: Callable[[str, list[Any]], Awaitable[list[Any]]] = _no_other_nodes
        self.on_rename: Callable[[str, str], None] = lambda player, name: None
        self.allows_player_bots = True
        self.metrics = Metrics()
        self.usage = Usage(limits, clock)
        self.journal = Journal(store, self.metrics, on_bad_room=self._halt_room)
        self.presence = Presence()
        self.workers = Workers(self.journal, self.presence, clock)
        self.directory: Directory[Room] = Directory()
        self.metrics.rooms.set_function(lambda: len(self.directory.rooms))
        self.metrics.workers.set_function(lambda: len(self.workers.on_call))

    @property
    def is_full(self) -> bool:
        return len(self.directory.rooms) >= self.limits.rooms

    def open(self, code: str, opening: Opened, address: str | None) -> Room:
        room = Room(code, [opening], 0, self)
        room.open(address)
        return room

    def restore(self, logs: list[AppendEntry]) -> list[Room]:
        """Restore stored rooms. One that cannot be opened is left in the database."""
        by_room = itertools.groupby(logs, lambda row: row.room)
        return [room for code, rows in by_room if (room := self._restore(code, list(rows)))]

    def _restore(self, code: str, rows: list[AppendEntry]) -> Room | None:
        entries: list[Entry] = []
        try:
            if rows[-1].position - rows[0].position != len(rows) - 1:
                raise ValueError("entries are missing")
            entries = [ENTRIES.validate_json(row.body) for row in rows]
            room = Room(code, entries, rows[0].position, self)
        except UnknownGame as error:
            log.error("room kept until its game is back", extra={"room": code, "cause": str(error)})
            reason = f"Room {code} is kept until its game is back on this server ({error})."
        except Exception as error:  # a plug-in may raise anything
            # Most errors' text could quote the entry, and that may hold a deal's secret.
            safe = isinstance(error, Refused | GameStuck) or type(error) is ValueError
            cause = "an entry cannot be read" if isinstance(error, ValidationError) else type(error)
            details = {"room": code, "cause": str(error) if safe else cause}
            log.error("room damaged in the database", extra=details)
            reason = f"Room {code} is kept, but cannot be opened. The server's log says why."
        else:
            room.reopen()
            return room
        self.directory.add_unopenable(code, reason, logins_in(entries))
        if entries:  # they are whole, so another version of the game may yet accept them
            self.directory.awaiting_game.add(code)
        return None

    def _halt_room(self, code: str) -> None:
        if (room := self.directory.rooms.get(code)) and room.running:
            room.halt()

    def unload_rooms(self) -> None:
        """Drop every room from memory, and leave it as it is stored."""
        for room in list(self.directory.rooms.values()):
            self.workers.cancel_tickets(room.code, "the room has moved")
            for screen in room.screens:
                screen.close(CLOSE_RESTART, "the room has moved")
            self.directory.remove(room)

    def tick(self) -> None:
        """Expire tickets, and handle each room whose deadline has passed."""
        now = self.clock()
        if slept := self.clock.take_sleep():
            log.warning("the server stood still; clocks restarted", extra={"seconds": round(slept)})
            for room in list(self.directory.rooms.values()):
                timeouts.start_afresh(room)
        self.workers.expire_tickets()
        for room in [room for room in self.directory.rooms.values() if room.deadline() <= now]:
            timeouts.TimeoutCheck(room, self, now).run()

    async def run_timers(self) -> None:
        """Tick until cancelled."""
        while True:
            for _ in range(int(DROP_BUCKETS_SECONDS / TICK_SECONDS)):
                await asyncio.sleep(TICK_SECONDS)
                self.tick()
            self.usage.drop_full_buckets()
