"""The `state` message: a game as one seat, or a spectator, sees it.

It is built as plain data for speed, and tests check every frame against the protocol's models.
It comes in two parts, so that a server can encode the public part once for the whole room.
"""

import math
from collections.abc import Sequence
from typing import Any

from playhall_engine.outcome_words import outcome_words
from playhall_engine.referee.referee import Referee
from playhall_protocol.codec import cached_by_identity, plain
from playhall_protocol.free_text import blanked, typed_fields
from playhall_protocol.layout import ShownLayout
from playhall_protocol.talk import EVERYONE
from playhall_protocol.to_client import Words

SPECTATOR_PART = {"seat": None, "private": None, "prompt": None}
_cached_plain = cached_by_identity(plain)


def state(referee: Referee, seat: int, now: float, *, full: bool, words: bool) -> dict[str, Any]:
    """Return a seat's whole message. A `full` one has every event, and not only the last move's."""
    in_words = words_for(referee, seat, now, full) if words else None
    return public_part(referee, full, in_words) | seat_part(referee, seat, now)


def public_part(referee: Referee, full: bool, words: Words | None = None) -> dict[str, object]:
    """Return the fields that are the same for everyone, with one viewer's `words` if given."""
    engine = referee.engine
    fields = {
        "type": "state",
        "game": engine.game,
        "seq": referee.seq,
        "table": engine.plain_table(),
        "events": list(map(_cached_plain, engine.events[0 if full else referee.new_events_from :])),
        "full": full,
        "result": plain(engine.result) if engine.result else None,
    }
    if referee.outcome:
        fields["outcome"] = plain(referee.outcome)
    if words:
        fields["words"] = plain(words)
    return fields


def seat_part(referee: Referee, seat: int, now: float) -> dict[str, object]:
    """Return the fields that only this seat may see."""
    engine, asked = referee.engine, None
    if prompt := referee.prompts.get(seat):
        legal = engine.moves(seat)
        moves = list(map(_cached_plain, legal))
        asked = {"id": prompt.id, "moves": moves, "ms_left": prompt.ms_left(now)}
        if typed := typed_fields(legal):
            asked["typed"] = list(map(plain, typed))
        if prompt.since > now:
            asked["wait_ms"] = math.ceil((prompt.since - now) * 1000)
    return {"seat": seat, "private": engine.plain_private(seat), "prompt": asked}


def words_for(referee: Referee, seat: int | None, now: float, full: bool) -> Words:
    """Return the state in the narrator's words, for a seat or a spectator."""
    engine, narrator, sentences = referee.engine, referee.narrator, referee.sentences()
    table, first_event = engine.table(), 0 if full else referee.new_events_from
    moves = engine.moves(seat) if seat is not None and seat in referee.prompts else ()
    private = None if seat is None else engine.private(seat)
    clocks = (prompt.ms_left(now) for prompt in referee.prompts.values())
    return Words(
        table=narrator.table(table),
        private=[] if seat is None else narrator.private(private),
        events=sentences[first_event:],
        calls=referee.calls[first_event:],
        phase_call=narrator.phase_call(table) if referee.running else "",
        moves=[narrator.move(blanked(move)) for move in moves],
        ending=narrator.ending(engine.result, table) if engine.result else None,
        outcome=outcome_words(referee.outcome, narrator.names, seat) if referee.outcome else None,
        ms=[int(1000 * narrator.pace(event)) for event in engine.events[first_event:]],
        ms_left=min((ms for ms in clocks if ms is not None), default=None),
        assisted=[one for seq, one in referee.assists.items() if full or seq == referee.seq],
        channels=list(engine.channels(seat)) if referee.running else [EVERYONE],
        roles=list(engine.roles_in_play()),
        secret_roles=referee.has_secret_roles,
        layout=_layout(referee, table, seat, private, moves),
    )


def _layout(
    referee: Referee, table: Any, seat: int | None, private: Any, moves: Sequence[Any]
) -> ShownLayout | None:
    layouts = referee.layouts
    if not layouts.described:
        return None
    mover = referee.moves[-1].seat if referee.moves else None
    new = slice(referee.new_events_from, None)
    layouts.follow(referee.seq, mover, referee.sentences()[new], referee.calls[new])
    return layouts.for_viewer(table, seat, private, moves)
