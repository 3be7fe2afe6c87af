"""Records as training data: what each seat knew, and what it then did."""

import os
import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from playhall_engine.records.files import BadRecord, read_records
from playhall_engine.records.replay import Replay
from playhall_engine.turn import AnyTurn, seat_names
from playhall_protocol.errors import Refused
from playhall_protocol.records import Record
from playhall_protocol.talk import EVERYONE
from playhall_protocol.text_files import read_bytes
from playhall_protocol.to_server import Say


def turns(path: str | os.PathLike[str], *, assisted: bool = False) -> Iterator[tuple[AnyTurn, Any]]:
    """Yield `(turn, move)` for each move that a player made in a file's records, in order.

    With `assisted`, the moves that the clock or a stand-in made are yielded too.
    A damaged record, or an illegal move, raises a `PlayhallError` that says where it is.
    """
    for entry in read_records(read_bytes(Path(path))):
        try:
            if entry.record:
                yield from _turns_of(entry.record, random.Random(entry.line), assisted)
            if entry.fault:
                raise entry.fault
        except BadRecord as fault:
            move = "" if fault.move is None else f", move {fault.move + 1}"
            where = f"{path}, line {entry.line}{move}"
            raise BadRecord(f"{where}: {fault.message}", fault.code, fault.move) from None


def _turns_of(record: Record, rng: random.Random, assisted: bool) -> Iterator[tuple[AnyTurn, Any]]:
    replay = Replay(record)
    referee, steps, claims = replay.referee, replay.steps(), replay.claims()
    left_out = set(() if assisted else record.assisted or ())
    for at, (seat, _) in enumerate(replay.record.moves):
        players = {} if record.anonymous else dict(enumerate(record.players_at(at)))
        ids = {seat: player.player for seat, player in players.items()}
        names = [
            (seat in players and players[seat].name) or number
            for seat, number in enumerate(seat_names(record.seats))
        ]
        for said in claims.get(at, ()):
            say, speaker = Say(claim=said.claim, to=said.to or EVERYONE), said.seat
            with suppress(Refused):  # nobody heard a line that the referee would not take
                line = referee.talk.make_line(speaker, say, names[speaker], ids.get(speaker), names)
                referee.talk.add_line(line)
        if seat >= record.seats:
            break  # the next step reports it
        if at in left_out:
            next(steps)
        else:
            yield referee.turn(seat, rng, names=names), next(steps).move
    next(steps, None)  # this checks the result
