"""A director keeping order at a tournament's tables, with `mute` and `kick`.

Each game has a room of its own, so the tournament keeps the mutes and bans for all of them.
"""

from dataclasses import dataclass

from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Notice
from playhall_server.club.tournaments.state import Tournament
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log.entries import MAX_BARRED, Member
from playhall_server.rooms.room import Room


@dataclass(frozen=True, slots=True)
class DirectedMember:
    """Somebody at one of the tables of a tournament that the caller directs."""

    context: RequestContext
    tournament: Tournament
    room: Room
    member: Member

    def mute(self, *, on: bool) -> None:
        player = self.member.player
        if on and player == self.tournament.director:
            raise Refused("not_allowed", "you cannot mute yourself")
        muted = [other for other in self.tournament.muted if other != player] + [player] * on
        self._apply(self.tournament.replace(muted=muted[-MAX_BARRED:]))

    def kick(self, *, ban: bool) -> None:
        hall, member = self.context.hall, self.member
        if member.player == self.tournament.director:
            raise Refused("not_allowed", "you cannot kick yourself; leave instead")
        if member.seat is not None:
            advice = "mute them, or remove them from the tournament"
            raise Refused("not_allowed", f"{member.name} is playing; {advice}")
        if ban:
            banned = [*self.tournament.banned_watchers, member.player][-MAX_BARRED:]
            self._apply(self.tournament.replace(banned_watchers=banned))
        if peer := hall.presence.peers.get(member.login):
            hall.journal.send(peer, Notice(text="The director removed you from the table."))
        self.room.disconnect(member, "the director removed you from the table")
        self.room.remove(member)

    def _apply(self, tournament: Tournament) -> None:
        self.context.club.tournaments.save(tournament)
        for room in self.context.club.tournaments.rooms_of(tournament.code):
            room.change(tournament.moderation(one.player for one in room.owners() if one))
            room.announce()


def find_directed(context: RequestContext, player: str | None) -> DirectedMember | None:
    """Find a player at the caller's tournament's tables. The caller need not be at the same one."""
    own_room = context.hall.directory.room_of.get(context.peer.login)
    if own_room and own_room.setup.has_host:
        return None
    found = [
        DirectedMember(context, tournament, room, member)
        for tournament in context.club.tournaments.live.values()
        if tournament.director == context.player.id
        for room in context.club.tournaments.rooms_of(tournament.code)
        if (member := room.members.get(player or "")) and member.login
    ]
    return min(found, key=lambda one: one.room is not own_room, default=None)
