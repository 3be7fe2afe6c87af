"""Every position of a finished game, so that a viewer needs no rules."""

import asyncio
import json

from playhall_games.replay import Replay
from playhall_protocol.codec import pack, plain
from playhall_protocol.games import Event, Move
from playhall_protocol.records import Record

STEPS_PER_TURN = 16  # then the loop gets a turn, so that a long game delays no live one


async def replay_json(stored: str) -> bytes:
    """A `GameReplay`, built as plain data."""
    record = Record.model_validate(json.loads(stored))
    replay = Replay(record)
    engine, assisted = replay.engine, set(record.assisted or ())

    def position(seat: int | None, move: Move | None, events: list[Event], index: int) -> object:
        return {
            "seat": seat,
            "move": plain(move) if move else None,
            "assisted": index in assisted,
            "table": plain(engine.table()),
            "privates": [plain(engine.private(each)) for each in range(record.seats)],
            "events": [plain(event) for event in events],
        }

    steps = [position(None, None, engine.events, -1)]
    for index, step in enumerate(replay.steps()):
        steps.append(position(step.seat, step.move, step.events, index))
        if index % STEPS_PER_TURN == 0:
            await asyncio.sleep(0)
    whole = {
        "id": record.id,
        "game": record.game,
        "rules": record.rules,
        "names": [player.name for player in record.players or ()],
        "result": plain(record.result) if record.result else None,
        "steps": steps,
    }
    return pack(whole, "json")
