"""Avalon, with every role and the Lady of the Lake."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from playhall_engine.engine import Engine, Setup
from playhall_engine.stream import Stream
from playhall_games.avalon.deduction import draw_roles, fails_by_others
from playhall_games.avalon.models import (
    EVIL_ROLES,
    MAX_REJECTIONS,
    QUESTS_TO_WIN,
    TEAM_SIZES,
    Assassinate,
    AvalonDeal,
    AvalonMove,
    AvalonPrivate,
    AvalonRules,
    AvalonTable,
    AvalonTurn,
    Inspect,
    Inspected,
    Inspection,
    Phase,
    Propose,
    Proposed,
    Quest,
    Quested,
    QuestOutcome,
    Shot,
    Vote,
    Voted,
    can_see,
    fails_needed,
    is_approved,
)
from playhall_protocol.base import Result

APPROVE, REJECT = Vote(approve=True), Vote(approve=False)
SUCCEED, FAIL = Quest(success=True), Quest(success=False)


@cache
def _proposals(seats: int, size: int) -> tuple[Propose, ...]:
    return tuple(Propose(team=team) for team in combinations(range(seats), size))


def _shuffled(seats: int, rules: AvalonRules, stream: Stream) -> AvalonDeal:
    roles = rules.cast(seats)
    stream.shuffle(roles)
    return AvalonDeal(roles=tuple(roles), leader=stream.below(seats))


def _checked(seats: int, rules: AvalonRules, opening: AvalonDeal) -> AvalonDeal:
    if sorted(opening.roles) != rules.cast(seats):
        raise ValueError(f"under these rules the roles must be {', '.join(rules.cast(seats))}")
    if opening.leader >= seats:
        raise ValueError(f"the leader, {opening.leader}, is not a seat")
    return opening


class Avalon(Engine[AvalonRules]):
    def __init__(self, setup: Setup[AvalonRules]) -> None:
        super().__init__(setup)
        seats, rules, deal = self.seats, self.rules, setup.deal
        opening = _checked(seats, rules, deal) if deal else _shuffled(seats, rules, self.random)
        self.roles = opening.roles
        self.leader = opening.leader
        self.step: Phase = "propose"
        self.team: list[int] = []
        self.rejections = 0
        self.quests: list[QuestOutcome] = []
        self.pending: dict[int, Vote | Quest] = {}
        self.lady_holders = [(self.leader - 1) % seats] if rules.lady else []
        self.quest_cards: list[list[bool]] = [[] for _ in range(seats)]
        self.inspections: list[list[Inspection]] = [[] for _ in range(seats)]

    def to_move(self) -> list[int]:
        match self.step:
            case "propose":
                return [self.leader]
            case "vote":
                return [seat for seat in range(self.seats) if seat not in self.pending]
            case "quest":
                return [seat for seat in self.team if seat not in self.pending]
            case "inspect":
                return [self.lady_holders[-1]]
            case "assassinate":
                return [self.roles.index(self.rules.shooter)]
        return []

    def moves(self, seat: int) -> Sequence[AvalonMove]:
        if seat not in self.to_move():
            return ()
        match self.step:
            case "propose":
                return _proposals(self.seats, self._team_size())
            case "vote":
                return (APPROVE, REJECT)
            case "quest":
                return (SUCCEED, FAIL) if self._is_evil(seat) else (SUCCEED,)
            case "inspect":
                targets = [other for other in range(self.seats) if other not in self.lady_holders]
                return [Inspect(target=target) for target in targets]
        return self._shots(seat)

    def _shots(self, seat: int) -> list[Assassinate]:
        return [Assassinate(target=other) for other in range(self.seats) if other != seat]

    def mild_move(self, seat: int) -> AvalonMove | None:
        if self.step == "assassinate":  # blind, but never wasted on a known partner
            partners = self.private(seat).sees
            return next(shot for shot in self._shots(seat) if shot.target not in partners)
        mild: dict[Phase, AvalonMove] = {"vote": APPROVE, "quest": SUCCEED}
        return mild.get(self.step)

    def phase(self) -> Phase:
        return self.step

    def sides(self) -> Mapping[str, Sequence[int]]:
        evil = [seat for seat in range(self.seats) if self._is_evil(seat)]
        return {"good": [seat for seat in range(self.seats) if seat not in evil], "evil": evil}

    def roles_in_play(self) -> Sequence[str]:
        return sorted(set(self.rules.cast(self.seats)))

    def table(self) -> AvalonTable:
        return AvalonTable.model_validate(self.plain_table())

    def plain_table(self) -> dict[str, object]:
        table: dict[str, object] = {
            "phase": self.step,
            "leader": self.leader,
            "team": self.team.copy(),
            "rejections": self.rejections,
            "quests": [vars(quest) for quest in self.quests],
            # Who holds the shot is a secret.
            "waiting": [] if self.step == "assassinate" else self.to_move(),
            "team_sizes": list(TEAM_SIZES[self.seats]),
            "fails_needed": list(fails_needed(self.seats)),
            "lady": self.lady_holders[-1] if self.lady_holders else None,
        }
        if self.result:
            table["roles"] = list(self.roles)
        return table

    def private(self, seat: int) -> AvalonPrivate:
        role = self.roles[seat]
        others = (other for other in range(self.seats) if other != seat)
        return AvalonPrivate(
            role=role,
            sees=[other for other in others if can_see(role, self.roles[other])],
            inspected=self.inspections[seat],
            quest_cards=self.quest_cards[seat],
            pending=self.pending.get(seat),
        )

    def apply(self, seat: int, move: AvalonMove) -> None:
        match move:
            case Propose():
                self.team = list(move.team)
                self.step = "vote"
                self.events.append(Proposed(seat=seat, team=self.team))
            case Vote():
                self.pending[seat] = move
                if len(self.pending) == self.seats:
                    self._show_votes()
            case Quest():
                self.pending[seat] = move
                self.quest_cards[seat].append(move.success)
                if len(self.pending) == len(self.team):
                    self._show_quest()
            case Inspect():
                seen = Inspection(seat=move.target, evil=self._is_evil(move.target))
                self.inspections[seat].append(seen)
                self.lady_holders.append(move.target)
                self.step = "propose"
                self.events.append(Inspected(seat=seat, target=move.target))
            case Assassinate():
                self.events.append(Shot(target=move.target))
                self._finish(
                    "assassination" if self.roles[move.target] == "merlin" else "quests_won"
                )

    def fill_in(self, turn: AvalonTurn) -> None:
        table, own = turn.table, turn.private
        self.roles = draw_roles(turn, self.random)
        self.step, self.leader, self.team = table.phase, table.leader, list(table.team)
        self.rejections, self.quests = table.rejections, list(table.quests)

        inspections = [event for event in turn.history if isinstance(event, Inspected)]
        if table.lady is not None:
            self.lady_holders = [*(event.seat for event in inspections), table.lady]
        for event in inspections:
            seen = Inspection(seat=event.target, evil=self._is_evil(event.target))
            self.inspections[event.seat].append(seen)

        for team, fails in fails_by_others(turn):
            suspects = [seat for seat in team if self._is_evil(seat)]
            self.random.shuffle(suspects)
            for seat in team:
                self.quest_cards[seat].append(seat not in suspects[:fails])
        # Those who have chosen already choose again, at random.
        for seat in self.to_move() if self.step in ("vote", "quest") else ():
            if seat not in table.waiting:
                legal = self.moves(seat)
                drawn = legal[self.random.below(len(legal))]
                self.apply(seat, own.pending if seat == turn.seat and own.pending else drawn)
        self.quest_cards[turn.seat] = list(own.quest_cards)

    def _show_votes(self) -> None:
        approvals = [self.pending[seat] == APPROVE for seat in range(self.seats)]
        self.pending = {}
        self.events.append(Voted(approvals=approvals))
        self.leader = (self.leader + 1) % self.seats
        if is_approved(approvals):
            self.rejections = 0
            self.step = "quest"
            return
        self.rejections += 1
        self.team = []
        self.step = "propose"
        if self.rejections == MAX_REJECTIONS:
            self._finish("rejections")

    def _show_quest(self) -> None:
        fails = sum(card == FAIL for card in self.pending.values())
        success = fails < fails_needed(self.seats)[len(self.quests)]
        self.quests.append(QuestOutcome(team=self.team, fails=fails, success=success))
        self.events.append(Quested(fails=fails, success=success))
        self.pending = {}
        self.team = []
        successes = sum(quest.success for quest in self.quests)
        if len(self.quests) - successes == QUESTS_TO_WIN:
            self._finish("quests_failed")
        elif successes == QUESTS_TO_WIN and self.rules.shooter is None:
            self._finish("quests_won")
        elif successes == QUESTS_TO_WIN:
            self.step = "assassinate"
        elif self.rules.lady and len(self.quests) >= 2:
            self.step = "inspect"
        else:
            self.step = "propose"

    def _finish(self, reason: str) -> None:
        winners = tuple(self.sides()["good" if reason == "quests_won" else "evil"])
        self.step = "over"
        self.result = Result(winners=winners, reason=reason)

    def why_illegal(self, seat: int, move: AvalonMove) -> str:
        if move.type != self.step:
            return f"the move awaited is {self.step}, not {move.type}"
        match move:
            case Propose():
                return f"the team must be {self._team_size()} different seats of the {self.seats}"
            case Quest():
                return "a good player can only play a success"
            case Inspect():
                return "the Lady must go to a seat that has never held her"
        return "the target must be another seat at the table"

    def _is_evil(self, seat: int) -> bool:
        return self.roles[seat] in EVIL_ROLES

    def _team_size(self) -> int:
        return TEAM_SIZES[self.seats][len(self.quests)]
