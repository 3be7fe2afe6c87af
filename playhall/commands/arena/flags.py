"""What `playhall arena` was asked for, checked before any game so that no long run is wasted."""

import os
import re
import secrets
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

from playhall.commands.game_options import rules_from
from playhall.extras import needs_train_extra
from playhall_bots.arena.match import Match
from playhall_bots.arena.round_robin import RoundRobin, Schedule, field_of
from playhall_bots.arena.saving.journal import Settings
from playhall_bots.llm.naming import MODEL_PREFIX
from playhall_engine.installed import find_game
from playhall_protocol.errors import PlayhallError, quoted

USUAL_GAMES = 1000
USUAL_CLOCK = 5.0
CLOCK_FOR_MODELS = 300.0


@dataclass(frozen=True)
class Flags:
    game: str
    bots: list[str]
    games: int | None
    seed: int | None
    rules: str
    role: list[str] | None
    jobs: int | None
    concurrency: int | None
    as_json: bool
    round_robin: bool
    seats: int | None
    plot: Path | None
    records: Path | None
    transcripts: Path | None
    resume: bool
    overwrite: bool
    isolate: bool
    clock: float | None
    logs: Path | None
    rerun: int | None

    def check(self) -> None:
        clashes = {
            "--seats goes with --round-robin; otherwise name one bot for each seat": (
                self.seats is not None and not self.round_robin
            ),
            "--clock and --logs go with --isolate": (self.clock or self.logs) and not self.isolate,
            "--concurrency does not go with --isolate, where --jobs games are played at once": (
                self.concurrency and self.isolate
            ),
            "--role does not go with --round-robin, where each bot plays whole sides": (
                self.role and self.round_robin
            ),
            "--rerun goes with none of --isolate, --records and --transcripts": (
                self.rerun and (self.isolate or self.records or self.transcripts)
            ),
            "--resume needs --records FILE, which holds the run": self.resume and not self.records,
            "give --resume or --overwrite, not both": self.resume and self.overwrite,
        }
        for complaint, applies in clashes.items():
            if applies:
                raise PlayhallError(complaint)
        self._check_outputs()

    @property
    def contest_clock(self) -> float | None:
        """The seconds for a move, or None unless the entrants are isolated."""
        has_model = any(bot.startswith(MODEL_PREFIX) for bot in self.bots)
        usual = CLOCK_FOR_MODELS if has_model else USUAL_CLOCK
        return self.clock or usual if self.isolate else None

    def schedule(self, earlier: Settings | None, *, transcribed: bool) -> Schedule:
        """Return the games to play. A run that is resumed keeps its own seed and length."""
        seats = self.seats
        if seats is None:
            seats = find_game(self.game).min_seats if self.round_robin else len(self.bots)
        # An entrant that knew the seed could work out every deal.
        usual_seed = earlier.seed if earlier else secrets.randbits(53) if self.isolate else 0
        match = Match(
            self.game,
            rules_from(self.rules, self.game, seats),
            tuple(self.bots),
            games=self.games or (earlier.games if earlier else USUAL_GAMES),
            seed=usual_seed if self.seed is None else self.seed,
            recorded=bool(self.records),
            fresh_deals="" if self.isolate else None,
            transcribed=transcribed,
            fixed_roles=self._fixed_roles(),
        )
        if match.fixed_roles:
            match.seating(0)  # which raises if they are not in play
        return RoundRobin(match, seats) if self.round_robin else match

    def rerun_command(self, schedule: Schedule) -> list[str] | None:
        """Return the words that `--rerun N` is added to, or None for a contest."""
        field = field_of(schedule)
        words = ["playhall", "arena", self.game, *self.bots]
        if self.rules != "{}":
            words += ["--rules", self.rules]
        for role in self.role or ():
            words += ["--role", role]
        if self.round_robin:
            words += ["--round-robin", "--seats", str(schedule.seats)]
        words += ["--games", str(field.games), "--seed", str(field.seed)]
        return None if self.isolate else words

    def _fixed_roles(self) -> dict[int, str]:
        """Return the roles and sides that `--role` asks for, by the bots' indices."""
        roles: dict[int, str] = {}
        for text in self.role or ():
            place, role = text.split("=", 1) if "=" in text else ("1", text)
            if not re.fullmatch("[1-9][0-9]?", place) or int(place) > len(self.bots):
                places = f"N is a bot's place in the command, from 1 to {len(self.bots)}"
                raise PlayhallError(f"--role takes ROLE or N=ROLE, not {quoted(text)}; {places}")
            if int(place) - 1 in roles:
                raise PlayhallError(
                    f"--role is given twice for bot {place}; write 2=ROLE for bot 2"
                )
            roles[int(place) - 1] = role
        return dict(sorted(roles.items()))

    def _check_outputs(self) -> None:
        if self.plot and not find_spec("matplotlib"):
            raise PlayhallError(needs_train_extra("--plot", "matplotlib"))
        if self.plot and self.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise PlayhallError(f"--plot takes a .png, .svg or .pdf file, not {self.plot}")
        named = {"--plot": self.plot, "--records": self.records, "--transcripts": self.transcripts}
        paths = {flag: path for flag, path in named.items() if path}
        for one, other in combinations(paths, 2):
            if paths[one].resolve() == paths[other].resolve():
                raise PlayhallError(f"{one} and {other} need different files")
        for path in paths.values():
            if not path.parent.is_dir():
                raise PlayhallError(f"cannot write {path}: there is no folder {path.parent}")
            if path.is_dir():
                raise PlayhallError(f"cannot write {path}: it is a folder")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise PlayhallError(f"cannot write {path}: permission denied")
