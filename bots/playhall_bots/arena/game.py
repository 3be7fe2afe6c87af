"""One game between bots in this process: the loop that the arena, training and benchmarks share."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from playhall_bots.bot import AnyTurn, Bot, BotFault, Turn, ask
from playhall_games.registry import new_game
from playhall_protocol.base import Result, Rules
from playhall_protocol.games import Event, Move


@dataclass(frozen=True)
class PlayedGame:
    result: Result
    moves: list[tuple[int, Move]]
    cpu_seconds: list[float]  # by seat


def play_game(
    game: str, rules: Rules, bots: Sequence[Bot], seed: bytes, rngs: Sequence[random.Random]
) -> PlayedGame:
    """Deal from `seed` and play to the end. `bots` and `rngs` are by seat."""
    engine = new_game(game, len(bots), rules, seed)
    histories: list[list[Event]] = [[] for _ in bots]
    moves: list[tuple[int, Move]] = []
    cpu_seconds = [0.0] * len(bots)
    while engine.result is None:
        seat = engine.actors()[0]
        history = histories[seat]
        # Some events hold lists, so each seat gets its own copies, as it would from a socket.
        history += [event.model_validate(vars(event)) for event in engine.events[len(history) :]]
        turn: AnyTurn = Turn(
            game=game,
            seats=len(bots),
            seat=seat,
            rules=rules,
            table=engine.table(),
            private=engine.private(seat),
            history=list(history),
            moves=list(engine.moves(seat)),
            rng=rngs[seat],
        )
        started = time.process_time()
        try:
            move = ask(bots[seat], turn)
        except BotFault as fault:
            raise BotFault(f"seat {seat}, move {len(moves)}: {fault}") from fault
        cpu_seconds[seat] += time.process_time() - started
        engine.play(seat, move)
        moves.append((seat, move))
    return PlayedGame(engine.result, moves, cpu_seconds)
