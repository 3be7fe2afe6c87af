"""A room whose changes and messages go through the journal, so that nothing is sent unstored."""

import math
import weakref
from collections.abc import Iterator, Sequence
from functools import partial

from playhall_protocol.base import CLOSE_KICKED
from playhall_protocol.talk import Chat, Retracted
from playhall_protocol.to_client import Notice
from playhall_server.connections.peer import Peer
from playhall_server.rooms.announcer import Announcer
from playhall_server.rooms.log.entries import (
    Entry,
    Member,
    MemberRemoved,
    Moved,
    Noticed,
    Said,
    as_stored,
)
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import chat_log
from playhall_server.rooms.screens import Screens
from playhall_server.rooms.services import Services
from playhall_server.storage.writes import AppendEntry, AppendMove, RewriteEntry, TrimLog

CHECK_SECONDS = 1.0  # how often a room is checked while anyone is missing from it


class StoredRoom(RoomState):
    def __init__(self, code: str, log: Sequence[Entry], first: int, services: Services) -> None:
        super().__init__(code, log, first, services.clock)
        self._services = services
        self._journal = services.journal
        self._directory = services.directory
        self._peers = services.presence.peers
        room = weakref.proxy(self)  # no cycle to collect
        self.screens = Screens(room, services.journal)
        self.announcer = Announcer(room, self._peers, self.screens, services.journal)
        self.absent_since: dict[str, float] = {}  # by player
        self.unannounced = False  # a change of presence was lost with a failed commit
        self._checked_at = 0.0
        self._deadline: float | None = None  # None when it must be worked out again

    @property
    def is_open(self) -> bool:
        return self._directory.rooms.get(self.code) is self

    # Changing

    def change(self, *entries: Entry) -> None:
        """Apply entries and store them. Whatever is sent next waits for the commit."""
        before = len(self.log)
        undo = partial(self._reset_to, self.log, before, self.first)
        self._directory.remove_members(self)
        try:
            for entry in entries:
                self.apply(entry)
        finally:
            self._directory.add_members(self)
        self.update_absences()
        self._directory.changed(self)
        if self.compact():
            self._journal.write(TrimLog(self.code, self.first))
            before = 0
        self._store_from(before)
        self._journal.on_failure(self, undo)

    def _store_move(self, entry: Moved) -> None:
        """Store a move, skipping the parts of `change` that a move cannot affect."""
        before, self._deadline = len(self.log), None
        self.apply(entry)
        self._journal.write(AppendMove(self.code, self.first + before, as_stored(entry)))
        self._journal.on_failure(self, partial(self._reset_to, self.log, before, self.first))

    def rewrite(self, log: list[Entry]) -> None:
        """Replace the log with one of the same length, and tell the members."""
        undo = partial(self._reset_to, self.log, len(self.log), self.first)
        for position, (old, new) in enumerate(zip(self.log, log, strict=True), self.first):
            if new != old:
                self._journal.write(RewriteEntry(self.code, position, as_stored(new)))
        self._journal.on_failure(self, undo)
        self._reset_to(log, len(log), self.first)
        self.announce()
        for peer, _ in self._connected_members():
            self.send_chat_log(peer)
        self.screens.send_chat_log()

    def _store_from(self, start: int) -> None:
        for position, entry in enumerate(self.log[start:], self.first + start):
            self._journal.write(AppendEntry(self.code, position, as_stored(entry)))

    def _reset_to(self, entries: list[Entry], length: int, first: int) -> None:
        self._directory.remove_members(self)
        self.rebuild(entries[:length], first)
        self._directory.add_members(self)
        self.update_absences()

    # Absences and deadlines

    def is_connected(self, member: Member) -> bool:
        return member.login in self._peers

    def update_absences(self) -> None:
        """Note who is missing now. Members who were missing already keep their times."""
        now = self._clock()
        self.absent_since = {
            player: self.absent_since.get(player, now)
            for player, member in self.members.items()
            if not self.is_connected(member)
        }
        deserted = not (self.screens.keep_room_open or any(map(self.is_connected, self.users())))
        self.deserted_since = (self.deserted_since or now) if deserted else None
        self.mark_checked(0)

    def mark_checked(self, now: float) -> None:
        self._checked_at, self._deadline = now, None

    def deadline(self) -> float:
        """Return the time at which the room next needs a check for timeouts."""
        if self._deadline is None:
            self._deadline = min(self._deadlines(), default=math.inf)
        return self._deadline

    def _deadlines(self) -> Iterator[float]:
        yield self.announcer.due
        if self.absent_since or self.deserted_since or self.unannounced:
            yield self._checked_at + CHECK_SECONDS
        if self.match is not None and self.status == "playing":
            for prompt in self.match.prompts.values():
                if prompt.seconds is not None:
                    yield prompt.since + prompt.seconds
            if self.anyone_away:
                yield 0  # a seat with nobody to play it must not keep the others waiting

    # Telling the members

    def _connected_members(self) -> Iterator[tuple[Peer, Member]]:
        for login, member in self.by_login.items():
            if peer := self._peers.get(login):
                yield peer, member

    def notify(
        self,
        text: str,
        *,
        only: Member | None = None,
        but: Member | None = None,
        former: Member | None = None,
    ) -> None:
        """Store and send a notice. `former` is one it names who has since left or been renamed."""
        if not self.is_open:
            return  # it has closed, and its log must stay deleted
        people = [one for one in (former, *self.members.values()) if one and not one.nameless]
        known = [*self.logged_names.items(), *((one.player, one.name) for one in people)]
        noticed = Noticed(
            text=text,
            mentions=[(player, name) for player, name in dict.fromkeys(known) if name in text],
            only=only.player if only else None,
            but=but.player if but else None,
            step=self.next_step - 1,
        )
        self.change(noticed)
        for peer, member in self._connected_members():
            if noticed.is_for(member.player):
                self._journal.send(peer, Notice(text=text))
        if noticed.is_for(None):
            self.screens.send(Notice(text=text))

    def say(self, said: Said) -> None:
        """Store a line, and send it to those who hear it."""
        self.change(said)
        self._tell_hearers(said, said.line, changes_board=bool(said.line.claims))

    def retract(self, seat: int) -> None:
        """Withdraw what was heard in a seat's latest line, in the stored entry too."""
        match = self.running_match()
        heard = match.talk.transcript.retractable(seat)
        place, old = next(
            (place, entry)
            for place, entry in enumerate(self.log)
            if type(entry) is Said and entry.line is heard
        )
        new = old.model_copy(update={"line": match.retract(seat)})
        self._journal.write(RewriteEntry(self.code, self.first + place, as_stored(new)))
        self._journal.on_failure(self, partial(self._reset_to, self.log, len(self.log), self.first))
        self.log = [*self.log[:place], new, *self.log[place + 1 :]]
        self.talk = [new if said is old else said for said in self.talk]
        self._tell_hearers(new, Retracted(line=new.line), changes_board=True)

    def _tell_hearers(self, said: Said, news: Chat | Retracted, *, changes_board: bool) -> None:
        audience = [pair for pair in self._connected_members() if self.hears(pair[1], said)]
        for peer, _ in audience:
            self._journal.send(peer, news)
        if changes_board and said.line.seat is not None:
            seats = {peer: self.seat_in_match(member) for peer, member in audience if peer.words}
            rows = self.running_match().talk.board_rows(said.line.seat, set(seats.values()))
            for peer, seat in seats.items():
                self._journal.send(peer, rows[seat])
        self.screens.send_talk(said, news, changes_board=changes_board)

    def send_chat_log(self, peer: Peer) -> None:
        log = chat_log.for_member(self, self.by_login[peer.login], words=peer.words)
        self._journal.send(peer, log)

    def announce(self, about: Member | None = None) -> None:
        """Send `room` to every member and screen.

        If the change is only `about` one of a crowd, the others hear of it a little later.
        """
        self.announcer.announce(self._clock(), about)
        self._deadline = None

    def announce_if_due(self, now: float) -> None:
        if now >= self.announcer.due:
            self.announcer.send_postponed(now)
            self._journal.on_failure((self, "presence"), self._announce_later)

    def announce_presence(self, about: Member | None = None) -> None:
        """Announce who came or went. It is announced again if the current commit fails."""
        about = None if self.unannounced else about
        self.unannounced = False
        was_listed = self.listed
        self.update_absences()
        if self.listed != was_listed:
            self._directory.changed(self)
        self.announce(about)
        self._journal.on_failure((self, "presence"), self._announce_later)

    def _announce_later(self) -> None:
        self.unannounced = True
        self.update_absences()

    def disconnect(self, member: Member, reason: str) -> None:
        """Close a member's connection with the code that tells it not to come back."""
        if peer := self._peers.get(member.login):
            self._journal.close(peer, CLOSE_KICKED, reason)

    def eject(self, member: Member, reason: str) -> None:
        """Close a member's connection for good, and delete the member."""
        self.disconnect(member, reason)
        self.change(MemberRemoved(player=member.player))

    def cancel_tickets(self, reason: str, seat: int | None = None) -> None:
        self._services.workers.cancel_tickets(self.code, reason, seat)
