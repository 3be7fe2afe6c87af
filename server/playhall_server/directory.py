"""Finding rooms. On one machine they are all in memory; a cluster has a directory of its own."""

from playhall_protocol.to_client import RoomSummary
from playhall_server.rooms import views
from playhall_server.rooms.codes import new_code
from playhall_server.rooms.room import Room

MOST_LISTED = 200


class Directory:
    def __init__(self, rooms: dict[str, Room]) -> None:
        self._rooms = rooms
        self.damaged: set[str] = set()  # stored, but not open

    def holds(self, code: str) -> bool:
        return code in self._rooms or code in self.damaged

    async def free_code(self) -> str:
        return new_code(self.holds)

    async def public_rooms(self) -> list[RoomSummary]:
        public = [room for room in reversed(self._rooms.values()) if room.setup.public]
        public.sort(key=lambda room: room.running)
        return [views.summary(room) for room in public[:MOST_LISTED]]

    def changed(self, room: Room) -> None:
        """Called for each change but a move, so that it can be stored in the same commit."""

    def closed(self, room: Room) -> None:
        """The same, when a room closes."""
