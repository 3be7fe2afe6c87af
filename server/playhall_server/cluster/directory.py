"""A cluster's directory of rooms, kept in a table that every node reads."""

import time

from playhall_protocol.to_client import RoomSummary
from playhall_server.connections.journal import Journal
from playhall_server.rooms.directory import MOST_LISTED, Directory
from playhall_server.rooms.log.entries import ENTRIES
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import views
from playhall_server.rooms.room import Room
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.writes import RoomDeregistered, RoomRegistered


class SharedDirectory(Directory[Room]):
    def __init__(self, journal: Journal, store: PostgresStore) -> None:
        super().__init__()
        self._journal = journal
        self._store = store

    async def _is_taken(self, code: str) -> bool:
        return bool(await self._store.owner_of_room(code)) or self.holds(code)

    async def public_rooms(self) -> list[RoomSummary]:
        listings = await self._store.listings(MOST_LISTED)
        return [RoomSummary.model_validate_json(listing) for listing in listings]

    async def read_room(self, code: str) -> RoomState | None:
        if self.holds(code):
            return self.rooms.get(code)
        rows = await self._store.logs_of([code])
        if not rows:
            return None
        try:
            entries = [ENTRIES.validate_json(row.body) for row in rows]
            return RoomState(code, entries, rows[0].position, time.monotonic)
        except Exception:  # its log is damaged, or its game is not here or has raised
            return None  # as at its own node, which reports the cause

    def changed(self, room: Room) -> None:
        listing = views.summary(room).model_dump_json() if room.listed else None
        logins = list(room.by_login)
        row = RoomRegistered(room.code, self._store.epoch, listing, room.running, logins)
        self._journal.write(row)

    def closed(self, room: Room) -> None:
        self._journal.write(RoomDeregistered(room.code))
