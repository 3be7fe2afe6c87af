"""The ready check: in a game with secret roles, no clock runs until each person has seen theirs."""

import math
from collections.abc import Callable, Mapping

from playhall_server.connections.peer import Peer
from playhall_server.rooms.log.entries import Member, Unready
from playhall_server.rooms.stored_room import StoredRoom

READY_SECONDS = 30.0  # the longest wait, where no host can end it


class ReadyCheck:
    """Decides whom a room waits for, and for how long. The seats awaited are in the room's log."""

    def __init__(
        self, room: StoredRoom, peers: Mapping[str | None, Peer], on_over: Callable[[], None]
    ) -> None:
        self._room, self._peers, self._on_over = room, peers, on_over
        self._taking_part: set[str] = set()  # players

    def note_clients(self) -> None:
        """Note whose client takes part. One whose phone is asleep goes by their last."""

        def takes_part(member: Member) -> bool:
            peer = self._peers.get(member.login)
            return peer.ready_check if peer else member.player in self._taking_part

        self._taking_part = {one.player for one in self._room.members.values() if takes_part(one)}

    def begin(self) -> None:
        """Hold the clocks of a game that has just been dealt, if anyone is to be awaited."""
        room = self._room
        seats = [
            seat
            for seat, owner in enumerate(room.owners())
            if owner and not (owner.bot or owner.away) and owner.player in self._taking_part
        ]
        if seats and room.running and room.running_match().has_secret_roles:
            room.change(Unready(seats=seats))

    def stop_waiting_for(self, *seats: int | None) -> None:
        """Take seats out of the check. The clocks start when none is left."""
        room = self._room
        left = [seat for seat in room.unready if seat not in seats]
        if left != room.unready:
            room.change(Unready(seats=left))
            room.announce()
            if not left:
                self._on_over()

    def go_on(self) -> None:
        """End the check without those whom it still waits for."""
        room = self._room
        if awaited := ", ".join(room.owner_of(seat).name for seat in room.unready):
            room.notify(f"The game goes on without waiting for {awaited}.")
            self.stop_waiting_for(*room.unready)

    def ends_at(self) -> float:
        """Return when the game goes on by itself. It never does if the host can say when."""
        room = self._room
        if not room.unready or room.status != "playing" or room.host in self._taking_part:
            return math.inf
        return room.running_match().dealt_at + READY_SECONDS
