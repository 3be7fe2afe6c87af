"""Background maintenance: erasing players and pruning old data, both in small commits."""

import asyncio
import logging
import time

from playhall_server.club.club import Club, repeat
from playhall_server.rooms.mentions import NameReplacer
from playhall_server.rooms.upkeep.abandonment import stop_abandoned_games
from playhall_server.storage import writes as w
from playhall_server.storage.erasure import FORMER_PLAYER

log = logging.getLogger(__name__)

INTERVAL_SECONDS = 5
PRUNE_SECONDS = 3600
DAY_SECONDS = 86_400
# An erasure is repeated for this long, to catch rooms that were moving between nodes.
ERASURE_SECONDS = 60
ERASE_WAIT_SECONDS = 5  # that a request waits, before the rest is left to the background
SCRUB_RETRY_SECONDS = 0.25
PLAYERS_AT_ONCE = 200


async def erase(club: Club, player: str, spared: str = "") -> bool:
    """Erase a player, closing every connection but `spared`. Return whether that is complete."""
    club.being_erased.add(player)
    try:
        return await _erase(club, player, spared)
    finally:
        club.being_erased.discard(player)


async def _erase(club: Club, player: str, spared: str) -> bool:
    await _erase_from_announcement(club, player)
    await club.hall.journal.store(w.Erasure(player, int(club.hall.clock.date() * 1000)))
    await club.on_all_nodes(club.commands.erase, player, spared)
    deadline = time.monotonic() + ERASE_WAIT_SECONDS
    done = await _erase_from_games(club, player, ERASE_WAIT_SECONDS)
    while not await club.hall.store.scrub(idle=False):
        if time.monotonic() >= deadline:
            return False
        await asyncio.sleep(SCRUB_RETRY_SECONDS)
    return done


async def _erase_from_announcement(club: Club, player: str) -> None:
    names = await club.hall.store.names([player])
    text = NameReplacer(names.values(), (), FORMER_PLAYER).replace(club.announcement.text)
    if text != club.announcement.text:
        await club.hall.journal.store(w.Announced(text))
        await club.on_all_nodes(club.commands.announce, text)


async def _erase_from_games(club: Club, player: str, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        await club.hall.journal.store(w.EraseFromGames(player))
        if not await club.hall.store.history(player, None, 1):
            return True
    return False


class Maintenance:
    def __init__(self, club: Club, retention_days: int | None) -> None:
        self._club = club
        self._hall = club.hall
        self._retention_days = retention_days
        self._prune_at = 0.0

    async def run_timers(self) -> None:
        await repeat(self.run_once, INTERVAL_SECONDS)

    async def run_once(self) -> None:
        stop_abandoned_games(self._hall)
        await self._finish_erasures()
        await self._hall.store.scrub(idle=self._is_idle())
        if self._retention_days and self._club.hosted and self._hall.clock() >= self._prune_at:
            await self._prune(self._hall.clock.date() - self._retention_days * DAY_SECONDS)
            self._prune_at = self._hall.clock() + PRUNE_SECONDS

    def _is_idle(self) -> bool:
        """Return whether no game is on, and nobody but bots is connected."""
        players = (peer.player for peer in self._hall.presence.peers.values())
        rooms = self._hall.directory.rooms.values()
        return all(one and one.bot for one in players) and not any(room.running for room in rooms)

    async def _finish_erasures(self) -> None:
        for player, at_ms in await self._hall.store.erasures():
            if player in self._club.being_erased:
                continue  # or the connection that asked would be closed before its answer
            await self._club.commands.erase(player)
            done = not await self._hall.store.history(player, None, 1)
            done = done or await _erase_from_games(self._club, player, INTERVAL_SECONDS)
            if done and self._hall.clock.date() - at_ms / 1000 >= ERASURE_SECONDS:
                self._hall.journal.write(w.ErasureFinished(player))

    async def _prune(self, before: float) -> None:
        journal, store, before_ms = self._hall.journal, self._hall.store, int(before * 1000)
        while await store.has_anything_before(before_ms):
            await journal.store(w.PruneGames(before_ms))
        pruned = await self._prune_players(int(before // DAY_SECONDS))
        log.info("pruned", extra={"days": self._retention_days, "players": pruned})

    async def _prune_players(self, before_day: int) -> int:
        """Delete and count idle players. Idleness runs from the first pass after a `hello`."""
        club, journal, store = self._club, self._hall.journal, self._hall.store
        today, pruned = int(self._hall.clock.date() // DAY_SECONDS), 0
        while players := await store.players_not_yet_idle(PLAYERS_AT_ONCE):
            await journal.store(*(w.IdleSince(player, today) for player in players))
        active = {row[0] for row in await club.on_all_nodes(club.commands.who)}
        active.update(*club.tournaments.names.values())
        while idle := await store.idle_players(before_day, PLAYERS_AT_ONCE):
            for player, needed in idle:
                keep = needed or player in active
                journal.write(w.IdleSince(player, today) if keep else w.PlayerPruned(player))
                pruned += not keep
            await journal.store()
        return pruned
