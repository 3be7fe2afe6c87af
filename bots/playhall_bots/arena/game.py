"""One game between bots in this process: the loop that the arena, training and benchmarks share."""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playhall_bots.arena.talk import TalkScheduler
from playhall_bots.kit.bot import Bot, BotFault, ask
from playhall_engine.copying import SCALARS
from playhall_engine.installed import find_game
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Result, Rules, Wire
from playhall_protocol.talk import Chat


@dataclass(frozen=True)
class PlayedGame:
    """A game that has ended, by its rules or by a forfeit."""

    referee: Referee
    result: Result
    seconds: list[float]  # spent on moves, by seat
    forfeited: Sequence[int] = ()  # the seats at fault

    @property
    def moves(self) -> list[tuple[int, Wire]]:
        return [(played.seat, played.move) for played in self.referee.moves]

    @property
    def sides(self) -> Mapping[str, Sequence[int]]:
        return self.referee.engine.sides()

    @property
    def talk(self) -> Sequence[Chat]:
        return self.referee.talk.transcript.lines


class UnfinishedGame(BotFault):
    """A bot's fault, with the game as far as it went."""

    def __init__(self, message: str, referee: Referee) -> None:
        super().__init__(message)
        self.referee = referee


def play_game(
    game: str,
    rules: Rules,
    bots: Sequence[Bot],
    seed: bytes,
    rngs: Sequence[random.Random],
    *,
    talk: bool = True,
) -> PlayedGame:
    """Deal from `seed` and play to the end. `bots` and `rngs` are by seat.

    When several seats may move, the next is drawn at random, from the seed. Without `talk`, no bot
    is called to speak.
    """
    engine = find_game(game).start(len(bots), rules, seed)
    referee, order = Referee(engine), random.Random(seed + b"order")
    histories: list[list[Wire]] = [[] for _ in bots]
    cpu_seconds = [0.0] * len(bots)

    def turn_for(seat: int, rng: random.Random) -> AnyTurn:
        history = histories[seat]
        history += map(_safe_to_share, engine.events[len(history) :])
        return referee.turn(seat, rng, history=history)

    speakers = TalkScheduler(referee, bots if talk else (), seed, turn_for)
    speakers.converse()
    while engine.result is None:
        waiting = list(referee.prompts)
        seat = order.choice(waiting) if len(waiting) > 1 else waiting[0]
        turn = turn_for(seat, rngs[seat])
        started = time.process_time()
        try:
            move = ask(bots[seat], turn)
        except BotFault as fault:
            referee.abort(by=seat)
            place = f"seat {seat}, move {referee.seq + 1}"
            raise UnfinishedGame(f"{place}: {fault}", referee) from fault
        cpu_seconds[seat] += time.process_time() - started
        referee.play(PlayedMove(seat, move))
        if len(engine.events) > referee.new_events_from or engine.result:
            speakers.converse()
    return PlayedGame(referee, engine.result, cpu_seconds)


def _safe_to_share(event: Wire) -> Wire:
    """Return the event, or a copy if it holds something that a bot could change, such as a list."""
    fields = vars(event)
    return event if SCALARS.issuperset(map(type, fields.values())) else event.model_validate(fields)
