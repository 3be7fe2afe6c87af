"""The journal beside a run's records: what the run is, and each game's part in the report.

Records hold nothing of timings or counters, so that a seed always gives the same ones. The journal
is JSON Lines: the `Settings`, and then an `Entry` for each game, written before its other lines.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO

from pydantic import BaseModel, JsonValue, ValidationError

from playhall_bots.arena.language_models import Models
from playhall_bots.arena.round_robin import Schedule, field_of
from playhall_bots.arena.saving.game_lines import beside, replacing
from playhall_bots.arena.summary import GameSummary
from playhall_engine.installed import find_game
from playhall_protocol.errors import PlayhallError

_SECONDS_BETWEEN_SYNCS = 1.0


class Settings(BaseModel):
    """All that decides a run's games."""

    format: int = 1
    version: str  # of Playhall, or several if the run was resumed after an upgrade
    game: str
    revision: int
    bots: list[str]
    round_robin: bool
    seats: int
    rules: dict[str, JsonValue]
    roles: dict[int, str]  # by bot
    clock: float | None  # None unless the entrants are isolated
    seed: int
    games: int
    models: Models = {}
    transcripts: str | None = None  # the path, from the records' folder


def settings_of(schedule: Schedule, clock: float | None) -> Settings:
    field = field_of(schedule)
    return Settings(
        version=version("playhall"),
        game=field.game,
        revision=find_game(field.game).revision,
        bots=list(field.bots),
        round_robin=schedule is not field,
        seats=schedule.seats,
        rules=field.rules.model_dump(mode="json"),
        roles=dict(field.fixed_roles),
        clock=clock,
        seed=field.seed,
        games=field.games,
    )


class Entry(BaseModel):
    summary: GameSummary
    checksums: list[str]  # of its line in the records, and then in any transcripts


class Journal:
    def __init__(self, records: Path) -> None:
        self.path = beside(records, ".run")
        self._file: IO[bytes] | None = None
        self._synced_at = 0.0

    def settings(self) -> Settings | None:
        """Return what the journal's run is, or None if there is no journal."""
        try:
            with self.path.open("rb") as file:
                return Settings.model_validate_json(file.readline())
        except FileNotFoundError:
            return None
        except ValidationError:
            raise PlayhallError(f"{self.path} is damaged, or is not an arena's journal") from None

    def entries(self) -> Iterator[Entry]:
        with self.path.open("rb") as file:
            for line in file:
                with suppress(ValidationError):  # the settings, or a torn line
                    yield Entry.model_validate_json(line)

    def begin(self, settings: Settings, kept: Iterable[Entry] = ()) -> None:
        with replacing(self.path) as file:
            file.write(_line(settings))
            file.writelines(map(_line, kept))
        self._file = self.path.open("ab")

    def add(self, entry: Entry) -> None:
        assert self._file is not None
        self._file.write(_line(entry))
        self._file.flush()
        # So that, after a power cut too, a slow run has no record that its journal lacks.
        if time.monotonic() > self._synced_at + _SECONDS_BETWEEN_SYNCS:
            os.fsync(self._file.fileno())
            self._synced_at = time.monotonic()

    def close(self) -> None:
        if self._file:
            self._file.close()


def _line(model: Settings | Entry) -> bytes:
    return model.model_dump_json(exclude_defaults=isinstance(model, Entry)).encode() + b"\n"
