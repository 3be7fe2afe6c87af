"""The operations on a room: opening it, playing games, seating members and closing it."""

import logging
import secrets
import weakref
from collections.abc import Iterator, Sequence
from functools import partial

from playhall_engine.engine import IllegalMove
from playhall_engine.outcome_words import forfeit_sentence
from playhall_engine.records.outcome import is_cooperative
from playhall_protocol.base import MAX_SEATS, Wire
from playhall_protocol.errors import Refused
from playhall_protocol.outcome import ForfeitCause
from playhall_protocol.records import Record
from playhall_protocol.to_client import Notice
from playhall_server.connections.peer import Peer
from playhall_server.rooms import archive
from playhall_server.rooms.log.ending import (
    ensure_outcome,
    final_record,
    forfeits,
    next_deal,
    stopped_record,
)
from playhall_server.rooms.log.entries import (
    Aborted,
    Entry,
    Forfeited,
    HostChanged,
    Member,
    MemberRemoved,
    Moved,
    Paused,
    SetupReset,
    Started,
)
from playhall_server.rooms.messages import state_frames
from playhall_server.rooms.ready_check import ReadyCheck
from playhall_server.rooms.services import Services
from playhall_server.rooms.stored_room import StoredRoom
from playhall_server.storage.writes import TrimLog

log = logging.getLogger(__name__)


class Halted(Refused):
    """The game's code raised, so the game was stopped."""


class Room(StoredRoom):
    def __init__(self, code: str, log: Sequence[Entry], first: int, services: Services) -> None:
        super().__init__(code, log, first, services)
        room = weakref.proxy(self)  # so that a closed room is freed at once
        self.ready_check = ReadyCheck(room, self._peers, on_over=lambda: room.send_state())

    def update_absences(self) -> None:
        self.ready_check.note_clients()
        super().update_absences()

    def _deadlines(self) -> Iterator[float]:
        yield from super()._deadlines()
        if self.unready:
            yield self.ready_check.ends_at()

    # Opening

    def open(self, address: str | None) -> None:
        self.opened_from = address
        self._directory.add(self)
        self.update_absences()
        self._store_from(0)
        self._directory.changed(self)
        self._journal.on_failure((self, "opened"), partial(self._directory.remove, self))
        self._journal.once_stored(partial(log.info, "room opened", extra={"room": self.code}))

    def reopen(self) -> None:
        """Restore the room after a restart. A member who is now in two rooms leaves one of them."""
        elsewhere = {login: self._directory.room_of.get(login) for login in self.by_login}
        self._directory.add(self)
        self.update_absences()
        self._directory.changed(self)
        for login, other in elsewhere.items():
            if other is not None:
                left = other if self.running and not other.running else self
                left.remove(left.by_login[login])
                self._directory.add_members(self if left is other else other)

    # A game

    def start(self) -> None:
        """Start a game between the seats' owners."""
        started = Started(
            game_id=secrets.token_hex(16),
            setup=self.setup,
            revision=self.game.revision,
            secret=self.secret,
            entropy=list(self.entropy.values()),
            players=[owner.as_recorded() for owner in self.owners() if owner],
            step=self.next_step,
            ids_per_step=MAX_SEATS,
            at_ms=self._now_ms(),
        )
        try:
            self.change(started)
            self.ready_check.begin()
        except Exception as error:
            raise self.halt(error) from None
        self.announce()
        self.send_state()

    def play(self, seat: int, move: Wire, *, assisted: bool, timed_out: bool = False) -> None:
        """Make a move, or raise `Refused`."""
        match = self.running_match()
        if self.anyone_away and not assisted and seat in forfeits(match):
            raise Refused("not_allowed", "you have forfeited this game, so a stand-in plays on")
        # The date may have been put back before a restart, and a record's times never decrease.
        ms = max(match.moves[-1].ms if match.moves else 0, self._now_ms() - match.start.at_ms)
        reader = self.lone_person() if self.setup.paced and not self.screens else None
        if reader and reader.seat == seat:
            match.shown_at = 0  # they have seen enough, and nobody else is reading
        try:
            self._store_move(Moved(seat, move, ms, assisted, timed_out))
            record = None if match.running else final_record(match)
            self._journal.send_frames(state_frames.frames(self, match, self._peers, False))
            self.screens.send_state(full=False)
        except IllegalMove:
            raise
        except Exception as error:
            raise self.halt(error) from None
        if record:
            self._finish_game(record)

    def send_state(self, only: Peer | None = None) -> None:
        """Send a full `state`, if there is a game to show."""
        if self.match is None:
            return
        peers: dict[str | None, Peer] = {only.login: only} if only else self._peers
        try:
            ensure_outcome(self.match)
            self._journal.send_frames(state_frames.frames(self, self.match, peers, True))
            self.screens.send_state(only, full=True)
        except Exception as error:
            self.halt(error)

    def set_paused(self, *, on: bool) -> None:
        self.change(Paused(on=on))
        self.announce()
        if not on:
            self.send_state()  # whoever was refused during the pause is prompted again

    def abort(self, by: int | None = None) -> None:
        """End the game with no result. Once it is under way, the seat `by` forfeits it."""
        self._end_early(by if self.running_match().seq else None)

    def forfeit(self, player: str, cause: ForfeitCause) -> None:
        """Forfeit a player's seat in the running game, if they have one. They stay in the room.

        The game ends if that leaves no contest. Otherwise a stand-in plays the seat to the end.
        """
        owner = self.members.get(player)
        if not self.running or not owner or owner.seat is None or self.has_forfeited(owner):
            return
        match = self.running_match()
        self.change(Forfeited(seat=owner.seat, cause=cause))
        told = forfeit_sentence(cause, owner.name)
        seats_left = self.setup.seats - len(forfeits(match))
        fewest_to_go_on = 1 if is_cooperative(self.setup.seats, match.engine.sides()) else 2
        if seats_left >= fewest_to_go_on:
            self.notify(f"{told} A stand-in plays their seat.")
            self.give_to_stand_in(owner)
            self.announce()
        else:
            self.notify(told)
            self._end_early(owner.seat)

    def has_forfeited(self, member: Member) -> bool:
        """Return whether a member's seat is forfeited in the running game."""
        return self.running and member.seat in forfeits(self.running_match())

    def _end_early(self, by: int | None) -> None:
        match = self.running_match()
        self.change(Aborted(by=by), Paused(on=False))
        self.send_state()
        if self.match is match:
            self._finish_game(final_record(match))

    def stop(self, why: str, by: int | None = None) -> None:
        """Abort the game, and tell the members why."""
        self.notify(why)
        self.abort(by)

    def halt(self, error: Exception | None = None) -> Halted:
        """Stop a game whose code has failed, and clear the table without running any more of it."""
        log.error("game halted", exc_info=error, extra={"room": self.code, "game": self.game.name})
        reason = f"{self.game.title} hit a fault in its own code, so this game was stopped"
        self.notify(f"{reason}. It counts for nobody.")
        match, record = self.match, None
        if match is not None and match.start.secret == self.secret:  # its record is yet to be kept
            match.abort()
            record = stopped_record(match)
        self.change(SetupReset(setup=self.setup), Paused(on=False))
        self._finish_game(record)
        return Halted("unavailable", reason)

    def _finish_game(self, record: Record | None) -> None:
        """Store the record and ratings in the same commit as the last move, and allow a rematch."""
        ended_ms = int(self._services.clock.date() * 1000)
        for write in archive.writes_for(record, ended_ms) if record else ():
            self._journal.write(write)
        if self.match is not None:
            game, game_id = self.game.name, self.match.game_id
            self._journal.once_stored(self._services.metrics.games.labels(game).inc)
            details = {"room": self.code, "game": game, "game_id": game_id}
            self._journal.once_stored(partial(log.info, "game ended", extra=details))

        self.change(next_deal(record))
        self.cancel_tickets("the game is over")
        for member in list(self.members.values()):
            if member.is_stand_in or member.login is None:
                self.eject(member, "the game is over")
            elif member.away:
                self.change(member.changed(away=False))
        self._announce_or_close()

    def _now_ms(self) -> int:
        return int(self._clock() * 1000)

    # Seats and members

    def give_to_stand_in(self, owner: Member, **changes: object) -> None:
        """Mark a seat's owner as away. Timeouts then invite a stand-in, or move for them."""
        match = self.running_match()
        for seat, prompt in match.prompts.items():
            if seat == owner.seat or match.engine.hides_turn():  # everyone sees the clock
                prompt.since = self.now()  # the stand-in needs time to arrive
        self.change(owner.changed(away=True, **changes))
        self.ready_check.stop_waiting_for(owner.seat)

    def restore_seat(self, owner: Member, login: str) -> None:
        """Give a seat back to its owner, who speaks through `login`, unless it is forfeited."""
        if self.has_forfeited(owner):
            self.change(owner.changed(login=login))
            if peer := self._peers.get(login):
                self._journal.send(peer, Notice(text="You have forfeited, so a stand-in plays on."))
            return
        self.release_stand_in(owner.seat)
        self.change(owner.changed(login=login, away=False))

    def release_stand_in(self, seat: int | None) -> None:
        self.cancel_tickets("the seat is taken", seat)
        if stand_in := self.stand_in_at(seat):
            self.eject(stand_in, "the seat's owner is back")

    def make_host(self, successor: Member | None, *, acting: bool = False) -> None:
        """Change the host. An acting host holds the role only until the rightful one is back."""
        acting = acting or self.host != self.rightful_host
        self.change(HostChanged(player=successor.player if successor else None, acting=acting))
        if successor:
            self.notify(f"{successor.name} is now the host.")

    def restore_roles(self, member: Member) -> None:
        """Give back any seat and host's role to a member who has just entered or resumed."""
        waited_for = member is self.lone_person() and member.player in self.absent_since
        if waited_for and self.match is not None:
            self.match.restart_clocks(self.now())
        if member.away and member.login:
            self.restore_seat(member, member.login)
        hostless = self.host is None and self.may_host(member)
        if hostless or member.player == self.rightful_host != self.host:
            self.make_host(member)

    def remove(self, member: Member, *, kicked: bool = False) -> None:
        """Take a member out. A seat in a running game goes to a stand-in."""
        about = member if self.announcer.is_in_crowd(member) else None
        if self.running and member.seat is not None and not member.is_stand_in:
            self.give_to_stand_in(member, login=None, kicked=kicked)
            self.cancel_tickets("the seat was given up", member.seat)
        else:
            self.change(MemberRemoved(player=member.player))
        if member.player == self.host:
            self.cancel_tickets("the host has left")
            # People before bots, and the connected before the absent; then the longest present.
            absent = self.absent_since
            able = filter(self.may_host, self.users())
            successors = sorted(able, key=lambda user: (user.bot, user.player in absent))
            self.make_host(successors[0] if successors else None)
        if self.host is None and self.paused_at is not None:  # nobody is left to end the pause
            self.set_paused(on=False)
        if self.host is None and self.opened_by_screen and self.moderation.locked:  # or the lock
            self.change(self.moderation.model_copy(update={"locked": False}))
        self._announce_or_close(about)

    # Closing

    def _announce_or_close(self, about: Member | None = None) -> None:
        # A game that everyone has left is still played out, so that it has a result.
        if self.users() or self.running or self.screens.keep_room_open:
            self.announce(about)
        else:
            self.close("everyone has left the room")

    def close(self, reason: str) -> None:
        if self.running:
            self.abort()  # so that its record is kept
        if not self.is_open:
            return
        for member in self.members.values():
            self.disconnect(member, reason)
        self.screens.close(reason)
        self.cancel_tickets("the room closed")
        self._directory.remove(self)
        self._journal.write(TrimLog(self.code, self.first + len(self.log)))
        self._directory.closed(self)
        self._journal.on_failure((self, "closed"), partial(self._directory.add, self))
        self._journal.once_stored(partial(log.info, "room closed", extra={"room": self.code}))
