"""Track the tournament and the queue that this player is in."""

from playhall_clients.base_client import Update
from playhall_clients.terminal.club.queue import QueueView
from playhall_clients.terminal.club.tournament import TournamentView
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.view import View
from playhall_protocol.club import Queue, Tournament
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import Room, Welcome


class ClubState:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.tournament: TournamentView | None = None
        self._queue: QueueView | None = None

    def view(self) -> View | None:
        """Return the view to show outside a room in place of the home screen, if any."""
        return self._queue or (
            self.tournament if self.tournament and self.tournament.shown else None
        )

    def tournament_of(self, room: Room) -> TournamentView | None:
        """Return the followed tournament, if this room is one of its tables."""
        followed = self.tournament
        return followed if followed and followed.tournament.code == room.tournament else None

    def receive(self, update: Update) -> None:
        match update:
            case Tournament():
                self._follow(update)
            case Queue():
                self._queue = QueueView(self._shell, update, self._stop_waiting)
            case Room():
                self._queue = None
                if followed := self.tournament_of(update):
                    followed.show()
            case Welcome():
                if self._queue and not (update.seeking or update.room):
                    self._shell.flash("you lost your place in the queue while you were away")
                self._queue = self._queue if update.seeking else None
                if self.tournament and self.tournament.competing and not update.tournament:
                    self._shell.attempt(self._fetch_outcome(self.tournament.tournament.code))

    def _follow(self, tournament: Tournament) -> None:
        followed, me = self.tournament, self._shell.client.welcome.player
        entered = any(one.player == me for one in tournament.standings)
        concerned = entered or tournament.director == me
        if followed and followed.tournament.code == tournament.code:
            if entered and not followed.own:
                followed.show()
            ended = tournament.status == "finished" != followed.tournament.status
            followed.receive(tournament)
            if ended and not followed.shown:
                self._shell.flash(followed.banner().text)
            if not concerned:
                self.tournament = None
                self._shell.flash("you are no longer in the tournament")
        elif concerned and (entered or not (followed and followed.competing)):
            self.tournament = TournamentView(self._shell, tournament)

    async def _fetch_outcome(self, code: str) -> None:
        self.tournament = None
        try:
            self._follow(await self._shell.connection.api.tournament(code))
        except PlayhallError:
            raise PlayhallError("the tournament ended while you were away") from None

    async def _stop_waiting(self) -> None:
        await self._shell.client.unseek()
        self._queue = None
