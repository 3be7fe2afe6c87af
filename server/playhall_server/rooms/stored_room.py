"""A room whose changes and messages go through the journal, so that nothing is sent unstored."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from playhall_protocol.base import CLOSE_KICKED, Wire
from playhall_protocol.codec import pack
from playhall_protocol.to_client import ChatLog
from playhall_server.connections.journal import Journal
from playhall_server.connections.peer import Peer
from playhall_server.connections.presence import Attendance, Presence
from playhall_server.operations.metrics import Metrics
from playhall_server.rooms.directory import Directory
from playhall_server.rooms.log.entries import Entry, Member, Moved, Said, as_stored
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import views
from playhall_server.rooms.workers import Workers
from playhall_server.storage.writes import Append, AppendMove, Rewritten, Trim

VISIT_SECONDS = 1.0  # how often a room is looked at while anyone is missing from it


class StoredRoom(RoomState):
    def __init__(
        self,
        code: str,
        log: Sequence[Entry],
        first: int,
        clock: Callable[[], float],
        journal: Journal,
        presence: Presence,
        workers: Workers,
        directory: Directory[Any],
        metrics: Metrics,
    ) -> None:
        super().__init__(code, log, first, clock)
        self._journal = journal
        self._presence = presence
        self._workers = workers
        self._directory = directory
        self._metrics = metrics
        self.attendance = Attendance()
        self.unannounced = False  # news of who came or went was lost with a failed commit
        self._visited_at = 0.0
        self._deadline: float | None = None  # None when it must be worked out again

    # Changing

    def change(self, *entries: Entry) -> None:
        """Apply entries and store them. Whatever is sent next waits for the commit."""
        before = len(self.log)
        undo = partial(self._roll_back, self.log, before, self.first)
        self._directory.remove_members(self)
        try:
            for entry in entries:
                self.apply(entry)
        finally:
            self._directory.add_members(self)
        self.take_attendance()
        self._directory.changed(self)
        if self.compact():
            self._journal.write(Trim(self.code, self.first))
            before = 0
        self._store_from(before)
        self._journal.on_failure(self, undo)

    def _change_by_move(self, entry: Moved) -> None:
        """Store a move, skipping the parts of `change` that a move cannot affect."""
        before, self._deadline = len(self.log), None
        self.apply(entry)
        self._journal.write_move(AppendMove(self.code, self.first + before, as_stored(entry)))
        self._journal.on_failure(self, partial(self._roll_back, self.log, before, self.first))

    def rewrite(self, log: list[Entry]) -> None:
        """Replace the log with one of the same length, and tell the members."""
        undo = partial(self._roll_back, self.log, len(self.log), self.first)
        for position, (old, new) in enumerate(zip(self.log, log, strict=True), self.first):
            if new != old:
                self._journal.write(Rewritten(self.code, position, as_stored(new)))
        self._journal.on_failure(self, undo)
        self._roll_back(log, len(log), self.first)
        self.announce()
        for peer, _ in self._audience():
            self.send_chat_log(peer)

    def _store_from(self, start: int) -> None:
        for position, entry in enumerate(self.log[start:], self.first + start):
            self._journal.write(Append(self.code, position, as_stored(entry)))

    def _roll_back(self, entries: list[Entry], length: int, first: int) -> None:
        self._directory.remove_members(self)
        self.fold(entries[:length], first)
        self._directory.add_members(self)
        self.take_attendance()

    # Time

    def take_attendance(self) -> None:
        members = self.members.values()
        self.attendance = self._presence.attendance(members, self.guests(), self.attendance)
        self.mark_visited(0)

    @property
    def listed(self) -> bool:
        return super().listed and self.attendance.deserted_since is None

    def mark_visited(self, now: float) -> None:
        self._visited_at, self._deadline = now, None

    def deadline(self) -> float:
        """Return the time at which the room next needs a check for timeouts."""
        if self._deadline is None:
            self._deadline = min(self._deadlines(), default=math.inf)
        return self._deadline

    def _deadlines(self) -> Iterator[float]:
        absent_since, deserted_since = self.attendance
        if absent_since or deserted_since or self.unannounced:
            yield self._visited_at + VISIT_SECONDS
        if self.match is not None and self.status == "playing":
            for prompt in self.match.prompts.values():
                if prompt.seconds is not None:
                    yield prompt.since + prompt.seconds
            if self.anyone_away:
                yield 0  # a seat with nobody to play it must not keep the others waiting

    # Telling the members

    def _audience(self) -> Iterator[tuple[Peer, Member]]:
        for login, member in self.by_login.items():
            if peer := self._presence.peers.get(login):
                yield peer, member

    def tell(self, message: Wire) -> None:
        for peer, _ in self._audience():
            self._journal.send(peer, message)

    def say(self, said: Said) -> None:
        """Store a line, and send it to those who hear it."""
        self.change(said)
        for peer, member in self._audience():
            if self.hears(member, said):
                self._journal.send(peer, said.line)

    def send_chat_log(self, peer: Peer) -> None:
        self._journal.send(peer, ChatLog(lines=self.lines_for(self.by_login[peer.login])))

    def announce(self) -> None:
        """Send `room` to every member."""
        shared = views.room_for_all(self, self._presence.connected)
        audience = list(self._audience())
        words = {}
        if any(peer.words for peer, _ in audience):
            words = views.words_for(self.game, self.setup.seats, self.setup.rules)
        for peer, member in audience:
            own = {**shared, "seat": member.seat, **(words if peer.words else {})}
            self._journal.send_frame(peer, pack(own, peer.encoding))

    def announce_presence(self) -> None:
        """Announce who came or went. It is announced again if the current commit fails."""
        self.unannounced = False
        was_listed = self.listed
        self.take_attendance()
        if self.listed != was_listed:
            self._directory.changed(self)
        self.announce()
        self._journal.on_failure((self, "presence"), self._announce_later)

    def _announce_later(self) -> None:
        self.unannounced = True
        self.take_attendance()

    def dismiss(self, member: Member, reason: str) -> None:
        """Close a member's connection with the code that tells it not to come back."""
        if peer := self._presence.peers.get(member.login):
            self._journal.once_stored(partial(peer.close, CLOSE_KICKED, reason))

    def cancel_tickets(self, reason: str, seat: int | None = None) -> None:
        self._workers.cancel_tickets(self.code, reason, seat)
