"""Encoding a room's `state` messages: a head that everyone shares, and a tail for each seat."""

from collections.abc import Mapping

from playhall_engine.referee.views import SPECTATOR_PART, public_part, seat_part, words_for
from playhall_protocol.codec import Encoding, pack_head, pack_tail
from playhall_server.connections.peer import Peer
from playhall_server.rooms.log.match import Match
from playhall_server.rooms.log.state import RoomState

_TAIL_FIELDS = len(SPECTATOR_PART)


def frames(
    room: RoomState, match: Match, peers: Mapping[str | None, Peer], full: bool
) -> list[tuple[Peer, bytes]]:
    """Return a frame for each of the room's members that is among `peers`, which are by login."""
    heads: dict[Encoding, bytes] = {}
    made, now = [], room.now()
    for login, seat in room.viewers:
        if login not in peers:
            continue
        peer = peers[login]
        encoding = peer.encoding
        if peer.words:
            words = words_for(match, seat, now, full)
            head = pack_head(public_part(match, full, words), _TAIL_FIELDS, encoding)
        elif encoding in heads:
            head = heads[encoding]
        else:
            head = heads[encoding] = pack_head(public_part(match, full), _TAIL_FIELDS, encoding)
        made.append((peer, head + _tail(match, seat, now, encoding)))
    return made


def _tail(match: Match, seat: int | None, now: float, encoding: Encoding) -> bytes:
    """Encode a viewer's own fields. A waiting seat's are reused until its secrets change."""
    if seat is None:
        return pack_tail(SPECTATOR_PART, encoding)
    if seat in match.prompts:
        return pack_tail(seat_part(match, seat, now), encoding)
    last_private, last_encoding, tail = match.tails[seat]
    if last_encoding != encoding or last_private != match.engine.plain_private(seat):
        part = seat_part(match, seat, now)
        tail = pack_tail(part, encoding)
        match.tails[seat] = part["private"], encoding, tail
    return tail
