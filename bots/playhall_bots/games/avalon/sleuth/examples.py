"""Turning recorded games into the examples that the model is fitted to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playhall_bots.games.avalon.sleuth.dossier import Ballot, Dossier, Proposal, steps_of
from playhall_bots.games.avalon.sleuth.features import RoundFeatures, quest_features
from playhall_bots.games.avalon.sleuth.roles import ROLES, Views, evil_teams, view_keys
from playhall_engine.record_files import BadRecord, read_records
from playhall_engine.replay import replay
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.models import EVIL_ROLES, AvalonEvent, AvalonRules, Role
from playhall_protocol.errors import PlayhallError

Columns = tuple[NDArray[Any], ...]  # each has a row for every example
# By network and by number of choices, since the examples of a batch must have one shape.
Examples = dict[tuple[str, int], Columns]


@dataclass(frozen=True)
class Game:
    rules: AvalonRules
    roles: tuple[Role, ...]
    history: list[AvalonEvent]

    @property
    def evil(self) -> tuple[int, ...]:
        return tuple(seat for seat, role in enumerate(self.roles) if role in EVIL_ROLES)


def read_games(path: Path) -> Iterator[Game]:
    """The Avalon games in a file of records. Other games are passed over."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise PlayhallError(f"cannot read {path}: {error.strerror}") from None
    for entry in read_records(content):
        try:
            if entry.fault is not None:
                raise entry.fault
            if entry.record is not None and entry.record.game == "avalon":
                engine = replay(entry.record)
                assert isinstance(engine, Avalon)
                yield Game(engine.rules, engine.roles, engine.events)
        except BadRecord as fault:
            raise PlayhallError(f"{path}, line {entry.line}: {fault.message}") from None


def examples_from(games: Iterable[Game]) -> Examples:
    blocks: dict[tuple[str, int], list[Columns]] = defaultdict(list)
    for game in games:
        for group, columns in _moves(game):
            # Half precision is ample, and halves the memory.
            blocks[group].append(
                tuple(one.astype(np.float16) if one.dtype.kind == "f" else one for one in columns)
            )
    return {
        group: tuple(np.concatenate(column) for column in zip(*rows, strict=True))
        for group, rows in sorted(blocks.items())
    }


def _moves(game: Game) -> Iterator[tuple[tuple[str, int], Columns]]:
    """Each public move's features under the true roles, with what was done as the last column."""
    seats = len(game.roles)
    deal = np.array([[ROLES.index(role)] for role in game.roles])
    views = Views.from_keys(seats, view_keys(deal)[:, 0])
    truth = [evil_teams(seats).index(game.evil)]
    dossier = Dossier(tuple(sorted(game.roles)))
    for step in steps_of(game.history):
        before, dossier = dossier, dossier.after(step)
        if isinstance(step, Proposal):
            features, leader = RoundFeatures(before, step.leader), views[views.span(step.leader)]
            teams, picked = features.teams(), np.array([dossier.team_index])
            columns = (features.leader(leader), teams[None], features.make_ups(leader), picked)
            yield ("propose", len(teams)), columns
        elif isinstance(step, Ballot):
            approvals = dossier.rounds[-1].approvals
            yield ("vote", 2), (features.voters(views, before.team_index, approvals), approvals)
        else:
            quest, aboard = quest_features(before)
            yield ("quest", 0), (quest[truth], aboard[truth], np.array([step.fails]))
