"""A room's timeouts: move clocks, stand-ins, lost bots, absent hosts and idleness."""

import logging
import random
from dataclasses import dataclass

from playhall_engine.referee.referee import OpenPrompt
from playhall_protocol.base import Wire, with_names
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.log.match import Match
from playhall_server.rooms.room import Halted, Room
from playhall_server.rooms.services import Services
from playhall_server.rooms.workers import TICKET_SECONDS, Purpose

log = logging.getLogger(__name__)

# A worker's bot gets this long to reconnect by itself before another is asked for.
BOT_GRACE_SECONDS = 1.0
CLOCKS_BEFORE_STAND_IN = 2  # missed in a row by one who is connected

_move_rng = random.Random()  # never a game's own stream


@dataclass(slots=True)
class TimeoutCheck:
    """Checks a room whose deadline has come, and handles each timeout that is due."""

    room: Room
    services: Services
    now: float

    def run(self) -> None:
        try:
            self._handle_due_timeouts()
        except Halted:
            pass
        except Exception as error:  # one room's fault must not stop every clock
            if self.room.running:
                self.room.halt(error)
            else:
                log.exception("upkeep failed", extra={"room": self.room.code})

    def _handle_due_timeouts(self) -> None:
        room = self.room
        room.mark_checked(self.now)
        if room.unannounced:
            room.announce_presence()
        room.announce_if_due(self.now)
        idle_seconds = self.now - (room.deserted_since or self.now)
        if idle_seconds >= self.services.limits.idle_room_seconds:
            room.close("the room was idle for too long")
            return
        if room.absent_since or room.anyone_away:
            self._replace_absent_host()
            self._replace_no_shows()
            self._invite_bots()
        if self.now >= room.ready_check.ends_at():
            room.ready_check.go_on()
        if room.match is not None and room.status == "playing" and not room.unready:
            self._enforce_clocks(room.match)

    def _seconds_absent(self, player: str | None) -> float:
        return self.now - self.room.absent_since.get(player or "", self.now)

    def _replace_absent_host(self) -> None:
        room = self.room
        if self._seconds_absent(room.host) < self.services.limits.host_absent_seconds:
            return
        people = [one for one in room.users() if not one.bot and room.is_connected(one)]
        if people:
            room.make_host(people[0], acting=True)
            room.announce()

    def _replace_no_shows(self) -> None:
        """Deal early with an absent entrant, since the round waits for them."""
        room = self.room
        owners = list(filter(None, room.owners())) if room.setup.tournament else []
        for owner in owners:
            late = self._seconds_absent(owner.player) >= self.services.limits.no_show_seconds
            if not (late and room.running):
                continue
            # If nobody came, the last to be forfeited would win, so stand-ins play it out.
            if self._never_came(owner) and any(map(room.is_connected, owners)):
                room.forfeit(owner.player, "no_show")
                if room.running and owner.login:  # or on returning they would be prompted in vain
                    room.remove(room.members[owner.player], kicked=True)
            elif not owner.away:
                self._hand_to_stand_in(owner)

    def _never_came(self, owner: Member) -> bool:
        """Return whether an entrant has been absent ever since the deal."""
        match = self.room.running_match()
        since_deal = int(self.room.absent_since[owner.player] * 1000) <= match.start.at_ms
        has_moved = any(move.seat == owner.seat and not move.assisted for move in match.moves)
        servers_own = owner.nameless or (owner.kind and not owner.owned)
        return since_deal and not (has_moved or servers_own)

    def _invite_bots(self) -> None:
        """Ask again for bots whose worker died, and for stand-ins where they are wanted."""
        room, workers = self.room, self.services.workers
        absent, owners = room.absent_since, filter(None, room.owners())
        wanting = [one for one in owners if one.away or (one.kind and one.player in absent)]
        if not wanting:
            return
        suited = workers.kinds_for(room.setup)
        asked = {(ticket.seat, ticket.purpose) for ticket in workers.tickets(room.code)}

        def ask(seat: int | None, kind: str, purpose: Purpose) -> None:
            if seat is not None and (seat, purpose) not in asked:
                workers.invite(room.code, seat, kind, purpose)

        def lost(member: Member) -> bool:
            return self._seconds_absent(member.player) >= BOT_GRACE_SECONDS

        for owner in wanting:
            stand_in = room.stand_in_at(owner.seat)
            offer = workers.offer_of(owner.kind or "")
            same_bot = offer and offer.owner == (owner.player if owner.owned else None)
            if owner.login and owner.kind and same_bot and (owner.owned or owner.kind in suited):
                if lost(owner):
                    ask(owner.seat, owner.kind, "return")
            elif owner.away and suited and (stand_in is None or lost(stand_in)):
                ask(owner.seat, suited[-1], "stand_in")

    def _enforce_clocks(self, match: Match) -> None:
        room, owners = self.room, self.room.owners()
        for seat, prompt in list(match.prompts.items()):
            owner = owners[seat]
            assert owner is not None
            if match.prompts.get(seat) is not prompt:
                continue  # an earlier seat's move has ended the phase
            allowed = self._seconds_allowed(owner, prompt)
            if allowed is None or self.now < prompt.since + allowed:
                continue
            connected = room.is_connected(owner)
            if owner.away:
                room.play(seat, _mild_move(match, seat), assisted=True)
            elif owner is room.lone_person() and not connected and not room.setup.tournament:
                prompt.since = self.now  # nobody else is kept waiting, so the table waits
            elif match.engine.hides_turn():
                self._time_out_in_secret(match, seat)
            elif connected or not self._has_stand_ins():
                self._time_out(match, owner, seat)
            else:
                self._hand_to_stand_in(owner)

    def _move_by_clock(self, match: Match, seat: int) -> None:
        self.room.play(seat, _mild_move(match, seat), assisted=True, timed_out=True)
        self.room.notify(with_names(match.assists[match.seq].text, self.room.lineup()))

    def _time_out_in_secret(self, match: Match, seat: int) -> None:
        """Move for a seat whose turn is a secret. Every offline seat then gets a stand-in alike."""
        self._move_by_clock(match, seat)
        if match.running and self._has_stand_ins():
            for owner in filter(None, self.room.owners()):
                if not (owner.away or self.room.is_connected(owner)):
                    self._hand_to_stand_in(owner)

    def _time_out(self, match: Match, owner: Member, seat: int) -> None:
        room = self.room
        self._move_by_clock(match, seat)
        others_wait = any(room.is_connected(one) for one in room.users() if one != owner)
        holds_up = room.setup.tournament or (
            not owner.bot and others_wait and self._has_stand_ins()
        )
        if match.running and holds_up and match.clocks_missed(seat) >= CLOCKS_BEFORE_STAND_IN:
            self._hand_to_stand_in(owner)

    def _hand_to_stand_in(self, owner: Member) -> None:
        self.room.give_to_stand_in(owner)
        self.room.announce()
        self.room.notify(f"A bot stands in for {owner.name} until they are back.")

    def _seconds_allowed(self, owner: Member, prompt: OpenPrompt) -> float | None:
        """Return how long a seat may take before the server moves for it."""
        if not owner.away:
            return prompt.seconds
        stand_in = self.room.stand_in_at(owner.seat)
        if not (stand_in and self.room.is_connected(stand_in)) and not self._has_stand_ins():
            return 0
        return min(prompt.seconds or TICKET_SECONDS, TICKET_SECONDS)

    def _has_stand_ins(self) -> bool:
        return bool(self.services.workers.kinds_for(self.room.setup))


def start_afresh(room: Room) -> None:
    """Restart a room's clocks and absences after the host has slept, as a restart would."""
    room.absent_since, room.deserted_since = {}, None
    room.update_absences()
    if room.match is not None and room.running:
        room.match.dealt_at = room.now()
        room.match.restart_clocks(room.now())
        if any(prompt.seconds for prompt in room.match.prompts.values()):
            room.send_state()  # the clients' countdowns ran on


def _mild_move(match: Match, seat: int) -> Wire:
    move: Wire = match.engine.mild_move(seat) or _move_rng.choice(match.engine.moves(seat))
    return move
