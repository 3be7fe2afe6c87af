"""One game between bots in this process: the loop that the arena, training and benchmarks share."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from playhall_bots.arena.calls import Steps, run_steps
from playhall_bots.arena.moves import MoveScheduler
from playhall_bots.arena.roles import roles_of
from playhall_bots.arena.seats import Seats
from playhall_bots.arena.talk import TalkScheduler
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.counters import Totals, counters_of
from playhall_bots.kit.faults import BotFault, Forfeit
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.records.outcome import left_standing
from playhall_engine.referee.referee import Referee
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Result, Rules, Wire
from playhall_protocol.talk import Chat


@dataclass(frozen=True)
class PlayedGame:
    """A game that has ended, by its rules or by a forfeit. Its lists are by seat."""

    referee: Referee
    roles: list[str]  # as they were dealt
    seconds: list[float]  # of CPU time, spent on moves
    real_seconds: list[float]
    counters: list[Totals]
    forfeits: Mapping[int, str] = field(default_factory=dict)  # why, by seat

    @property
    def result(self) -> Result:
        return result_of(self.referee.engine, self.forfeits)

    @property
    def moves(self) -> list[tuple[int, Wire]]:
        return [(played.seat, played.move) for played in self.referee.moves]

    @property
    def sides(self) -> Mapping[str, Sequence[int]]:
        return self.referee.engine.sides()

    @property
    def talk(self) -> Sequence[Chat]:
        return self.referee.talk.transcript.lines


def result_of(engine: AnyEngine, offenders: Collection[int]) -> Result:
    """Return an ended game's result. After a forfeit, all win but the offenders and their sides."""
    if engine.result:
        return engine.result
    winners = left_standing(engine.seats, engine.sides(), set(offenders))
    return Result(winners=tuple(sorted(winners)), reason="forfeit")


class UnfinishedGame(BotFault):
    """A bot's fault, with its seat and the game as far as it went. Its cause is the fault."""

    def __init__(self, fault: BotFault, seat: int, referee: Referee) -> None:
        super().__init__(f"seat {seat}, move {referee.seq + 1}: {fault}")
        self.seat, self.referee = seat, referee


class LocalGame:
    """A game in progress between bots in this process. `bots` and `rngs` are by seat.

    Without `talk`, no bot is called to speak. A bot's fault raises `UnfinishedGame`.
    """

    def __init__(
        self,
        game: str,
        rules: Rules,
        bots: Sequence[Bot],
        seed: bytes,
        rngs: Sequence[random.Random],
        *,
        talk: bool = True,
    ) -> None:
        self.referee = Referee(find_game(game).start(len(bots), rules, seed))
        self._roles = roles_of(self.referee.engine)
        self._seats, self._rngs = Seats(self.referee, bots), rngs
        self._movers = MoveScheduler(self._seats, seed, rngs)
        self._speakers = TalkScheduler(self._seats, seed)
        self._talks = talk and self._speakers.has_speakers
        self._events_discussed = -1  # so that they talk at the deal

    def turn(self, seat: int) -> AnyTurn:
        return self._seats.turn(seat, self._rngs[seat])

    def play(self, seat: int, move: Wire) -> None:
        """Make a move for a seat in place of its bot."""
        self._movers.play(seat, move)

    def play_on(self, until: int | None = None) -> None:
        """Let the bots talk and play to the end, or until it is the turn of the seat `until`."""
        run_steps(self._steps(until))

    def steps_to_end(self) -> Steps[PlayedGame]:
        """Play to the result or a forfeit, yielding whenever async bots are to be awaited."""
        forfeits = {}
        try:
            yield from self._steps(until=None)
        except UnfinishedGame as fault:
            if not isinstance(fault.__cause__, Forfeit):
                raise
            forfeits[fault.seat] = str(fault.__cause__)
        movers, counters = self._movers, [counters_of(bot) for bot in self._seats.bots]
        return PlayedGame(
            self.referee, self._roles, movers.cpu_seconds, movers.real_seconds, counters, forfeits
        )

    def _steps(self, until: int | None) -> Steps[None]:
        engine = self.referee.engine
        try:
            while True:
                if self._talks and (len(engine.events) > self._events_discussed or engine.result):
                    self._events_discussed = len(engine.events)
                    yield from self._speakers.converse()
                if engine.result or (seat := self._movers.next_seat()) == until:
                    return
                yield from self._movers.let_move(seat)
        except BotFault as fault:
            self.referee.abort(by=self._seats.at_fault)
            raise UnfinishedGame(fault, self._seats.at_fault, self.referee) from fault


def play_game(
    game: str,
    rules: Rules,
    bots: Sequence[Bot],
    seed: bytes,
    rngs: Sequence[random.Random],
    *,
    talk: bool = True,
) -> PlayedGame:
    """Deal from `seed` and play to the end. The arguments are those of `LocalGame`."""
    return run_steps(LocalGame(game, rules, bots, seed, rngs, talk=talk).steps_to_end())
