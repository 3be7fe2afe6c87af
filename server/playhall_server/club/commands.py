"""Commands that run on every node. Arguments and results are plain data, to cross the bus."""

from playhall_protocol.base import CLOSE_KICKED
from playhall_protocol.codec import plain
from playhall_server.club.announcement import Announcement
from playhall_server.club.queues import Queues
from playhall_server.club.seating import call_away
from playhall_server.club.tournaments.registry import TournamentRegistry
from playhall_server.connections.peer import CLOSE_RESTART
from playhall_server.hall import Hall
from playhall_server.rooms.upkeep.erasure import erase_from_rooms
from playhall_server.storage.erasure import FORMER_PLAYER


class NodeCommands:
    """Each method returns a list of this node's results. Its name is what goes over the bus."""

    def __init__(
        self,
        hall: Hall,
        queues: Queues,
        tournaments: TournamentRegistry,
        announcement: Announcement,
    ) -> None:
        self._hall = hall
        self._queues = queues
        self._tournaments = tournaments
        self._announcement = announcement
        self.disconnect_count = 0  # counts revocations, bans and erasures

    async def who(self) -> list[list[str]]:
        rows = []
        for login, peer in self._hall.presence.peers.items():
            if (player := peer.player) and not peer.closing:
                room = self._hall.directory.room_of.get(login)
                kind = "bot" if player.bot else "person"
                rows.append([player.id, player.name, kind, room.code if room else ""])
        return rows

    async def rooms(self) -> list[list[str]]:
        rows = []
        for code, room in self._hall.directory.rooms.items():
            names = ", ".join(f"{one.name} ({one.player})" for one in room.users())
            seats = f"{sum(map(bool, room.owners()))}/{room.setup.seats}"
            rows.append([code, room.setup.game, room.status, seats, names])
        for code, one in self._tournaments.live.items():
            name = self._tournaments.names[code].get(one.director, FORMER_PLAYER)
            director = f"{name} ({one.director})"
            about = f"a tournament ({one.format}) of {len(one.entrants)}, by {director}"
            rows.append([code, one.setup.game, one.status, str(one.setup.seats), about])
        return rows

    async def queue_sizes(self) -> list[object]:
        return list(map(plain, self._queues.sizes()))

    async def tickets_like(self, secret: str) -> list[str]:
        """Return the rooms for which `secret` is an unused ticket."""
        return [one.room for one in self._hall.workers.all_tickets() if one.accepts(secret)]

    async def announce(self, text: str) -> list[str]:
        self._announcement.replace(text)
        peers = self._hall.presence.peers
        return [peer.login for peer in peers.values() if peer.player and not peer.player.bot]

    async def close(self, code: str) -> list[str]:
        if room := self._hall.directory.rooms.get(code):
            room.close("the server's operator closed the room")
        elif tournament := self._tournaments.live.get(code):
            self._tournaments.cancel(tournament)
        else:
            return []
        await self._hall.journal.flushed()
        return [code]

    async def disconnect(self, player: str, reason: str, spared: str = "") -> list[str]:
        """Close a player's connections, except for the login `spared`."""
        self.disconnect_count += 1
        for login, peer in self._hall.presence.peers.items():
            if peer.player and peer.player.id == player and login != spared:
                self._hall.journal.close(peer, CLOSE_KICKED, reason)
        return []

    async def ban(self, player: str) -> list[str]:
        for tournament in list(self._tournaments.live.values()):
            if player in tournament.entrants:
                self._tournaments.withdraw(tournament, player, "banned")
        for room in list(self._hall.directory.rooms.values()):
            room.forfeit(player, "banned")
        return await self.expel(player, "you are banned from this server")

    async def expel(self, player: str, reason: str, spared: str = "") -> list[str]:
        """Take a player out of every queue, tournament and room, and disconnect them."""
        for seek in list(self._queues.seeks.values()):
            if seek.player == player:
                self._queues.drop(seek.login)
        for tournament in list(self._tournaments.live.values()):
            if tournament.director == player and tournament.status == "waiting":
                self._tournaments.cancel(tournament)
            elif (entrant := tournament.entrants.get(player)) and not entrant.left:
                self._tournaments.withdraw(tournament, player, "withdrew")
        for room in list(self._hall.directory.rooms.values()):
            room.forfeit(player, "withdrew")
            if (member := room.members.get(player)) and member.login:
                room.remove(member, kicked=True)
        return await self.disconnect(player, reason, spared)

    async def erase(self, player: str, spared: str = "") -> list[str]:
        self._tournaments.forget_name(player)
        for code, tournament in self._tournaments.live.items():
            if tournament.director == player and tournament.title:
                self._tournaments.live[code] = tournament.replace(title="")
        await self.expel(player, "this player has been erased", spared)
        await erase_from_rooms(self._hall, player)
        await self._hall.journal.flushed()
        return []

    async def recall(self, logins: list[str]) -> list[str]:
        """Disconnect logins that another node has seated, so that they resume there."""
        for login in logins:
            notice = call_away(self._hall, login)
            if peer := self._hall.presence.peers.get(login):
                if notice:
                    self._hall.journal.send(peer, notice)
                reason = "your tournament's table is ready; reconnecting"
                self._hall.journal.close(peer, CLOSE_RESTART, reason)
        return []
