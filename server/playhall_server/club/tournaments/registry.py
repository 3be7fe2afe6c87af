"""The unfinished tournaments. Every change is stored and sent to followers from here."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Literal

from playhall_engine.installed import find_game
from playhall_protocol.club import TOURNAMENT_CODE_LENGTH
from playhall_protocol.codec import pack, plain
from playhall_server.club.tournaments import pairing, views
from playhall_server.club.tournaments.state import Tournament
from playhall_server.club.tournaments.stored import StoredTournaments
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.rooms.codes import new_code
from playhall_server.rooms.room import Room
from playhall_server.storage.writes import Followed, SavedTournament, Unfollowed

log = logging.getLogger(__name__)

# A message lists every entrant and goes to each, so a large tournament's are throttled.
STANDING_ROWS_PER_SECOND = 20_000
UNTHROTTLED_ROWS = 500  # as twenty entrants make


class TournamentRegistry:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.live: dict[str, Tournament] = {}  # by code
        self.names: dict[str, dict[str, str]] = {}  # by code, and then by player
        self.created_from: dict[str, str | None] = {}  # addresses, by code; not stored
        self.awaiting_game: set[str] = set()  # codes: their game is missing, or was rolled back
        self._stored = StoredTournaments(hall)
        self._followers: dict[str, set[str]] = {}
        self._send_after: dict[str, float] = {}
        self._delayed: set[str] = set()

    # Finding

    async def restore(self) -> None:
        for code in await self._hall.store.unfinished_tournaments():
            if found := await self._stored.read(code):
                tournament, names = found
                self._set_live(code, tournament.with_pauses_capped(self._hall.clock()), names)
                self._check_game(tournament)
        await self._stop_orphaned_games()

    def _check_game(self, tournament: Tournament) -> None:
        setup = tournament.setup
        try:
            find_game(setup.game).parse_rules(setup.seats, setup.rules)
        except Exception:  # a plug-in may raise anything
            self.awaiting_game.add(tournament.code)
            details = {"tournament": tournament.code, "game": setup.game}
            log.error("tournament kept until its game is back", extra=details)

    async def _stop_orphaned_games(self) -> None:
        """Stop the games of a tournament that was cancelled while its game was missing."""
        for room in list(self._hall.directory.rooms.values()):
            if room.running and (code := room.setup.tournament) and code not in self.live:
                found = await self.find(code)
                if found and found[0].cancelled and room.running:
                    room.stop("The tournament was cancelled.")

    def unload(self) -> None:
        for code in list(self.live):
            self._set_live(code, None, {})

    async def find(
        self, code: str, *, to_show: bool = False
    ) -> tuple[Tournament, dict[str, str]] | None:
        """Return a live or stored tournament, with its players' names."""
        stored = None if code in self.live else await self._stored.read(code, to_show=to_show)
        return (self.live[code], self.names[code]) if code in self.live else stored

    async def free_code(self) -> str:
        return await new_code(self.find, TOURNAMENT_CODE_LENGTH)

    def followed_by(self, login: str) -> list[Tournament]:
        """Return a login's tournaments: first the one that it plays in, and then the newest."""
        followed = [self.live[code] for code, logins in self._followers.items() if login in logins]
        return sorted(followed, key=lambda one: (not plays_in(one, login), -one.created_at))

    def count_from(self, address: str | None) -> int:
        return list(self.created_from.values()).count(address) if address else 0

    # Changing

    def save(
        self, tournament: Tournament, names: dict[str, str] | None = None, asker: Peer | None = None
    ) -> None:
        """Store and publish a change. `names` are new players'. `asker` is always told at once."""
        code, journal, now = tournament.code, self._hall.journal, self._hall.clock()
        before, names_before = self.live.get(code), self.names.get(code, {})
        names = {**names_before, **(names or {})}
        over = tournament.status == "finished"
        ended_ms = int(self._hall.clock.date() * 1000) if over else None
        body = tournament.model_dump_json()
        journal.write(SavedTournament(code, tournament.director, tournament.title, ended_ms, body))
        journal.on_failure((self, code), partial(self._set_live, code, before, names_before))
        followed = self._followers.get(code, set())
        self._set_live(code, None if over else tournament, names)
        following = self._followers.get(code, set())
        for login in following - followed:
            journal.write(Followed(login, code))
        for login in followed - following:
            journal.write(Unfollowed(login, code))

        if over:
            journal.once_stored(self._stored.forget)
        if over and tournament.muted:
            self._lift_mutes(code)

        stage_changed = before is None or _stage(before) != _stage(tournament)
        logins = {asker.login} if asker else set()
        if stage_changed or now >= self._send_after.get(code, 0):
            logins |= tournament.followers()
            self._throttle(code)
        else:
            self._delayed.add(code)
        self.send_to(logins | (followed - tournament.followers()), tournament, names)

    def rooms_of(self, code: str) -> list[Room]:
        """Return a tournament's rooms, including those where people stay to talk after a game."""
        rooms = self._hall.directory.rooms.values()
        return [room for room in rooms if room.setup.tournament == code]

    def _lift_mutes(self, code: str) -> None:
        for room in self.rooms_of(code):
            room.change(room.moderation.model_copy(update={"muted": []}))
            room.announce()

    def _set_live(self, code: str, tournament: Tournament | None, names: dict[str, str]) -> None:
        if tournament is not None:
            self.live[code], self.names[code] = tournament, names
            self._followers[code] = tournament.followers()
            return
        for table in (self.live, self.names, self.created_from, self._followers, self._send_after):
            table.pop(code, None)
        self._delayed.discard(code)
        self.awaiting_game.discard(code)

    def rename(self, player: str, name: str) -> None:
        self._stored.forget()
        for code, names in self.names.items():
            if player in names:
                names[player] = name
                self._delayed.add(code)

    def forget_name(self, player: str) -> None:
        """Forget an erased player's name, which is what marks them as erased."""
        self._stored.forget()
        for code, names in self.names.items():
            if names.pop(player, None) is not None:
                self._delayed.add(code)

    def catch_up(self, tournament: Tournament, player: str, peer: Peer) -> None:
        """Catch up a follower who has resumed. One who was missing is paired again."""
        entrant = tournament.entrants.get(player)
        if entrant and entrant.missing and entrant.login == peer.login:
            self.save(tournament.with_entrant(entrant.replace(missing=False)), asker=peer)
        else:
            self.send_to([peer.login], tournament, self.names[tournament.code])

    def withdraw(
        self,
        tournament: Tournament,
        player: str,
        cause: Literal["withdrew", "removed", "banned"],
        asker: Peer | None = None,
        names: dict[str, str] | None = None,
    ) -> None:
        """Take an entrant out. They forfeit any game in hand, and their earlier results stand."""
        if tournament.status == "waiting":
            others = {key: one for key, one in tournament.entrants.items() if key != player}
            self.save(tournament.replace(entrants=others), asker=asker)
            return
        entrant = tournament.entrants[player]
        is_done = pairing.has_played_all(tournament, player) or player in tournament.knocked_out()
        withdrawn = entrant.replace(
            left=True,
            left_early=entrant.left_early or not is_done,
            disqualified=entrant.disqualified or cause != "withdrew",
        )
        for table in tournament.tables:
            room = self._hall.directory.rooms.get(table.room or "")
            if room and player in table.players:
                room.forfeit(player, cause)
                self._unseat(room, player)
        # After the room's last word, since this is what tells their client to forget that room.
        self.save(tournament.with_entrant(withdrawn), names, asker)

    def _unseat(self, room: Room, player: str) -> None:
        """Take a forfeiter out of a game that goes on. If it has ended, they may see the result."""
        if room.running and (member := room.members.get(player)):
            if member.kind:
                room.disconnect(member, "it was taken out of the tournament")
            room.remove(member, kicked=True)

    def cancel(self, tournament: Tournament, asker: Peer | None = None) -> None:
        """Cancel a tournament. Its running games are stopped, and count for nobody."""
        running = [table.room or "" for table in tournament.tables]
        for index, table in enumerate(tournament.tables):
            if not table.done:
                stopped = table.replace(done=True, cancelled=True, room=None, game_id=None)
                tournament = tournament.with_table(index, stopped)
        ended = tournament.replace(status="finished", next_round_at=None, outage=False)
        self.save(ended.replace(cancelled=True), asker=asker)
        for room in map(self._hall.directory.rooms.get, running):
            if room and room.running:
                room.stop("The tournament was cancelled.")

    # Sending

    def send_to(self, logins: Iterable[str], tournament: Tournament, names: dict[str, str]) -> None:
        hall = self._hall
        if peers := [peer for peer in map(hall.presence.peers.get, logins) if peer]:
            message = plain(views.message(tournament, names, hall.clock()))
            encodings = {peer.encoding for peer in peers}
            frames = {encoding: pack(message, encoding) for encoding in encodings}
            hall.journal.send_frames([(peer, frames[peer.encoding]) for peer in peers])

    def send_delayed_updates(self) -> None:
        for code in list(self._delayed):
            if self._hall.clock() >= self._send_after.get(code, 0):
                self._throttle(code)
                self.send_to(self._followers[code], self.live[code], self.names[code])

    def _throttle(self, code: str) -> None:
        self._delayed.discard(code)
        if code in self.live:
            lines = len(self._followers[code]) * len(self.live[code].entrants)
            seconds = lines / STANDING_ROWS_PER_SECOND if lines > UNTHROTTLED_ROWS else 0
            self._send_after[code] = self._hall.clock() + seconds


def plays_in(tournament: Tournament, login: str) -> bool:
    return any(tournament.entrants[player].login == login for player in tournament.contenders())


def _stage(tournament: Tournament) -> tuple[str, int]:
    return tournament.status, len(tournament.rounds)
