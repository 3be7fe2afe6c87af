"""The `state` message: a head that everyone shares, and a tail for each seat.

Tests check every frame against the protocol's models.
"""

import math
from collections.abc import Mapping

from playhall_protocol.codec import Encoding, cached_by_identity, pack_head, pack_tail, plain
from playhall_protocol.talk import EVERYONE
from playhall_protocol.to_client import Words
from playhall_server.connections.peer import Peer
from playhall_server.rooms.log.match import Match
from playhall_server.rooms.log.state import RoomState

_NO_SEAT = {"seat": None, "private": None, "prompt": None}
_cached_plain = cached_by_identity(plain)


def frames(
    room: RoomState, match: Match, peers: Mapping[str | None, Peer], full: bool
) -> list[tuple[Peer, bytes]]:
    """A frame for each of the room's members that is among `peers`, by login."""
    heads: dict[Encoding, bytes] = {}
    made = []
    for login, seat in room.viewers:
        if login not in peers:
            continue
        peer = peers[login]
        encoding = peer.encoding
        if peer.words:
            head = _head(match, encoding, full, _words(seat, room, match, full))
        elif encoding in heads:
            head = heads[encoding]
        else:
            head = heads[encoding] = _head(match, encoding, full)
        made.append((peer, head + _tail(seat, room, match, encoding)))
    return made


def _head(match: Match, encoding: Encoding, full: bool, words: Words | None = None) -> bytes:
    engine = match.engine
    fields = {
        "type": "state",
        "game": engine.game,
        "seq": match.seq,
        "table": engine.plain_table(),
        "events": list(map(_cached_plain, engine.events[0 if full else match.new_events_from :])),
        "full": full,
        "result": plain(engine.result) if engine.result else None,
    }
    if words:
        fields["words"] = plain(words)
    return pack_head(fields, len(_NO_SEAT), encoding)


def _words(seat: int | None, room: RoomState, match: Match, full: bool) -> Words:
    engine, narrator, sentences = match.engine, match.narrator, match.sentences()
    table, first_event = engine.table(), 0 if full else match.new_events_from
    moves = engine.moves(seat) if seat is not None and seat in match.prompts else ()
    clocks = (prompt.ms_left(room.now()) for prompt in match.prompts.values())
    return Words(
        table=narrator.table(table),
        private=[] if seat is None else narrator.private(engine.private(seat)),
        events=sentences[first_event:],
        moves=list(map(narrator.move, moves)),
        ending=narrator.ending(engine.result, table) if engine.result else None,
        ms=[int(1000 * narrator.pace(event)) for event in engine.events[first_event:]],
        ms_left=min((ms for ms in clocks if ms is not None), default=None),
        assisted=[assist for seq, assist in match.assists.items() if full or seq == match.seq],
        channels=list(engine.channels(seat)) if match.running else [EVERYONE],
        roles=list(engine.roles_in_play()),
    )


def _tail(seat: int | None, room: RoomState, match: Match, encoding: Encoding) -> bytes:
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


def _prompt(seat: int, room: RoomState, match: Match) -> dict[str, object]:
    prompt, now = match.prompts[seat], room.now()
    fields = {
        "id": prompt.id,
        "moves": list(map(_cached_plain, match.engine.moves(seat))),
        "ms_left": prompt.ms_left(now),
    }
    if prompt.since > now:
        fields["wait_ms"] = math.ceil((prompt.since - now) * 1000)
    return fields
