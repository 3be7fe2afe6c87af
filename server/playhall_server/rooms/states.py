"""The `state` message: a head that everyone shares, and a tail for each seat.

Tests check every frame against the protocol's models.
"""

from collections.abc import Mapping

from playhall_protocol.codec import Encoding, keeping, pack_head, pack_tail, plain
from playhall_server.peer import Peer
from playhall_server.rooms.match import Match
from playhall_server.rooms.room import Room

_NO_SEAT = {"seat": None, "private": None, "prompt": None}
_kept_plain = keeping(plain)


def frames(
    room: Room, match: Match, peers: Mapping[str | None, Peer], full: bool
) -> list[tuple[Peer, bytes]]:
    """A frame for each of the room's members that is among `peers`, by link."""
    heads: dict[Encoding, bytes] = {}
    made = []
    for link, seat in room.viewers:
        if link not in peers:
            continue
        peer = peers[link]
        encoding = peer.encoding
        if encoding not in heads:
            heads[encoding] = _head(match, encoding, full)
        made.append((peer, heads[encoding] + _tail(seat, room, match, encoding)))
    return made


def _head(match: Match, encoding: Encoding, full: bool) -> bytes:
    engine = match.engine
    fields = {
        "type": "state",
        "game": match.start.setup.game,
        "seq": match.seq,
        "table": engine.plain_table(),
        "events": list(map(_kept_plain, engine.events if full else match.last_events)),
        "full": full,
        "result": plain(engine.result) if engine.result else None,
    }
    return pack_head(fields, len(_NO_SEAT), encoding)


def _tail(seat: int | None, room: Room, match: Match, encoding: Encoding) -> bytes:
    """A waiting seat's is encoded again only when its secrets change."""
    if seat is None:
        return pack_tail(_NO_SEAT, encoding)
    private = match.engine.plain_private(seat)
    if seat in match.prompts:
        prompt = _prompt(seat, room, match)
        return pack_tail({"seat": seat, "private": private, "prompt": prompt}, encoding)
    last_private, last_encoding, tail = match.tails[seat]
    if last_encoding != encoding or last_private != private:
        tail = pack_tail({"seat": seat, "private": private, "prompt": None}, encoding)
        match.tails[seat] = private, encoding, tail
    return tail


def _prompt(seat: int, room: Room, match: Match) -> dict[str, object]:
    prompt, clock = match.prompts[seat], room.setup.clock
    return {
        "id": prompt.id,
        "moves": list(map(_kept_plain, match.engine.moves(seat))),
        "ms_left": max(0, int((clock - (room.now() - prompt.since)) * 1000)) if clock else None,
    }
