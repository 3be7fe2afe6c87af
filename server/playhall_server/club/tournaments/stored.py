"""Reading tournaments from the database, without parsing an unchanged one again."""

import logging
from dataclasses import dataclass, field

from pydantic import ValidationError

from playhall_server.club.tournaments.state import Tournament
from playhall_server.hall import Hall
from playhall_server.storage.writes import SavedTournament

log = logging.getLogger(__name__)

KEPT_TOURNAMENTS = 8
FRESH_SECONDS = 1.0  # so long may a change on another node take to show


@dataclass
class _Parsed:
    row: SavedTournament
    tournament: Tournament
    names: dict[str, str] = field(default_factory=dict)
    fresh_until: float = 0.0


class StoredTournaments:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._parsed: dict[str, _Parsed] = {}  # by code, the oldest first

    async def read(
        self, code: str, *, to_show: bool = False
    ) -> tuple[Tournament, dict[str, str]] | None:
        """Return a tournament with its players' names, or None if it is missing or damaged.

        A finished one that is only wanted `to_show` may have been read a moment ago.
        """
        store, now = self._hall.store, self._hall.clock()
        parsed = self._parsed.get(code)
        if parsed is None or not to_show or now >= parsed.fresh_until:
            row = await store.tournament(code)
            if row is None or (parsed := self._parse(row)) is None:
                return None
            parsed.names = await store.names([row.director, *parsed.tournament.entrants])
            if parsed.tournament.status == "finished":
                parsed.fresh_until = now + FRESH_SECONDS
        return parsed.tournament, parsed.names

    def forget(self) -> None:
        """Drop what was read, since a name or a finished tournament has changed."""
        self._parsed.clear()

    def _parse(self, row: SavedTournament) -> _Parsed | None:
        if (known := self._parsed.get(row.code)) and known.row == row:
            return known
        try:
            tournament = Tournament.model_validate_json(row.body).replace(title=row.title)
        except ValidationError:
            log.error("tournament damaged in the database", extra={"tournament": row.code})
            return None
        parsed = self._parsed[row.code] = _Parsed(row, tournament.upgraded())
        if len(self._parsed) > KEPT_TOURNAMENTS:
            del self._parsed[next(iter(self._parsed))]
        return parsed
