"""Asking workers to analyse finished games. The server only passes the work on and stores it."""

import json
from dataclasses import dataclass

from playhall_engine.installed import installed_games
from playhall_protocol.finished_games import Analysis, AnalysisStatus
from playhall_protocol.records import Record
from playhall_protocol.to_client import Analyse
from playhall_server.connections.peer import Peer
from playhall_server.rooms.services import Services

ANSWER_SECONDS = 30  # then it is asked for again
MAX_PENDING = 32


@dataclass(frozen=True)
class _Job:
    worker: Peer
    expires: float


class AnalysisJobs:
    """A game is analysed when someone first asks, so games between bots cost nothing."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._jobs: dict[str, _Job] = {}

    async def status(self, game_id: str) -> AnalysisStatus | None:
        """Return or request a game's analysis. Return None if there is no such finished game."""
        if stored := await self._services.store.analysis(game_id):
            self._jobs.pop(game_id, None)
            return AnalysisStatus(status="ready", analysis=Analysis.model_validate_json(stored))
        record = await self._services.store.record(game_id)
        if record is None:
            return None
        now = self._services.clock()
        self._jobs = {
            key: job
            for key, job in self._jobs.items()
            if job.expires > now and job.worker in self._services.workers.on_call
        }
        if game_id in self._jobs or len(self._jobs) >= MAX_PENDING:
            return AnalysisStatus(status="pending")
        return self._ask(game_id, Record.model_validate(json.loads(record)), now)

    def _ask(self, game_id: str, record: Record, now: float) -> AnalysisStatus:
        workers = self._services.workers
        able = [offer.kind for offer in workers.offers() if record.game in offer.analyses]
        if not able:
            game = installed_games().get(record.game)
            title = game.title if game else record.game
            reason = f"No bot that can analyse this game ({title}) is running on this server."
            return AnalysisStatus(status="unavailable", reason=reason)
        worker = workers.pick_worker(able[-1])
        self._jobs[game_id] = _Job(worker, now + ANSWER_SECONDS)
        self._services.journal.send(worker, Analyse(game_id=game_id, kind=able[-1], record=record))
        return AnalysisStatus(status="pending")
