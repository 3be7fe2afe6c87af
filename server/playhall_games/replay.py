"""Playing a record again, and checking everything that it claims."""

from collections.abc import Iterator
from typing import NamedTuple

from playhall_games.engine import Engine
from playhall_games.registry import REVISION, new_game
from playhall_games.stream import ZERO_SEED
from playhall_protocol.base import Result
from playhall_protocol.errors import Refused
from playhall_protocol.games import Event, Move, parse_rules
from playhall_protocol.record_files import BadRecord, check_format
from playhall_protocol.records import Record, commitment_to, seed_from


class Step(NamedTuple):
    seat: int
    move: Move
    events: list[Event]


class Replay:
    """A record's game, at its opening until `steps` moves it on. Faults raise `BadRecord`."""

    def __init__(self, record: Record) -> None:
        check_format(record.format)
        if not 1 <= record.revision <= REVISION:
            raise BadRecord(
                f"the rules of revision {record.revision} are unknown here; "
                f"the newest that this version plays is {REVISION}"
            )
        seed = bytes.fromhex(record.seed) if record.seed else ZERO_SEED
        self.record = record
        self.fair_deal = _verify_deal(record, seed)
        try:
            self.rules = parse_rules(record.game, record.seats, record.rules)
            self.engine = new_game(record.game, record.seats, self.rules, seed, record.deal)
        except Refused as refusal:
            raise BadRecord(refusal.message, refusal.code) from None

    def steps(self) -> Iterator[Step]:
        """Make the moves one at a time, and then check the recorded result."""
        for index, (seat, move) in enumerate(self.record.moves):
            try:
                events = self.engine.play(seat, move)
            except Refused as refusal:
                raise BadRecord(refusal.message, refusal.code, index) from None
            yield Step(seat, move, events)
        if self.record.result is not None:
            _check_result(self.record.result, self.engine.result)


def replay(record: Record) -> Engine:
    """The game as the record's last move leaves it."""
    game = Replay(record)
    for _ in game.steps():
        pass
    return game.engine


def _verify_deal(record: Record, seed: bytes) -> bool:
    """Check what is there. True if that proves the deal to follow from the commitment."""
    if record.secret is None:
        return False
    secret = bytes.fromhex(record.secret)
    if record.commitment is not None and record.commitment.lower() != commitment_to(secret):
        raise BadRecord("the commitment is not the SHA-256 of the secret")
    if seed != seed_from(secret, record.entropy or ()):
        raise BadRecord("the seed does not follow from the secret and the entropy")
    return record.commitment is not None and record.deal is None


def _check_result(claimed: Result, actual: Result | None) -> None:
    if actual is None:
        raise BadRecord("the record has a result, but its moves leave the game unfinished")
    if (sorted(claimed.winners), claimed.reason) != (list(actual.winners), actual.reason):
        raise BadRecord(
            f"the recorded result is {claimed.model_dump_json()}, "
            f"but the moves give {actual.model_dump_json()}"
        )
