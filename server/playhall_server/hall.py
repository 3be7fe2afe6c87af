"""The hall: every open room and every connected player, and the one way to change a room."""

import itertools
import logging
import random
import time
from collections.abc import Callable, Iterator
from functools import partial

from pydantic import ValidationError

from playhall_protocol.base import CLOSE_DISPLACED, CLOSE_KICKED, Wire
from playhall_protocol.codec import pack
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Invite
from playhall_server.directory import Directory
from playhall_server.journal import Journal
from playhall_server.limits import Limits, Usage
from playhall_server.metrics import Metrics
from playhall_server.peer import Peer
from playhall_server.rooms import states, views
from playhall_server.rooms.entries import ENTRIES, Entry, Member, Moved, Opened, as_stored
from playhall_server.rooms.room import Room
from playhall_server.storage.store import Store
from playhall_server.storage.writes import Append, Player, Trim
from playhall_server.workers import Purpose, Ticket, Workers

log = logging.getLogger(__name__)


class Hall:
    def __init__(
        self, store: Store, limits: Limits, bot_key: str, clock: Callable[[], float] = time.time
    ) -> None:
        self.store = store
        self.limits = limits
        self.bot_key = bot_key
        self.clock = clock
        self.share_url: str | None = None
        self.rng = random.Random()  # for timeouts; never a game's own stream
        self.metrics = Metrics()
        self.journal = Journal(store, self.metrics)
        self.usage = Usage(limits, clock)
        self.workers = Workers()
        self.rooms: dict[str, Room] = {}
        self.peers: dict[str | None, Peer] = {}  # by link
        self.departures = 0  # connections that have closed
        self.room_of: dict[str | None, Room] = {}  # by link
        self.unannounced: set[str] = set()  # rooms whose news went down with a failed commit
        self.directory = Directory(self.rooms)
        self.metrics.rooms.set_function(lambda: len(self.rooms))
        self.metrics.workers.set_function(lambda: len(self.workers.on_call))

    def restore(self, logs: list[Append]) -> list[Room]:
        """Bring back stored rooms. One that cannot be read is left in the database."""
        restored = []
        for code, group in itertools.groupby(logs, lambda row: row.room):
            rows = list(group)
            try:
                if rows[-1].position - rows[0].position != len(rows) - 1:
                    raise ValueError("entries are missing")
                entries = [ENTRIES.validate_json(row.body) for row in rows]
                restored.append(Room(code, entries, rows[0].position, self.clock))
                self._enrol(restored[-1])
            except (ValueError, LookupError, TypeError, Refused) as error:
                # A validation error would quote the entry, and that may hold a deal's secret.
                bad_entry = isinstance(error, ValidationError)
                cause = "an entry cannot be read" if bad_entry else str(error)
                log.error("room damaged in the database", extra={"room": code, "cause": cause})
                self.directory.damaged.add(code)
        return restored

    def forget_rooms(self) -> None:
        """Let go of every room, and leave it as it is stored."""
        for room in list(self.rooms.values()):
            self.cancel_tickets(room, "the room has moved")
            self._strike_off(room)

    def connect(self, peer: Peer, player: Player, link: str) -> None:
        self.displace(link)
        peer.player, peer.link = player, link
        self.peers[link] = peer

    def displace(self, link: str) -> None:
        if older := self.peers.get(link):
            older.close(CLOSE_DISPLACED, "you have connected from somewhere else")

    # Changing rooms

    def open(self, code: str, opening: Opened, address: str | None) -> Room:
        room = Room(code, [opening], 0, self.clock)
        room.opened_from = address
        self._enrol(room)
        self._append(room, 0)
        self.directory.changed(room)
        self.journal.on_failure((room, "opened"), partial(self._strike_off, room))
        self.journal.once_stored(partial(log.info, "room opened", extra={"room": code}))
        return room

    def change(self, room: Room, *entries: Entry) -> None:
        """Apply entries and store them. Whatever is sent next waits for the commit."""
        before = len(room.log)
        undo = partial(self._go_back, room, room.log, before, room.first)
        self._unlink(room)
        for entry in entries:
            room.apply(entry)
        self._link(room)
        self.directory.changed(room)
        if room.compact():
            self.journal.write(Trim(room.code, room.first))
            before = 0
        self._append(room, before)
        self.journal.on_failure(room, undo)

    def move(self, room: Room, entry: Moved) -> None:
        """`change`, less all that a move cannot affect."""
        before = len(room.log)
        room.apply(entry)
        self.journal.write_move(Append(room.code, room.first + before, as_stored(entry)))
        self.journal.on_failure(room, partial(self._go_back, room, room.log, before, room.first))

    def close(self, room: Room, reason: str) -> None:
        for member in room.members.values():
            self.dismiss(member, reason)
        self.cancel_tickets(room, "the room closed")
        self._strike_off(room)
        self.journal.write(Trim(room.code, room.first + len(room.log)))
        self.directory.closed(room)
        self.journal.on_failure((room, "closed"), partial(self._enrol, room))
        self.journal.once_stored(partial(log.info, "room closed", extra={"room": room.code}))

    def _append(self, room: Room, start: int) -> None:
        for position, entry in enumerate(room.log[start:], room.first + start):
            self.journal.write(Append(room.code, position, as_stored(entry)))

    def _go_back(self, room: Room, entries: list[Entry], length: int, first: int) -> None:
        self._unlink(room)
        room.fold(entries[:length], first)
        self._link(room)

    def _enrol(self, room: Room) -> None:
        self.rooms[room.code] = room
        self.usage.rooms[room.opened_from] += 1
        self._link(room)

    def _strike_off(self, room: Room) -> None:
        del self.rooms[room.code]
        self.usage.rooms[room.opened_from] -= 1
        self._unlink(room)

    def _link(self, room: Room) -> None:
        """Take up a room's members, which are new or may have changed."""
        room.due = 0
        for link in room.by_link:
            self.room_of[link] = room

    def _unlink(self, room: Room) -> None:
        for link in room.by_link:
            if self.room_of.get(link) is room:
                del self.room_of[link]

    # Telling their members

    def connected(self, member: Member) -> bool:
        return member.link in self.peers

    def _audience(self, room: Room) -> Iterator[tuple[Peer, Member]]:
        for link, member in room.by_link.items():
            if peer := self.peers.get(link):
                yield peer, member

    def tell(self, room: Room, message: Wire) -> None:
        for peer, _ in self._audience(room):
            self.journal.send(peer, message)

    def announce(self, room: Room) -> None:
        """Send `room` to every member."""
        shared = views.room_for_all(room, self.connected)
        for peer, member in self._audience(room):
            self.journal.send_frame(peer, pack({**shared, "seat": member.seat}, peer.encoding))

    def announce_presence(self, room: Room) -> None:
        """Announce who came or went, which stays true even if the batch in hand fails."""
        room.due = 0
        self.announce(room)
        self.journal.on_failure((room, "presence"), partial(self.unannounced.add, room.code))

    def show_game(self, room: Room, *, full: bool, only: Peer | None = None) -> None:
        """Send `state`, if there is a game to show."""
        if room.match is not None:
            peers: dict[str | None, Peer] = self.peers if only is None else {only.link: only}
            self.journal.send_frames(states.frames(room, room.match, peers, full))

    def dismiss(self, member: Member, reason: str) -> None:
        """Close a member's connection with the code that tells it not to come back."""
        if peer := self.peers.get(member.link):
            self.journal.once_stored(partial(peer.close, CLOSE_KICKED, reason))

    # Calling for bots

    def invite(self, room: Room, seat: int, kind: str, purpose: Purpose) -> Ticket:
        ticket = self.workers.issue(room.code, seat, kind, purpose, self.clock())
        room.due = 0
        self.journal.send(ticket.worker, Invite(room=room.code, kind=kind, ticket=ticket.code))
        return ticket

    def cancel(self, ticket: Ticket, reason: str) -> None:
        self.workers.discard(ticket)
        if ticket.asker and not ticket.used:
            refusal = Refused("unavailable", f"{ticket.kind} could not be seated: {reason}")
            self.journal.answer(*ticket.asker, refusal)

    def cancel_tickets(self, room: Room, reason: str, seat: int | None = None) -> None:
        for ticket in self.workers.tickets(room.code):
            if seat in (None, ticket.seat):
                self.cancel(ticket, reason)
