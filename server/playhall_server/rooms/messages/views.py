"""The `room` message for members, and the summary and invitation for everyone else."""

import logging
from collections.abc import Callable

from playhall_engine.game import Game
from playhall_protocol import to_client
from playhall_protocol.base import Options, placeholders
from playhall_protocol.records import commitment_to
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.log.state import RoomState

log = logging.getLogger(__name__)


def room_message(room: RoomState, connected: Callable[[Member], bool]) -> dict[str, object]:
    """Return a spectator's `room` message. Tests check it against the protocol's model."""

    def describe(member: Member) -> dict[str, object]:
        return {
            "player": member.player,
            "name": member.name,
            "bot": member.bot,
            "connected": connected(member),
            "muted": member.player in room.moderation.muted,
            "kind": member.kind,
        }

    setup, match = room.setup, room.match
    rematch = [member.player for member in room.members.values() if member.wants_rematch]
    want_seats = [member.player for member in room.members.values() if member.wants_seat]
    return {
        **({"tournament": setup.tournament} if setup.tournament else {}),
        **({"rematch": rematch} if setup.strangers else {}),
        **({"unready": room.unready} if room.unready else {}),
        **({"want_seats": want_seats} if want_seats else {}),
        "type": "room",
        "code": room.code,
        "game": setup.game,
        "rules": rules_in_force(room),
        "clock": setup.clock,
        "public": setup.public,
        "bot_chat": setup.bot_chat,
        "paced": setup.paced,
        "locked": room.moderation.locked,
        "status": room.status,
        "game_id": match.game_id if match else None,
        "commitment": commitment_to(bytes.fromhex(room.secret)),
        "host": room.host,
        "seats": [
            {**describe(owner), "stand_in": owner.away} if owner else None
            for owner in room.owners()
        ],
        "spectators": [describe(member) for member in room.members.values() if member.seat is None],
        "lineup": room.lineup(),
        "wins": {player: wins for player, wins in room.wins.items() if player in room.members},
        "played": room.played,
        "drawn": room.drawn,
        "seat": None,
    }


def rules_in_force(room: RoomState) -> Options:
    """Return the room's rules. A game that began under an older revision has its own defaults."""
    match = room.match
    if match and match.running and match.engine.revision < room.game.revision:
        rules: Options = match.engine.rules.model_dump(mode="json")
        return rules
    return room.setup.rules


def help_and_warnings(game: Game, seats: int, rules: Options) -> dict[str, list[str]]:
    """Return the help and warnings that `room` has for a client that asked for words."""
    try:
        narrator = game.narrator(game.read_rules(rules), placeholders(seats))
        return {"help": [*map(str, narrator.help())], "warnings": [*map(str, narrator.warnings())]}
    except Exception:  # a plug-in's fault; the room can do without its help
        log.exception("a game's help failed", extra={"game": game.name})
        return {"help": [], "warnings": []}


def summary(room: RoomState) -> to_client.RoomSummary:
    return to_client.RoomSummary(
        code=room.code,
        game=room.setup.game,
        status=room.status,
        seats=room.setup.seats,
        free=room.owners().count(None),
    )


def invitation(room: RoomState) -> to_client.Invitation:
    host = room.members.get(room.host or "")
    return to_client.Invitation(
        **vars(summary(room)),
        title=room.game.title,
        host=host.name if host else None,
        locked=room.moderation.locked,
        bot_seats=len(room.bots_that_give_way()),
    )
