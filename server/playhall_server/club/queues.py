"""Matchmaking queues, one for each game and table size, which seat players of close ratings."""

import random
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from playhall_engine.installed import find_game, installed_games
from playhall_protocol.club import Queue, QueueSize
from playhall_protocol.offers import BotOffer
from playhall_server.club import seating
from playhall_server.hall import Hall
from playhall_server.rooms.log.entries import RoomSetup
from playhall_server.storage.writes import Seek, SeekEnded

FILL_SECONDS = 10  # of waiting, before bots are offered
GRACE_SECONDS = 60  # for one who is disconnected to come back
CLOSE_RATING_SPREAD = 100  # a table within this spread starts at once
ANY_RATING_SECONDS = 5  # after which any opponent will do
QUICK_CLOCK_SECONDS = 15  # between strangers, in a game of many moves that need no thought

QueueKey = tuple[str, int]  # a game and its seats


def queue_setup(game_name: str, seats: int) -> RoomSetup:
    """Return the setup of the first preset that suits these seats, or raise `Refused`."""
    game = find_game(game_name)
    suited = (one.rules for one in game.offer.presets if one.min_seats <= seats <= one.max_seats)
    return seating.checked_setup(
        game_name, seats, next(suited, None), clock=game.clock, public=False, bot_chat=False
    )


class Queues:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.seeks: dict[str, Seek] = {}  # by login, the longest waiting first
        self._offline_since: dict[str, float] = {}
        self._last_size_sent: dict[str, int] = {}  # by login: the queue's size, as last sent
        self._offers: list[BotOffer] = []  # the bots on offer when those were sent

    def restore(self, seeks: Iterable[Seek]) -> None:
        now = self._hall.clock()  # the date may have been put back since they were stored
        playable = (seek for seek in seeks if seek.game in installed_games())
        self.seeks = {seek.login: seek._replace(since=min(seek.since, now)) for seek in playable}
        self._offline_since, self._last_size_sent = {}, {}

    def add(self, seek: Seek) -> None:
        self.drop(seek.login)
        self._hall.journal.write(seek)
        self._undo_on_failure()
        self.seeks[seek.login] = seek
        self.send_status(seek.login)

    def drop(self, login: str) -> None:
        if login in self.seeks:
            self._hall.journal.write(SeekEnded(login))
            self._undo_on_failure()
            del self.seeks[login]
            self._offline_since.pop(login, None)
            self._last_size_sent.pop(login, None)

    def _undo_on_failure(self) -> None:
        self._hall.journal.on_failure(self, partial(self.restore, list(self.seeks.values())))

    def waiting(self) -> dict[QueueKey, list[Seek]]:
        """Return each queue's players who could sit down now, counting each player once."""
        hall = self._hall
        queues: dict[QueueKey, dict[str, Seek]] = defaultdict(dict)
        for login, seek in self.seeks.items():
            peer = hall.presence.peers.get(login)
            if peer and not peer.closing and login not in hall.directory.room_of:
                queues[seek.game, seek.seats].setdefault(seek.player, seek)
        return {key: list(queue.values()) for key, queue in queues.items()}

    def sizes(self) -> list[QueueSize]:
        return [
            QueueSize(game=game, seats=seats, waiting=len(queue))
            for (game, seats), queue in self.waiting().items()
        ]

    def seconds_until_fill(self, seek: Seek) -> float | None:
        if seating.filler_kind(self._hall, queue_setup(seek.game, seek.seats)) is None:
            return None
        return max(0, seek.since + FILL_SECONDS - self._hall.clock())

    def send_status(self, login: str, waiting: int | None = None) -> None:
        seek, peer = self.seeks[login], self._hall.presence.peers.get(login)
        if waiting is None:
            waiting = len(self.waiting().get((seek.game, seek.seats), ()))
        if peer:
            seconds = self.seconds_until_fill(seek)
            fill_ms = None if seconds is None else round(seconds * 1000)
            message = Queue(game=seek.game, seats=seek.seats, waiting=waiting, fill_ms=fill_ms)
            self._hall.journal.send(peer, message)
            self._last_size_sent[login] = waiting

    async def tick(self) -> None:
        self._drop_stale_seeks()
        for key, queue in self.waiting().items():
            while self._best_table(queue) and not self._hall.is_full:
                code = await self._hall.directory.free_code()
                if table := self._best_table(self.waiting().get(key, [])):
                    self.seat(code, table)
                queue = self.waiting().get(key, [])
        if self.seeks and self._offers != (offers := self._hall.workers.offers()):
            self._offers, self._last_size_sent = offers, {}
        for queue in self.waiting().values():
            for seek in queue:
                if self._last_size_sent.get(seek.login) != len(queue):
                    self.send_status(seek.login, len(queue))

    def _drop_stale_seeks(self) -> None:
        hall, now = self._hall, self._hall.clock()
        gone = (login for login in self.seeks if login not in hall.presence.peers)
        self._offline_since = {login: self._offline_since.get(login, now) for login in gone}
        for login in list(self.seeks):
            lapsed = now - self._offline_since.get(login, now) >= GRACE_SECONDS
            if lapsed or login in hall.directory.room_of:
                self.drop(login)

    def _best_table(self, queue: list[Seek]) -> list[Seek] | None:
        """Return the group closest in rating, if it is close enough or has waited long enough."""
        if not queue:
            return None
        seats, overdue = queue[0].seats, self._hall.clock() - ANY_RATING_SECONDS
        rated = sorted(queue, key=lambda seek: seek.rating)
        tables = (rated[start : start + seats] for start in range(len(rated) - seats + 1))
        ready = (
            table
            for table in tables
            if _spread(table) <= CLOSE_RATING_SPREAD or any(seek.since <= overdue for seek in table)
        )
        return min(ready, key=_spread, default=None)

    def seat(self, code: str, table: list[Seek], address: str | None = None) -> None:
        """Seat a group at random. Bots fill any other seats, and count against `address`."""
        members = []
        for seek in random.sample(table, len(table)):
            player = self._hall.presence.peers[seek.login].player
            assert player is not None
            members.append(seating.member_for(player, seek.login))
            self.drop(seek.login)
        setup = queue_setup(table[0].game, table[0].seats)
        if len(members) > 1:
            is_quick = not find_game(setup.game).paced
            clock = setup.clock or (QUICK_CLOCK_SECONDS if is_quick else seating.LONG_CLOCK_SECONDS)
            setup = setup.model_copy(update={"strangers": True, "clock": clock})
        seating.open_table(self._hall, code, setup, members, address)


def _spread(by_rating: list[Seek]) -> float:
    return by_rating[-1].rating - by_rating[0].rating
