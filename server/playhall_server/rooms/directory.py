"""The index of open rooms. On one machine it is in memory, and a cluster adds a shared table."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic, TypeVar

from playhall_protocol.to_client import RoomSummary
from playhall_server.rooms.codes import new_code
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import views

MOST_LISTED = 200

RoomT = TypeVar("RoomT", bound=RoomState)


class Directory(Generic[RoomT]):
    def __init__(self) -> None:
        self.rooms: dict[str, RoomT] = {}  # by code
        self.room_of: dict[str | None, RoomT] = {}  # by login
        self.opened_from: Counter[str | None] = Counter()  # rooms, by their maker's address
        # Rooms that are stored but cannot be opened: why, by code and by their members' logins.
        self.unopenable: dict[str, str] = {}
        self.unopenable_by_login: dict[str, str] = {}
        self.awaiting_game: set[str] = set()  # those of them that only their game's code refuses

    def add(self, room: RoomT) -> None:
        self.rooms[room.code] = room
        self.opened_from[room.opened_from] += 1
        self.add_members(room)

    def remove(self, room: RoomT) -> None:
        del self.rooms[room.code]
        self.opened_from[room.opened_from] -= 1
        if not self.opened_from[room.opened_from]:
            del self.opened_from[room.opened_from]
        self.remove_members(room)

    def add_members(self, room: RoomT) -> None:
        for login in room.by_login:
            self.room_of[login] = room

    def remove_members(self, room: RoomT) -> None:
        for login in room.by_login:
            if self.room_of.get(login) is room:
                del self.room_of[login]

    def add_unopenable(self, code: str, reason: str, logins: Iterable[str]) -> None:
        self.unopenable[code] = reason
        self.unopenable_by_login |= dict.fromkeys(logins, reason)

    def holds(self, code: str) -> bool:
        return code in self.rooms or code in self.unopenable

    async def free_code(self) -> str:
        return await new_code(self._is_taken)

    async def _is_taken(self, code: str) -> bool:
        return self.holds(code)

    async def public_rooms(self) -> list[RoomSummary]:
        public = [room for room in reversed(self.rooms.values()) if room.listed]
        public.sort(key=lambda room: room.running)
        return [views.summary(room) for room in public[:MOST_LISTED]]

    async def read_room(self, code: str) -> RoomState | None:
        """Return a room for reading only, whichever node holds it."""
        return self.rooms.get(code)

    def changed(self, room: RoomT) -> None:
        """Note any change but a move. A subclass stores it in the same commit."""

    def closed(self, room: RoomT) -> None:
        """Note that a room has closed. A subclass stores that in the same commit."""
