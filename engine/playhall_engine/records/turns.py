"""Records as training data: what each seat knew, and what it then did."""

import os
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playhall_engine.claims import hearers
from playhall_engine.records.files import BadRecord, read_records
from playhall_engine.records.replay import Replay
from playhall_engine.turn import AnyTurn, seat_names, turn_at
from playhall_protocol.errors import PlayhallError
from playhall_protocol.records import Record
from playhall_protocol.talk import EVERYONE, Chat


def turns(path: str | os.PathLike[str]) -> Iterator[tuple[AnyTurn, Any]]:
    """Yield `(turn, move)` for every move of every record in a file, in order.

    A damaged record, or an illegal move, raises a `PlayhallError` that says where it is.
    """
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise PlayhallError(f"cannot read {path}: {error.strerror}") from None
    for entry in read_records(content):
        try:
            if entry.record:
                yield from _turns_of(entry.record, random.Random(entry.line))
            if entry.fault:
                raise entry.fault
        except BadRecord as fault:
            move = "" if fault.move is None else f", move {fault.move + 1}"
            where = f"{path}, line {entry.line}{move}"
            raise BadRecord(f"{where}: {fault.message}", fault.code, fault.move) from None


def _turns_of(record: Record, rng: random.Random) -> Iterator[tuple[AnyTurn, Any]]:
    replay = Replay(record)
    engine, steps, names = replay.engine, replay.steps(), _names(record)
    narrator = replay.game.narrator(replay.rules, names)
    heard: list[list[Chat]] = [[] for _ in names]
    claims = replay.claims()
    for at, (seat, _) in enumerate(replay.record.moves):
        for said in claims.get(at, ()):
            line = Chat(**vars(said), name=names[said.seat], text=narrator.claim(said.claim))
            for hearer in hearers(engine, said.to or EVERYONE):
                if hearer is not None:
                    heard[hearer].append(line)
        if seat >= record.seats:
            break  # the next step says so
        turn = turn_at(engine, seat, rng, talk=heard[seat], names=names)
        yield turn, next(steps).move
    next(steps, None)  # it checks the result


def _names(record: Record) -> list[str]:
    given = {seat: player.name for seat, player in enumerate(record.players or ())}
    return [given.get(seat) or name for seat, name in enumerate(seat_names(record.seats))]
