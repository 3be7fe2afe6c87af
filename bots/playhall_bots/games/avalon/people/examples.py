"""Turning recorded games into the examples that the models are fitted to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playhall_bots.games.avalon.people.features import RoundFeatures
from playhall_bots.games.avalon.people.public_history import PublicHistory, steps_of
from playhall_bots.games.avalon.people.quest_features import (
    card_features,
    quest_features,
    seat_features,
)
from playhall_bots.games.avalon.people.roles import ROLES, Views, evil_teams, view_keys
from playhall_bots.games.avalon.people.values import value_features
from playhall_engine.records.files import BadRecord, read_records
from playhall_engine.records.replay import replay
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.models import (
    EVIL_ROLES,
    QUESTS_TO_WIN,
    AvalonEvent,
    AvalonRules,
    Inspected,
    Proposed,
    Quested,
    Role,
    Shot,
    Voted,
)
from playhall_protocol.errors import PlayhallError
from playhall_protocol.text_files import read_bytes

Columns = tuple[NDArray[Any], ...]  # each has a row for every example
# By network and by number of choices, since the examples of a batch must have one shape.
Examples = dict[tuple[str, int], Columns]
Example = tuple[str, int, Columns]  # the same, for the rows from one move


@dataclass(frozen=True)
class RecordedGame:
    rules: AvalonRules
    roles: tuple[Role, ...]
    history: list[AvalonEvent]
    cards: list[list[bool]]  # by seat, in order; true is a success

    @property
    def evil(self) -> tuple[int, ...]:
        return tuple(seat for seat, role in enumerate(self.roles) if role in EVIL_ROLES)


def read_games(path: Path) -> Iterator[RecordedGame]:
    """Yield the Avalon games in a file of records, and skip any other games."""
    for entry in read_records(read_bytes(path)):
        try:
            if entry.fault is not None:
                raise entry.fault
            if entry.record is not None and entry.record.game == "avalon":
                engine = replay(entry.record)
                assert isinstance(engine, Avalon)
                yield RecordedGame(engine.rules, engine.roles, engine.events, engine.quest_cards)
        except BadRecord as fault:
            raise PlayhallError(f"{path}, line {entry.line}: {fault.message}") from None


def examples_from(games: Iterable[RecordedGame], networks: Collection[str]) -> Examples:
    return batched(move for game in games for move in _moves(game) if move[0] in networks)


def batched(examples: Iterable[Example]) -> Examples:
    blocks: dict[tuple[str, int], list[Columns]] = defaultdict(list)
    for network, choices, parts in examples:
        if len(parts[0]):
            # Half precision is ample, and halves the memory.
            halved = (one.astype(np.float16) if one.dtype.kind == "f" else one for one in parts)
            blocks[network, choices].append(tuple(halved))
    return {
        group: tuple(np.concatenate(column) for column in zip(*rows, strict=True))
        for group, rows in sorted(blocks.items())
    }


def _moves(game: RecordedGame) -> Iterator[Example]:
    """Yield each move's features under the true roles, with the move made as the last column."""
    seats, cast = len(game.roles), tuple(sorted(game.roles))
    deal = np.array([[ROLES.index(role)] for role in game.roles])
    views = Views.from_keys(seats, view_keys(deal)[:, 0])  # by seat
    shown, truth = views.as_shown, [evil_teams(seats).index(game.evil)]
    successes = sum(isinstance(one, Quested) and one.success for one in game.history)
    won = np.array([successes == QUESTS_TO_WIN])
    cards = [iter(played) for played in game.cards]
    public, lady_holders = PublicHistory(cast), []
    for event in game.history:
        before = public
        for step in steps_of([event]):
            public = public.after(step)
        match event:
            case Proposed(seat=leader):
                features, picked = RoundFeatures(before, leader), np.array([public.team_index])
                for network, seen in (("propose", views), ("policy.propose", shown)):
                    own, teams = seen[leader : leader + 1], features.teams
                    parts = (features.leader(own), teams[None], features.compositions(own), picked)
                    yield network, len(teams), parts
                score, chances = (before.successes, before.failures), before.heuristic_chances
                inputs = value_features(cast, score, before.rejections, leader, chances)
                yield "outlook", 2, (inputs[truth], won)
            case Voted():
                team, approvals = before.team_index, public.rounds[-1].approvals
                yield "vote", 2, (features.voters(views, team, approvals), approvals)
                yield "policy.vote", 2, (features.voters(shown, team), approvals)
            case Quested():
                quest, on_team = quest_features(before, *before.rounds[-1])
                yield "quest", 0, (quest[truth], on_team[truth], np.array([event.fails]))
                traitors = np.array([seat for seat in game.evil if before.team[seat]], int)
                failed = np.array([not next(cards[seat]) for seat in traitors], bool)
                yield "policy.card", 2, (card_features(before, shown[traitors]), failed)
            case Inspected(seat=holder):
                lady_holders.append(holder)
                among = [seat for seat in range(seats) if seat not in lady_holders]
                yield from _pick("policy.lady", public, shown[holder : holder + 1], among, event)
            case Shot():
                shooter = game.roles.index(game.rules.shooter)
                own = shown[shooter : shooter + 1]
                among = [
                    seat for seat in range(seats) if seat != shooter and not own.marked[0, seat]
                ]
                yield from _pick("policy.shot", public, own, among, event)


def _pick(
    network: str, public: PublicHistory, view: Views, among: list[int], event: Inspected | Shot
) -> Iterator[Example]:
    if event.target in among:  # a shot at a known partner is a mistake, and is not learnt
        picked = np.array([among.index(event.target)])
        yield network, len(among), (seat_features(public, view)[None, among], picked)
