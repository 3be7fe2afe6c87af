"""What each member is told about a room and its game.

The part that all members share is built once, as plain data in the shape of the protocol's models.
"""

from collections.abc import Callable

from playhall_protocol import to_client
from playhall_protocol.codec import plain
from playhall_protocol.records import commitment_to
from playhall_server.rooms.entries import Member
from playhall_server.rooms.match import Match
from playhall_server.rooms.room import Room

Message = dict[str, object]


def room_for_all(room: Room, connected: Callable[[Member], bool]) -> Message:
    """The `room` message as a spectator gets it."""

    def occupant(member: Member) -> to_client.Occupant:
        return to_client.Occupant(
            player=member.player,
            name=member.name,
            bot=member.bot,
            connected=connected(member),
            stand_in=member.away,
        )

    match = room.match
    message = to_client.Room(
        code=room.code,
        game=room.setup.game,
        rules=room.setup.rules,
        clock=room.setup.clock,
        public=room.setup.public,
        bot_chat=room.setup.bot_chat,
        status=room.status,
        game_id=match.start.game_id if match else None,
        commitment=commitment_to(bytes.fromhex(room.secret)),
        host=room.host,
        seats=[occupant(owner) if owner else None for owner in room.owners()],
        spectators=[
            to_client.Spectator(
                player=member.player, name=member.name, bot=member.bot, connected=connected(member)
            )
            for member in room.members.values()
            if member.seat is None
        ],
        lineup=[player.name for player in match.players] if match else [],
        seat=None,
    )
    return plain(message)


def state_for_all(match: Match, *, full: bool) -> Message:
    """The `state` message as a spectator gets it."""
    engine = match.engine
    return {
        "type": "state",
        "game": match.start.setup.game,
        "seq": match.seq,
        "seat": None,
        "table": plain(engine.table()),
        "private": None,
        "events": [plain(event) for event in (engine.events if full else match.last_events)],
        "full": full,
        "prompt": None,
        "result": plain(engine.result) if engine.result else None,
    }


def state_for(member: Member, room: Room, match: Match, shared: Message) -> Message:
    seat = room.seat_in_match(member)
    if seat is None:
        return shared
    message = {**shared, "seat": seat, "private": plain(match.engine.private(seat))}
    if prompt := match.prompts.get(seat):
        clock = room.setup.clock
        ms_left = max(0, int((clock - (room.now() - prompt.since)) * 1000)) if clock else None
        moves = [plain(move) for move in match.engine.moves(seat)]
        message["prompt"] = {"id": prompt.id, "moves": moves, "ms_left": ms_left}
    return message


def summary(room: Room) -> to_client.RoomSummary:
    return to_client.RoomSummary(
        code=room.code,
        game=room.setup.game,
        status=room.status,
        seats=room.setup.seats,
        free=room.owners().count(None),
    )
