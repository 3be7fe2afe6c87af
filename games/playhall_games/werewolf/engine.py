"""Werewolf: nights and days in turn, until one side has won."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from playhall_engine.engine import Engine, Setup
from playhall_games.werewolf.models import (
    CLOCKS_IN_A_DAY,
    DEAD_CHANNEL,
    MOST_SEATS,
    QUIET_DAYS_TO_STALEMATE,
    REVISION_1_ROLES,
    ROLES,
    WOLF_SIDE,
    WOLVES_CHANNEL,
    Dawn,
    DayVote,
    DayVoted,
    Night,
    Phase,
    Role,
    SeerInspection,
    Shown,
    WerewolfDeal,
    WerewolfEvent,
    WerewolfMove,
    WerewolfPrivate,
    WerewolfRules,
    WerewolfTable,
    WerewolfTurn,
    death_in,
)
from playhall_games.werewolf.sampling import draw_roles
from playhall_protocol.base import Result
from playhall_protocol.errors import Refused

_TARGETS = (*range(MOST_SEATS), None)
_MOVES: dict[Phase, dict[int | None, WerewolfMove]] = {
    "night": {target: Night(target=target) for target in _TARGETS},
    "vote": {target: DayVote(target=target) for target in _TARGETS},
}


def most_named(targets: Iterable[int | None]) -> list[int]:
    """Return the seats that were named most often, in seat order."""
    counts = Counter(target for target in targets if target is not None)
    most = max(counts.values(), default=0)
    return sorted(seat for seat, count in counts.items() if count == most)


class Werewolf(Engine[WerewolfRules]):
    def __init__(self, setup: Setup[WerewolfRules]) -> None:
        super().__init__(setup)
        if self.revision < 2 and self.rules.roles is None:
            self.rules = self.rules.model_copy(update={"roles": REVISION_1_ROLES[self.seats]})
        self.roles = self.rules.cast(self.seats)
        self.lots: list[int] = []  # those that a record has fixed, and are still to come
        if setup.deal:
            self._use_deal(setup.deal)
        else:
            self.random.shuffle(self.roles)
        self.step: Phase = "night"
        self.day = 1
        self.alive = list(range(self.seats))
        self.dead: list[Shown] = []  # in order of death
        self.quiet_days = 0  # since the last death
        self.pending: dict[int, WerewolfMove] = {}
        self.inspections: list[list[SeerInspection]] = [[] for _ in range(self.seats)]

    def _use_deal(self, deal: WerewolfDeal) -> None:
        if sorted(deal.roles) != self.roles:
            raise ValueError(f"under these rules the roles must be {', '.join(self.roles)}")
        self.roles, self.lots = list(deal.roles), list(deal.lots or ())
        if max(self.lots, default=0) >= self.seats:
            raise ValueError(f"the lot {max(self.lots)} is not a seat")

    def to_move(self) -> list[int]:
        return [] if self.result else [seat for seat in self.alive if seat not in self.pending]

    def moves(self, seat: int) -> Sequence[WerewolfMove]:
        if self.result or seat in self.pending or seat not in self.alive:
            return ()
        barred = [seat, *self._other_werewolves(seat)] if self.step == "night" else [seat]
        return [_MOVES[self.step][target] for target in (*self.alive, None) if target not in barred]

    def mild_move(self, seat: int) -> WerewolfMove:
        return _MOVES[self.step][None]

    def phase(self) -> tuple[int, Phase]:
        return self.day, self.step

    def seconds(self, clock: float | None) -> float | None:
        return clock * CLOCKS_IN_A_DAY if clock and self.step == "vote" else clock

    def hides_turn(self) -> bool:
        return False  # every living seat is asked, by night as by day

    def sides(self) -> Mapping[str, Sequence[int]]:
        wolves = [seat for seat, role in enumerate(self.roles) if role in WOLF_SIDE]
        village = [seat for seat in range(self.seats) if seat not in wolves]
        return {"village": village, "wolves": wolves}

    def channels(self, seat: int | None) -> Sequence[str]:
        if self.result:
            return ("all",)
        if seat is None or seat not in self.alive:
            return (DEAD_CHANNEL,)
        return ("all", WOLVES_CHANNEL) if self.roles[seat] == "werewolf" else ("all",)

    def roles_in_play(self) -> Sequence[str]:
        return [role for role in ROLES if role in self.roles]

    def table(self) -> WerewolfTable:
        return WerewolfTable(
            phase=self.step,
            day=self.day,
            alive=list(self.alive),
            # Whoever is slow at night might be thought to have a power.
            waiting=self.to_move() if self.step == "vote" else [],
            shown=list(self.dead) if self.rules.reveal else [],
            roles=list(self.roles) if self.result else None,
        )

    def private(self, seat: int) -> WerewolfPrivate:
        return WerewolfPrivate(
            role=self.roles[seat],
            sees=self._other_werewolves(seat),
            inspected=list(self.inspections[seat]),
            pending=self.pending.get(seat),
        )

    def why_illegal(self, seat: int, move: WerewolfMove) -> str:
        if move.type != self.step:
            return f"the move awaited is {self.step}, not {move.type}"
        if any(move.target == dead.seat for dead in self.dead):
            return "that player is dead"
        if move.target in self._other_werewolves(seat):
            return "a werewolf cannot kill a werewolf"
        return "the target must be another living seat, or null"

    def apply(self, seat: int, move: WerewolfMove) -> None:
        self.pending[seat] = move
        if len(self.pending) < len(self.alive):
            return
        targets = {chooser: chosen.target for chooser, chosen in self.pending.items()}
        event = self._dawn(targets) if self.step == "night" else self._count_votes(targets)
        self.pending = {}
        self.events.append(event)
        self._follow(event, targets)
        self._check_end()

    def fill_in(self, turn: WerewolfTurn) -> None:
        self.roles = draw_roles(turn, self.random)
        for event in turn.history:
            self._follow(event, {seer: self._any_target(seer) for seer in self._living("seer")})
        self.inspections[turn.seat] = list(turn.private.inspected)
        # Those who have voted choose again, at random. Who has chosen at night is not known.
        if self.step == "vote":
            for seat in self.alive:
                if seat not in turn.table.waiting:
                    self.pending[seat] = _MOVES["vote"][self._any_target(seat)]
        if turn.private.pending:
            self.pending[turn.seat] = turn.private.pending

    def _dawn(self, targets: Mapping[int, int | None]) -> Dawn:
        if self.day == 1 and not self.rules.first_kill:
            return Dawn(died=None)
        victim = self._by_lot(most_named(targets[wolf] for wolf in self._living("werewolf")))
        guarded = [targets[guard] for guard in self._living("guard")]
        return Dawn(died=None if victim in guarded else victim)

    def _count_votes(self, targets: Mapping[int, int | None]) -> DayVoted:
        votes = [targets.get(seat) for seat in range(self.seats)]
        leaders = most_named(votes)
        undecided = len(leaders) > 1 and self.rules.tie == "nobody"
        return DayVoted(votes=votes, out=None if undecided else self._by_lot(leaders))

    def _by_lot(self, tied: list[int]) -> int | None:
        """Return one of these seats. A lot is drawn only if there are several."""
        if len(tied) < 2:
            return tied[0] if tied else None
        if not self.lots:
            return tied[self.random.below(len(tied))]
        if self.lots[0] not in tied:
            reason = f"deal: the lot falls on seat {self.lots[0]}, but the tie is among {tied}"
            raise Refused("bad_record", reason)
        return self.lots.pop(0)

    def _follow(self, event: WerewolfEvent, targets: Mapping[int, int | None]) -> None:
        """Record any death, inform the living seers or mediums, and start the next phase."""
        death = death_in(event)
        if death is not None:
            self.alive.remove(death)
            self.dead.append(Shown(seat=death, role=self.roles[death]))
            self.quiet_days = 0
        if isinstance(event, Dawn):
            for seer in self._living("seer"):
                self._tell(seer, targets[seer])
            self.step = "vote"
        else:
            for medium in self._living("medium"):
                self._tell(medium, death)
            self.quiet_days += death is None
            self.step = "night"
            self.day += 1

    def _tell(self, seat: int, about: int | None) -> None:
        if about is not None:
            evil = self.roles[about] == "werewolf"
            self.inspections[seat].append(SeerInspection(seat=about, evil=evil))

    def _check_end(self) -> None:
        werewolves = len(self._living("werewolf"))
        if not werewolves:
            reason = "village"
        elif 2 * werewolves >= len(self.alive):
            reason = "wolves"
        elif self.quiet_days == QUIET_DAYS_TO_STALEMATE:
            reason = "stalemate"
        else:
            return
        if self.step == "night":  # it ended by day, and the next night never falls
            self.day -= 1
        self.step = "over"
        self.result = Result(winners=tuple(self.sides().get(reason, ())), reason=reason)

    def _living(self, role: Role) -> list[int]:
        return [seat for seat in self.alive if self.roles[seat] == role]

    def _other_werewolves(self, seat: int) -> list[int]:
        if self.roles[seat] != "werewolf":
            return []
        return [one for one, role in enumerate(self.roles) if role == "werewolf" and one != seat]

    def _any_target(self, seat: int) -> int:
        others = [other for other in self.alive if other != seat]
        return others[self.random.below(len(others))]
