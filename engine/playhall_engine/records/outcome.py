"""Deciding a game's outcome. Screens, tallies, standings and ratings all read what this decides."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from playhall_engine.engine import Engine, group_by_side
from playhall_engine.installed import find_game
from playhall_engine.records.replay import replay
from playhall_protocol.errors import Refused
from playhall_protocol.outcome import ForfeitCause, Outcome, SeatOutcome, Unrated, Verdict
from playhall_protocol.records import Record

Sides = Mapping[str, Sequence[int]]


def outcome_of(record: Record) -> Outcome:
    """Return the outcome stored with an ended game, or decide it if the record has none."""
    return record.outcome or decide(record, _sides_of(record), {})


def decide(record: Record, sides: Sides, declared: Mapping[int, ForfeitCause]) -> Outcome:
    """Return the outcome of an ended game, given the forfeits that were declared during it."""
    forfeits = {**_forfeits_in(record), **declared}
    stayed = set(range(record.seats)) - forfeits.keys()
    together = is_cooperative(record.seats, sides)
    if record.result:
        verdicts, by_forfeit = _played_out(record.seats, set(record.result.winners), sides, stayed)
    elif record.abandoned_by is None or together or "quit" in forfeits.values():
        verdicts, by_forfeit = dict.fromkeys(stayed, "stopped"), False
    else:
        winners = left_standing(record.seats, sides, set(forfeits)) or stayed
        verdicts, by_forfeit = _won_or_lost(stayed, winners), True

    side_of = {seat: name for name, side in sides.items() for seat in side}
    scores = dict(enumerate((record.result and record.result.scores) or ()))
    return Outcome(
        seats=tuple(
            SeatOutcome(
                verdict=verdicts.get(seat, "forfeited"),
                cause=forfeits.get(seat),
                by_forfeit=by_forfeit and verdicts.get(seat) in ("won", "drew"),
                side=side_of.get(seat),
                score=scores.get(seat),
            )
            for seat in range(record.seats)
        ),
        unrated=_why_unrated(record, together),
    )


def is_cooperative(seats: int, sides: Sides) -> bool:
    """Return whether every seat is on one side, so that all win or all lose."""
    return len(group_by_side(range(seats), sides)) == 1


def is_draw(seats: int, winners: set[int], sides: Sides) -> bool:
    """Return whether opponents all won, or none of them did."""
    return len(winners) in (0, seats) and not is_cooperative(seats, sides)


def left_standing(seats: int, sides: Sides, forfeited: set[int]) -> set[int]:
    """Return the seats that win a game cut short by forfeits: those with none on their side."""
    let_down = (side for side in sides.values() if forfeited.intersection(side))
    return set(range(seats)).difference(forfeited, *let_down)


def _played_out(
    seats: int, winners: set[int], sides: Sides, stayed: set[int]
) -> tuple[dict[int, Verdict], bool]:
    """Return the verdicts of the seats that did not forfeit, and whether forfeits decided them."""
    drawn = is_draw(seats, winners, sides)
    if is_cooperative(seats, sides) or (winners & stayed and not drawn):
        return _won_or_lost(stayed, winners), False
    # Nobody who stayed was beaten by another who stayed.
    if len(group_by_side(stayed, sides)) == 1:
        return dict.fromkeys(stayed, "won"), True
    return dict.fromkeys(stayed, "drew"), not drawn


def _won_or_lost(seats: set[int], winners: set[int]) -> dict[int, Verdict]:
    return {seat: "won" if seat in winners else "lost" for seat in seats}


def _forfeits_in(record: Record) -> dict[int, ForfeitCause]:
    """Return the forfeits that a record shows by itself."""
    if record.result:
        return dict.fromkeys(_mostly_assisted(record), "absent")
    if record.abandoned_by is None:
        return {}
    return {record.abandoned_by: "fault" if record.anonymous else "quit"}


def _mostly_assisted(record: Record) -> set[int]:
    """Return the seats whose last player had most of their moves made for them."""
    if not record.assisted:
        return set()
    assisted, handed_over = set(record.assisted), record.handed_over()
    balance: Counter[int] = Counter()
    for index, (seat, _) in enumerate(record.moves):
        if index not in handed_over:
            balance[seat] += 1 if index in assisted else -1
    # The server makes every move for a spare seat that it has no bot for.
    spare = {seat for seat, one in enumerate(record.players or ()) if one.bot and not one.player}
    return set(+balance) - spare


def _why_unrated(record: Record, together: bool) -> Unrated | None:
    if record.result is None and record.abandoned_by is None:
        return "stopped"
    if together:
        return "no_opponents"
    return "reassigned" if record.reassigned else None


def _sides_of(record: Record) -> Sides:
    """Return the sides at the end of a recorded game, or none if it cannot be replayed here."""
    with suppress(Refused):
        if find_game(record.game).engine.sides is not Engine.sides:
            return replay(record).sides()
    return {}
