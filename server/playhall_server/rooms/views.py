"""What members and strangers are told about a room."""

from collections.abc import Callable

from playhall_protocol import to_client
from playhall_protocol.records import commitment_to
from playhall_server.rooms.entries import Member
from playhall_server.rooms.room import Room


def room_for_all(room: Room, connected: Callable[[Member], bool]) -> dict[str, object]:
    """The `room` message as a spectator gets it. Tests check it against the protocol's model."""

    def present(member: Member) -> dict[str, object]:
        return {
            "player": member.player,
            "name": member.name,
            "bot": member.bot,
            "connected": connected(member),
        }

    setup, match = room.setup, room.match
    return {
        "type": "room",
        "code": room.code,
        "game": setup.game,
        "rules": setup.rules,
        "clock": setup.clock,
        "public": setup.public,
        "bot_chat": setup.bot_chat,
        "status": room.status,
        "game_id": match.start.game_id if match else None,
        "commitment": commitment_to(bytes.fromhex(room.secret)),
        "host": room.host,
        "seats": [
            {**present(owner), "stand_in": owner.away} if owner else None for owner in room.owners()
        ],
        "spectators": [present(member) for member in room.members.values() if member.seat is None],
        "lineup": [player.name for player in match.players] if match else [],
        "seat": None,
    }


def summary(room: Room) -> to_client.RoomSummary:
    return to_client.RoomSummary(
        code=room.code,
        game=room.setup.game,
        status=room.status,
        seats=room.setup.seats,
        free=room.owners().count(None),
    )
