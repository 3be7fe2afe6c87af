"""How a room's game ended: its forfeits, and its record with the outcome."""

from collections.abc import Iterator

from playhall_engine.records.outcome import Sides, decide
from playhall_protocol.outcome import ForfeitCause
from playhall_protocol.records import Handover, Record, RecordPlayer
from playhall_server.rooms.log.entries import (
    Forfeited,
    Moved,
    Reassigned,
    SecretCommitted,
    new_secret,
)
from playhall_server.rooms.log.match import Match


def forfeits(match: Match) -> dict[int, ForfeitCause]:
    """Return the forfeits declared so far, by seat."""
    return {entry.seat: entry.cause for entry in match.entries if type(entry) is Forfeited}


def final_record(match: Match) -> Record:
    """Return the record of an ended game, with its outcome, which the match then keeps."""
    return _record_with_outcome(match, match.engine.sides())


def ensure_outcome(match: Match) -> None:
    """Decide the outcome of an ended game that lacks one, as it does after a restart."""
    if not (match.running or match.outcome):
        final_record(match)


def stopped_record(match: Match) -> Record:
    """Return the record of a game whose code has failed, without running any more of it."""
    match.outcome = None  # the fault may have come after its last move
    return _record_with_outcome(match, {})


def _record_with_outcome(match: Match, sides: Sides) -> Record:
    record = match.full_record()
    if record.reassigned:
        record = record.model_copy(update={"handovers": tuple(_handovers(match))})
    match.outcome = match.outcome or decide(record, sides, forfeits(match))
    return record.model_copy(update={"outcome": match.outcome})


def _handovers(match: Match) -> Iterator[Handover]:
    holders, moves = list(match.start.players), 0
    for entry in match.entries:
        moves += type(entry) is Moved
        if type(entry) is Reassigned:
            before, holders[entry.seat] = holders[entry.seat], entry.player
            if not before.kind:  # the game is not in their history, so erasure could not find it
                before = RecordPlayer(name="An earlier player", bot=before.bot)
            yield Handover(at=moves, seat=entry.seat, before=before)


def next_deal(ended: Record | None) -> SecretCommitted:
    """Return the entry that adds an ended game to the room's tally, and readies the next."""
    outcome = ended and ended.outcome
    if not (ended and ended.players and outcome) or outcome.seats_that("stopped"):
        return SecretCommitted(secret=new_secret())
    winners = [one for seat in outcome.seats_that("won") if (one := ended.players[seat].player)]
    drawn = bool(outcome.seats_that("drew"))
    return SecretCommitted(secret=new_secret(), winners=winners, drawn=drawn)
