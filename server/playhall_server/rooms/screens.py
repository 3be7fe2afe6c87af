"""A room's shared screens, and what they are sent. Only what is public may pass through here."""

from collections.abc import Iterator
from functools import partial

from playhall_engine.referee.views import SPECTATOR_PART, public_part, words_for
from playhall_protocol.base import CLOSE_KICKED, Wire
from playhall_protocol.codec import pack
from playhall_protocol.talk import BoardRow, Chat, Retracted
from playhall_server.connections.journal import Journal
from playhall_server.connections.peer import Peer
from playhall_server.rooms.log.entries import Said
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import chat_log


class Screens:
    def __init__(self, room: RoomState, journal: Journal) -> None:
        self._room, self._journal = room, journal
        self._peers: list[Peer] = []

    def __iter__(self) -> Iterator[Peer]:
        return iter(self._peers)

    def __len__(self) -> int:
        return len(self._peers)

    @property
    def keep_room_open(self) -> bool:
        """Whether the room was opened by a screen, and so needs no member while one shows it."""
        return self._room.opened_by_screen and bool(self._peers)

    def add(self, screen: Peer) -> None:
        self._peers.append(screen)
        self._journal.on_failure((self, screen), partial(self.remove, screen))

    def remove(self, screen: Peer) -> None:
        self._peers = [other for other in self._peers if other is not screen]

    def close(self, reason: str) -> None:
        for screen in self:
            self._journal.close(screen, CLOSE_KICKED, reason)

    def send(self, message: Wire) -> None:
        for screen in self:
            self._journal.send(screen, message)

    def send_talk(self, said: Said, news: Chat | Retracted, *, changes_board: bool) -> None:
        """Pass a line on if everybody heard it. A spectator may hear more, as the dead do."""
        if not self._peers or said.hearers is not None:
            return
        self.send(news)
        if changes_board and (seat := said.line.seat) is not None:
            board = self._room.running_match().talk.public_board()
            self.send(BoardRow(seat=seat, claims=[one for one in board if one.seat == seat]))

    def send_chat_log(self, only: Peer | None = None) -> None:
        for screen in self._chosen(only):
            self._journal.send(screen, chat_log.for_screen(self._room))

    def send_state(self, only: Peer | None = None, *, full: bool) -> None:
        """Send a spectator's `state`, in words."""
        match = self._room.match
        if self._peers and match and (screens := self._chosen(only)):
            words = words_for(match, None, self._room.now(), full)
            state = public_part(match, full, words) | SPECTATOR_PART
            self._journal.send_frames([(one, pack(state, one.encoding)) for one in screens])

    def _chosen(self, only: Peer | None) -> list[Peer]:
        return [screen for screen in self if only in (None, screen)]
