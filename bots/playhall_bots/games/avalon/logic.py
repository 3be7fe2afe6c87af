"""The `logic` baseline: LogicBot, from Serrino et al., "Finding Friend and Foe" (2019)."""

from itertools import combinations

from playhall_bots.kit.bot import Bot
from playhall_games.avalon.deduction import fails_by_others
from playhall_games.avalon.models import (
    EVIL_ROLES,
    EVIL_SEATS,
    MAX_REJECTIONS,
    AvalonMove,
    AvalonTurn,
    Propose,
    Quest,
    Vote,
    can_see,
)


class LogicBot(Bot):
    games = ("avalon",)

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        table = turn.table
        good = turn.private.role not in EVIL_ROLES
        if table.phase == "quest":
            return Quest(success=good)
        if table.phase == "vote":
            if table.rejections == MAX_REJECTIONS - 1:
                return Vote(approve=True)
            evil = turn.rng.choice(possible_evil(turn))
            return Vote(approve=evil.isdisjoint([table.leader, *table.team]) == good)
        if table.phase == "propose" and good:
            evil = turn.rng.choice(possible_evil(turn))
            trusted = [seat for seat in range(turn.seats) if seat not in evil]
            team = turn.rng.sample(trusted, table.team_sizes[len(table.quests)])
            return Propose(team=tuple(team))
        return turn.rng.choice(turn.moves)


def possible_evil(turn: AvalonTurn) -> list[frozenset[int]]:
    """Return the sets of evil seats that agree with this seat's knowledge and the fail counts.

    Each stands for equally many role assignments, since what a role is shown fixes only how many
    of the seen seats are evil. A uniform draw of a set is therefore a uniform draw of an
    assignment, from at most 210 candidates.
    """
    private = turn.private
    others = turn.rules.cast(turn.seats)
    others.remove(private.role)
    evil_seen = sum(role in EVIL_ROLES and can_see(private.role, role) for role in others)
    sides = {seen.seat: seen.evil for seen in private.inspected}
    sides[turn.seat] = private.role in EVIL_ROLES
    known = frozenset(seat for seat, evil in sides.items() if evil)
    unknown = [seat for seat in range(turn.seats) if seat not in sides]

    candidates = map(known.union, combinations(unknown, EVIL_SEATS[turn.seats] - len(known)))
    possible = [evil for evil in candidates if len(evil.intersection(private.sees)) == evil_seen]
    for team, fails in fails_by_others(turn):
        possible = [evil for evil in possible if len(evil.intersection(team)) >= fails]
    return possible
