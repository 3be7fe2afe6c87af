"""Runs tournaments: reads results, pairs rounds and opens tables.

Each step works from what is stored, and is stored with the rooms that it opens. So it can be taken
again after any crash, and a result counts once. Any await may let a request change the tournament,
so each step reads it again afterwards.
"""

import asyncio
import json
import logging
import random

from playhall_protocol.base import MAX_SEATS
from playhall_protocol.records import Record
from playhall_server.club import seating
from playhall_server.club.tournaments import on_call, pairing, scoring, views
from playhall_server.club.tournaments.registry import TournamentRegistry
from playhall_server.club.tournaments.state import (
    OUTAGE_SECONDS,
    PAUSE_SECONDS,
    Entrant,
    Round,
    Score,
    Table,
    Tournament,
)
from playhall_server.hall import Hall
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.room import Room
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)


class TournamentRunner:
    def __init__(self, hall: Hall, tournaments: TournamentRegistry) -> None:
        self._hall = hall
        self._tournaments = tournaments
        self._live = tournaments.live
        self._busy: set[str] = set()

    async def tick(self) -> None:
        oldest = self._hall.clock.date() - self._hall.limits.unstarted_tournament_seconds
        for code in list(self._live):
            tournament = self._live.get(code)
            if tournament is None:
                continue
            if tournament.status == "playing":
                await self.advance(code)
            elif tournament.created_at <= oldest:
                self._tournaments.cancel(tournament)
        self._tournaments.send_delayed_updates()

    async def seed_entrants(self, tournament: Tournament) -> Tournament:
        """Seed the entrants by rating, with ties drawn at random, and pair the first round."""
        entrants = random.sample(list(tournament.entrants.values()), len(tournament.entrants))
        rated_as = {one.player: f"bot:{one.kind}" if one.kind else one.player for one in entrants}
        ratings = await self._hall.store.ratings(tournament.setup.game, list(rated_as.values()))
        entrants.sort(key=lambda one: ratings[rated_as[one.player]], reverse=True)
        by_seed = {one.player: one for one in entrants}
        seeded = tournament.replace(status="playing", entrants=by_seed)
        if tournament.format == "round_robin":
            players, seats = list(seeded.entrants), tournament.setup.seats
            schedule = await asyncio.to_thread(pairing.round_robin, players, seats)
            seeded = seeded.replace(schedule=schedule)
        return seeded.replace(rounds=[await asyncio.to_thread(pairing.next_round, seeded)])

    async def advance(self, code: str) -> None:
        if code in self._busy or code in self._tournaments.awaiting_game:
            return
        self._busy.add(code)
        try:
            for step in (self._read_results, self._follow_bots, self._end_round, self._open_tables):
                if tournament := self._live.get(code):
                    await step(tournament)
        except StoreError:
            pass  # the journal reports an outage, and the next tick tries again
        except Exception:  # one tournament's fault must not stop the others
            log.exception("tournament cancelled by a fault", extra={"tournament": code})
            if tournament := self._live.get(code):
                self._tournaments.cancel(tournament)
        finally:
            self._busy.discard(code)

    async def _follow_bots(self, tournament: Tournament) -> None:
        if any(one.on_call for one in tournament.entrants.values()):
            rooms = self._tournaments.rooms_of(tournament.code)
            if (latest := on_call.follow(self._hall, tournament, rooms)) is not tournament:
                self._tournaments.save(latest)

    # Results

    async def _read_results(self, tournament: Tournament) -> None:
        ended = [
            (index, table, await self._hall.store.record(table.game_id or ""))
            for index, table in enumerate(tournament.tables)
            if table.room and await self._has_ended(table.room, table.game_id or "")
        ]
        latest = self._live.get(tournament.code)
        if not ended or latest is None or latest.rounds != tournament.rounds:
            return
        for index, table, stored in ended:
            if stored is None:  # its room was lost, or its game could not be dealt
                score = Score(game_id=None, points=dict.fromkeys(table.players, 0))
            else:
                record = Record.model_validate({**json.loads(stored), "talk": None})
                score = scoring.score(record, table.players)
                latest = self._with_no_shows(latest, score.forfeits)
            next_at = self._hall.clock() + _pause(latest, table.players)
            table = table.replace(scores=[*table.scores, score], room=None, game_id=None)
            table = scoring.finished_if_decided(latest, table.replace(next_at=next_at))
            latest = latest.with_table(index, table)
        self._tournaments.save(latest)

    async def _has_ended(self, code: str, game_id: str) -> bool:
        """Return whether a game has ended. If so, its record is stored by now, or never will be."""
        directory, store = self._hall.directory, self._hall.store
        if _is_playing(directory.rooms.get(code), game_id):
            return False
        await self._hall.journal.flushed()  # which may fail, and take the last move back
        if room := directory.rooms.get(code):
            return not _is_playing(room, game_id)
        if code in directory.awaiting_game:
            return False
        # After a failover, another node may have the room.
        elsewhere = code not in directory.unopenable and await store.has_room(code)
        return not elsewhere or await store.record(game_id) is not None

    def _with_no_shows(self, tournament: Tournament, forfeiters: list[str]) -> Tournament:
        for entrant in map(tournament.entrants.get, forfeiters):
            if entrant and self._is_offline(entrant):
                tournament = tournament.with_entrant(entrant.replace(missing=True))
        return tournament

    def _is_offline(self, entrant: Entrant) -> bool:
        if entrant.on_call:
            return on_call.offer_for(self._hall, entrant) is None
        return entrant.login is not None and entrant.login not in self._hall.presence.peers

    # Rounds

    async def _end_round(self, tournament: Tournament) -> None:
        if not all(table.done for table in tournament.tables):
            return
        now, outage = self._hall.clock(), self._is_outage(tournament)
        pause = OUTAGE_SECONDS if outage else _pause(tournament, tournament.contenders())
        resumed = tournament.replace(next_round_at=None, outage=False)
        if pairing.is_over(tournament):
            self._tournaments.save(resumed.replace(status="finished"))
            log.info("tournament finished", extra={"tournament": tournament.code})
        elif outage != tournament.outage or (pause and tournament.next_round_at is None):
            self._tournaments.save(tournament.replace(next_round_at=now + pause, outage=outage))
        elif now >= (tournament.next_round_at or 0):
            paired = await asyncio.to_thread(pairing.next_round, tournament)
            if self._live.get(tournament.code) is tournament:
                self._tournaments.save(_with_round(resumed, paired))

    def _is_outage(self, tournament: Tournament) -> bool:
        """Return whether most of the people are offline. Bots count only if they play alone."""
        entrants = [tournament.entrants[player] for player in tournament.contenders()]
        people = [one for one in entrants if not one.bot]
        if not people:
            return not any(one.available for one in entrants)
        return 2 * sum(one.login not in self._hall.presence.peers for one in people) > len(people)

    # Tables

    async def _open_tables(self, tournament: Tournament) -> None:
        hall = self._hall
        due = [
            index
            for index, table in enumerate(tournament.tables)
            if not (table.done or table.room) and hall.clock() >= table.next_at
        ]
        codes = [await hall.directory.free_code() for _ in due]
        latest = self._live.get(tournament.code)
        if not due or latest is None or latest.rounds != tournament.rounds:
            return
        absent: list[str] = []
        for index, code in zip(due, codes, strict=True):
            table = latest.tables[index]
            present = [
                one for one in map(latest.entrants.__getitem__, table.players) if one.available
            ]
            if len(present) < 2:
                table = scoring.with_walkover(latest, table, [one.player for one in present])
                latest = latest.with_table(index, table)
            elif not hall.directory.holds(code):
                latest = latest.with_table(index, self._start_game(latest, table, present, code))
                logins = (one.login for one in present if one.login)
                absent += [login for login in logins if login not in hall.presence.peers]
        self._tournaments.save(latest)
        if absent:  # from this node, so another may have them
            await hall.journal.flushed()
            seated = [login for login in absent if login in hall.directory.room_of]
            await hall.call_other_nodes("recall", [seated])

    def _start_game(
        self, tournament: Tournament, table: Table, present: list[Entrant], code: str
    ) -> Table:
        """Start a table's next game. Seats rotate for each game, and so does the first move."""
        names = views.entrant_names(tournament, self._tournaments.names[tournament.code])
        turn = len(table.scores) % len(present)
        seated = present[turn:] + present[:turn]
        members = [_as_member(self._hall, one, names[one.player]) for one in seated]
        setup = seating.shrink_to_fit(tournament.setup, _sizes_for(present))
        moderation = tournament.moderation(table.players)
        room = seating.open_table(self._hall, code, setup, members, moderation=moderation)
        return table.replace(room=code, game_id=room.match.game_id if room.match else None)


def _sizes_for(entrants: list[Entrant]) -> list[int]:
    """Return the sizes of table that hold these entrants and that all of them play."""
    return [
        size
        for size in range(len(entrants), MAX_SEATS + 1)
        if all(one.table_sizes is None or size in one.table_sizes for one in entrants)
    ]


def _with_round(tournament: Tournament, paired: Round) -> Tournament:
    """Add a round after the first. From then on, a late entry makes a Swiss no longer."""
    if tournament.format == "swiss":
        tournament = tournament.replace(swiss_rounds=pairing.rounds_of(tournament))
    return tournament.replace(rounds=[*tournament.rounds, paired])


def _is_playing(room: Room | None, game_id: str) -> bool:
    return bool(room and room.match and room.running and room.match.game_id == game_id)


def _as_member(hall: Hall, entrant: Entrant, name: str) -> Member:
    if entrant.on_call:
        return on_call.member_for(hall, entrant, name)
    if entrant.kind:
        return seating.built_in_bot(entrant.player, entrant.kind, name)
    return Member(player=entrant.player, name=name, bot=entrant.bot, login=entrant.login, seat=None)


def _pause(tournament: Tournament, players: list[str]) -> float:
    return 0 if all(tournament.entrants[player].bot for player in players) else PAUSE_SECONDS
