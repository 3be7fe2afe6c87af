"""Finding races: prompts that several seats have at once, where one's move can end the others'.

A challenge out of turn is one. Bots wait for the people in a race, and everyone sees them wait,
so whether it is one is judged from the rules and never from a bot's own moves.
"""

import asyncio
import contextlib
import json
import random
from functools import lru_cache

from playhall_bots.seat.view import SeatView
from playhall_clients.threads import to_daemon_thread
from playhall_engine.game import Game
from playhall_engine.special_names import waiting_seats

TRIAL_MOVES = 2_000  # of random play, in which a game's races show
SAMPLES = 4
PATIENCE_SECONDS = 3.0


async def racing_seats(view: SeatView) -> set[int]:
    """Return the seats that share this seat's prompt, if the game has races.

    They are those in the table's `waiting`, or else those that must move in some samples.
    """
    game, turn = view.definition, view.turn(random.Random())
    options = json.dumps(view.room.rules, sort_keys=True)

    def find() -> set[int]:
        if not has_races(game, view.seats, options):
            return set()
        if view.seat in (waiting := waiting_seats(dict(turn.table)) or []):
            return set(waiting)
        return {seat for _ in range(SAMPLES) for seat in game.sample(turn).to_move()}

    # A game that is slow, faulty or has no `fill_in` must not keep the bot from moving.
    with contextlib.suppress(Exception):
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await to_daemon_thread(find) - {view.seat}
    return set()


@lru_cache(maxsize=256)
def has_races(game: Game, seats: int, options: str) -> bool:
    """Return whether, in random play by these options (as JSON), a move ends another's prompt."""
    rules = game.read_rules(json.loads(options))
    rng, engine = random.Random(0), None
    for _ in range(TRIAL_MOVES):
        if engine is None or engine.result:
            engine = game.start(seats, rules, rng.randbytes(32))
        prompted, phase = list(engine.to_move()), engine.phase()
        seat = prompted.pop(rng.randrange(len(prompted)))
        engine.apply(seat, rng.choice(engine.moves(seat)))
        still_prompted = () if engine.result or engine.phase() != phase else engine.to_move()
        if not set(prompted) <= set(still_prompted):
            return True
    return False
