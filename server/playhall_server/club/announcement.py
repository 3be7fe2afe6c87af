"""The operator's announcement, which everybody is shown for as long as it stands."""

from playhall_protocol.to_client import Notice
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall


class Announcement:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.text = ""  # empty while none stands

    async def load(self) -> None:
        self.text = await self._hall.store.announcement()

    def replace(self, text: str) -> None:
        """Show `text` to everyone who is connected. An empty one takes the last down."""
        self.text = text
        screens = (one for room in self._hall.directory.rooms.values() for one in room.screens)
        for peer in (*self._hall.presence.peers.values(), *screens):
            self._send(peer)

    def show_to_newcomer(self, peer: Peer) -> None:
        if self.text:
            self._send(peer)

    def _send(self, peer: Peer) -> None:
        self._hall.journal.send(peer, Notice(text=self.text, announcement=True))
