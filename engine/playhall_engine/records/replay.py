"""Replaying a record, and verifying its deal, moves and result."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.records.files import BadRecord, check_format
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.referee.talk import check_claim
from playhall_engine.stream import ZERO_SEED
from playhall_protocol.base import Result
from playhall_protocol.errors import Refused
from playhall_protocol.records import Record, commitment_to, seed_from
from playhall_protocol.talk import RecordedClaim


class Step(NamedTuple):
    seat: int
    move: Any
    events: list[Any]


class Replay:
    """A recorded game, at its opening until `steps` plays it. Faults raise `BadRecord`."""

    def __init__(self, record: Record) -> None:
        check_format(record.format)
        seed = bytes.fromhex(record.seed) if record.seed else ZERO_SEED
        self.fair_deal = _verify_deal(record, seed)
        with _faults_reported():
            game = self.game = find_game(record.game)
            rules = game.parse_rules(record.seats, record.rules)
            self.engine = game.start(record.seats, rules, seed, record.deal, record.revision)
            self.rules = self.engine.rules  # an older revision may fill in its own defaults
            self.referee = Referee(self.engine, game_id=record.id)
            moves = [(seat, game.parse_move(move)) for seat, move in record.moves]
        self.record = record.model_copy(update={"moves": tuple(moves)})

    def claims(self) -> dict[int, list[RecordedClaim]]:
        """Return the record's valid claims, by the number of moves made before each."""
        claims: dict[int, list[RecordedClaim]] = {}
        for said in self.record.talk or ():
            with suppress(Refused):
                check_claim(self.game, self.engine, said.seat, said.claim)
                if said.seat < self.record.seats:
                    claims.setdefault(said.at, []).append(said)
        return claims

    def steps(self) -> Iterator[Step]:
        """Make the moves one at a time, and then check the recorded result."""
        for index, (seat, move) in enumerate(self.record.moves):
            with _faults_reported(index):
                self.referee.play(PlayedMove(seat, move))
            yield Step(seat, move, self.engine.events[self.referee.new_events_from :])
        if self.record.result is not None:
            _check_result(self.record.result, self.engine.result)


def replay(record: Record) -> AnyEngine:
    """Return the game as the record's last move leaves it."""
    game = Replay(record)
    for _ in game.steps():
        pass
    return game.engine


@contextmanager
def _faults_reported(move: int | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise BadRecord(refusal.message, refusal.code, move) from None
    except Exception as error:  # in a plug-in, which must not hide the records after this one
        raise BadRecord(f"the game's code raised {error!r}", move=move) from error


def _verify_deal(record: Record, seed: bytes) -> bool:
    """Check the seed and commitment, and return whether they prove a fair deal."""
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
    same = (sorted(claimed.winners), claimed.reason) == (sorted(actual.winners), actual.reason)
    if not same or claimed.scores not in (None, actual.scores):
        raise BadRecord(
            f"the recorded result is {claimed.model_dump_json()}, "
            f"but the moves give {actual.model_dump_json()}"
        )
