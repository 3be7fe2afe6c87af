"""Builds every position of a finished game, so that a viewer needs no rules."""

import asyncio
import json

from playhall_engine.outcome_words import outcome_words
from playhall_engine.records.numbering import Numbering
from playhall_engine.records.outcome import outcome_of
from playhall_engine.records.replay import Replay
from playhall_engine.referee.claim_board import claim_board
from playhall_engine.referee.layouts import Layouts
from playhall_protocol.base import Wire, placeholders
from playhall_protocol.codec import pack, plain
from playhall_protocol.records import Record

STEPS_PER_YIELD = 16  # to the event loop, so that a long game delays no live one


async def replay_json(stored: str) -> bytes:
    """Return a record's `GameReplay` as JSON. Raise `Refused` if its game is not installed."""
    record = Record.model_validate(json.loads(stored))
    replay = Replay(record)
    engine, assisted = replay.engine, set(record.assisted or ())
    narrator = replay.game.narrator(replay.rules, placeholders(record.seats))
    layouts = Layouts(engine, narrator)

    def position(
        seat: int | None, move: Wire | None, events: list[Wire], index: int
    ) -> dict[str, object]:
        table, privates = engine.table(), list(map(engine.private, range(record.seats)))
        label = narrator.move(move) if move else None  # before the narrator hears of it
        sentences, calls = [], []
        for event in events:
            sentences.append(narrator.event(event))
            calls.append(narrator.call_out(event, sentences[-1]))
        words: dict[str, object] = {
            "move": label,
            "events": sentences,
            "table": narrator.table(table),
            "privates": list(map(narrator.private, privates)),
        }
        if layouts.described:
            layouts.follow(index + 1, seat, sentences, calls)
            if layout := layouts.for_replay(table, privates):
                words["layout"] = plain(layout)
                words["privates"] = layouts.replay_privates(table, privates)
        return {
            "seat": seat,
            "move": plain(move) if move else None,
            "assisted": index in assisted,
            "table": plain(table),
            "privates": list(map(plain, privates)),
            "events": list(map(plain, events)),
            "words": words,
        }

    steps, played = [position(None, None, engine.events, -1) | {"number": 0}], []
    for index, step in enumerate(replay.steps()):
        played.append(step)
        steps.append(position(step.seat, step.move, step.events, index))
        if index % STEPS_PER_YIELD == 0:
            await asyncio.sleep(0)
    numbering = Numbering(played)
    for index, after_move in enumerate(steps[1:]):
        after_move["number"] = numbering.number(index)
    names = [player.name for player in record.players or ()]
    for moves, after in enumerate(steps if record.handovers else ()):
        if (then := [player.name for player in record.players_at(moves - 1)]) != names:
            after["names"] = then
    outcome = outcome_of(record)
    whole = {
        "id": record.id,
        "game": record.game,
        "title": replay.game.title,
        "rules": record.rules,
        "names": names,
        "result": plain(record.result) if record.result else None,
        "ending": narrator.ending(record.result, engine.table()) if record.result else None,
        "outcome": plain(outcome),
        "outcome_words": plain(outcome_words(outcome, narrator.names, None)),
        "unit": numbering.unit,
        "steps": steps,
        "talk": [{**plain(one), "text": narrator.claim(one.claim)} for one in record.talk or ()],
        "board": list(map(plain, claim_board(record.talk or (), narrator, dropped_too=True))),
    }
    return pack(whole, "json")
