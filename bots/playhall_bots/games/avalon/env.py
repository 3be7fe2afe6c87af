"""The PettingZoo environment for Avalon."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from playhall_bots.common.env import GameEnv, multi_hot
from playhall_games.avalon.models import (
    MAX_REJECTIONS,
    TEAM_SIZES,
    Assassinate,
    AvalonMove,
    AvalonTurn,
    Inspect,
    Inspected,
    Phase,
    Propose,
    Proposed,
    Quest,
    Quested,
    Role,
    Vote,
    Voted,
)

QUESTS = 5
INSPECTIONS = 3


class AvalonEnv(GameEnv):
    """Avalon for 5 to 10 seats, as a PettingZoo AEC environment. `rules` are its options.

    Votes and quest cards are asked for seat by seat, and stay hidden until all are in. Seats keep
    their own numbers. With n of them:

    Actions, in order  Move
    4                  Approve, reject, succeed, fail
    n, twice           Inspect that seat; name it as Merlin
    The rest           Propose a team: smaller ones first, then in lexicographic order

    Length          Observation, in order
    n               The observer's seat
    8               Its role: merlin, percival, assassin, morgana, mordred, oberon, servant, minion
    n, three times  The seats that it sees; that the Lady showed it as good; as evil
    6               The phase: propose, vote, quest, inspect, assassinate, over
    n, three times  The leader; the team; the Lady's holder
    1               Rejections in a row
    5 × 4           Each quest: succeeded, failed, number of fails, whether the observer played one
    5 × 5 × 4 × n   Each proposal for each quest: leader, team, approvals, rejections
    3 × 2 × n       Each inspection: holder, target
    """

    game = "avalon"
    highest = MAX_REJECTIONS

    def __init__(
        self,
        seats: int = 5,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(seats, rules, render_mode)

    def _next_seat(self, waiting: Sequence[int]) -> int:
        return waiting[0]  # nothing is shown until all have moved, so being first is no gain

    def _all_moves(self) -> Sequence[AvalonMove]:
        seats, sizes = range(self.seats), sorted(set(TEAM_SIZES[self.seats]))
        return (
            *(Vote(approve=approve) for approve in (True, False)),
            *(Quest(success=success) for success in (True, False)),
            *(Inspect(target=seat) for seat in seats),
            *(Assassinate(target=seat) for seat in seats),
            *(Propose(team=team) for size in sizes for team in combinations(seats, size)),
        )

    def _encode(self, turn: AvalonTurn) -> Iterable[ArrayLike]:
        table, own, seats = turn.table, turn.private, range(turn.seats)
        return [
            multi_hot([turn.seat], seats),
            multi_hot([own.role], get_args(Role)),
            multi_hot(own.sees, seats),
            multi_hot((seen.seat for seen in own.inspected if not seen.evil), seats),
            multi_hot((seen.seat for seen in own.inspected if seen.evil), seats),
            multi_hot([table.phase], get_args(Phase)),
            multi_hot([table.leader], seats),
            multi_hot(table.team, seats),
            multi_hot([table.lady], seats),
            table.rejections,
            _quests(turn),
            _proposals(turn),
            _inspections(turn),
        ]


def _quests(turn: AvalonTurn) -> ArrayLike:
    """Return for each quest: succeeded, failed, its fails, and whether this seat failed it."""
    rows = np.zeros((QUESTS, 4))
    own_cards = iter(turn.private.quest_cards)
    for index, quest in enumerate(turn.table.quests):
        own_fail = turn.seat in quest.team and not next(own_cards)
        rows[index] = quest.success, not quest.success, quest.fails, own_fail
    return rows


def _proposals(turn: AvalonTurn) -> ArrayLike:
    """Return [quest, attempt, part, seat]. The parts are leader, team, approvals, rejections."""
    rows = np.zeros((QUESTS, MAX_REJECTIONS, 4, turn.seats))
    quest = attempt = 0
    for event in turn.history:
        if isinstance(event, Proposed):
            rows[quest, attempt, 0, event.seat] = 1
            rows[quest, attempt, 1, event.team] = 1
        elif isinstance(event, Voted):
            rows[quest, attempt, 2:] = event.approvals, np.logical_not(event.approvals)
            attempt += 1
        elif isinstance(event, Quested):
            quest, attempt = quest + 1, 0
    return rows


def _inspections(turn: AvalonTurn) -> ArrayLike:
    """Return [inspection, part, seat]. The parts are the Lady's holder and her target."""
    rows = np.zeros((INSPECTIONS, 2, turn.seats))
    inspections = (event for event in turn.history if isinstance(event, Inspected))
    for index, event in enumerate(inspections):
        rows[index, 0, event.seat] = rows[index, 1, event.target] = 1
    return rows
