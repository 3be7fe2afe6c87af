"""One game between bots in this process: the loop that the arena, training and benchmarks share."""

import random
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from playhall_bots.arena.talk import TableTalk
from playhall_bots.kit.bot import Bot, BotFault, ask
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Result, Rules, Wire
from playhall_protocol.talk import Chat


@dataclass(frozen=True)
class PlayedGame:
    result: Result
    moves: list[tuple[int, Wire]]
    cpu_seconds: list[float]  # by seat
    sides: Mapping[str, Sequence[int]]  # as the game ended
    talk: Sequence[Chat] = ()  # every line, on any channel
    forfeited: Sequence[int] = ()  # the seats at fault, if that ended the game


class UnfinishedGame(BotFault):
    """A bot's fault, with the game as far as it went. Its result has no winners."""

    def __init__(self, message: str, played: PlayedGame) -> None:
        super().__init__(message)
        self.played = played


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

    Without `talk`, no bot is called to speak.
    """
    engine = find_game(game).start(len(bots), rules, seed)
    histories: list[list[Wire]] = [[] for _ in bots]
    moves: list[tuple[int, Wire]] = []
    cpu_seconds = [0.0] * len(bots)
    table_talk = TableTalk(engine, bots, seed, on=talk)

    def turn_for(seat: int, rng: random.Random) -> AnyTurn:
        history, heard = histories[seat], table_talk.heard[seat]
        # Some events hold lists, so each seat gets its own copies, as it would from a socket.
        history += [event.model_validate(vars(event)) for event in engine.events[len(history) :]]
        return turn_at(engine, seat, rng, history=history, talk=heard, result=engine.result)

    table_talk.converse(0, turn_for)
    while engine.result is None:
        if not (waiting := engine.to_move()):
            raise RuntimeError("the game has no result, and nobody to move")
        seat = waiting[0]
        turn = turn_for(seat, rngs[seat])
        started = time.process_time()
        try:
            move = ask(bots[seat], turn)
        except BotFault as fault:
            stopped = Result(winners=(), reason="forfeit")
            so_far = PlayedGame(stopped, moves, cpu_seconds, {}, table_talk.lines, (seat,))
            raise UnfinishedGame(f"seat {seat}, move {len(moves) + 1}: {fault}", so_far) from fault
        cpu_seconds[seat] += time.process_time() - started
        events = engine.play(seat, move)
        moves.append((seat, move))
        if events or engine.result:
            table_talk.converse(len(moves), turn_for)
    return PlayedGame(engine.result, moves, cpu_seconds, engine.sides(), table_talk.lines)


def parties(seats: Iterable[int], sides: Mapping[str, Sequence[int]]) -> list[set[int]]:
    """These seats, grouped by side. A seat on no side is a group of its own."""
    given = set(seats)
    groups = [group for side in sides.values() if (group := given.intersection(side))]
    return groups + [{seat} for seat in sorted(given.difference(*groups))]
