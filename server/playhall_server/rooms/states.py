"""The `state` message, put together from pieces so that none is encoded twice.

Tests check every frame against the protocol's models.
"""

from playhall_protocol.codec import Encoding, join_fields, pack_fields, plain
from playhall_server.rooms.match import Match
from playhall_server.rooms.room import Room

_FIELDS = 10  # seven public ones, the seat and its secrets, and the prompt
_ENCODINGS: tuple[Encoding, ...] = ("json", "msgpack")
_NO_SEAT = {one: pack_fields({"seat": None, "private": None}, one) for one in _ENCODINGS}
_NO_PROMPT = {one: pack_fields({"prompt": None}, one) for one in _ENCODINGS}


def public_part(match: Match, encoding: Encoding, full: bool) -> bytes:
    engine = match.engine
    fields = {
        "type": "state",
        "game": match.start.setup.game,
        "seq": match.seq,
        "table": plain(engine.table()),
        "events": list(map(plain, engine.events if full else match.last_events)),
        "full": full,
        "result": plain(engine.result) if engine.result else None,
    }
    return pack_fields(fields, encoding)


def frame_for(
    seat: int | None, room: Room, match: Match, public: bytes, encoding: Encoding
) -> bytes:
    secrets, prompt = _NO_SEAT[encoding], _NO_PROMPT[encoding]
    if seat is not None:
        secrets = _private_part(seat, match, encoding)
        if seat in match.prompts:
            prompt = _prompt_part(seat, room, match, encoding)
    return join_fields((public, secrets, prompt), _FIELDS, encoding)


def _private_part(seat: int, match: Match, encoding: Encoding) -> bytes:
    """Encoded again only when the engine gives a new object."""
    private = match.engine.private(seat)
    known = match.packed_privates.get((seat, encoding))
    if known is None or known[0] is not private:
        packed = pack_fields({"seat": seat, "private": plain(private)}, encoding)
        known = match.packed_privates[seat, encoding] = (private, packed)
    return known[1]


def _prompt_part(seat: int, room: Room, match: Match, encoding: Encoding) -> bytes:
    prompt, clock = match.prompts[seat], room.setup.clock
    fields = {
        "id": prompt.id,
        "moves": list(map(plain, match.engine.moves(seat))),
        "ms_left": max(0, int((clock - (room.now() - prompt.since)) * 1000)) if clock else None,
    }
    return pack_fields({"prompt": fields}, encoding)
