"""Chat and claims."""

from playhall_engine.referee.talk import hearers, line_outside_game
from playhall_protocol.errors import Refused
from playhall_protocol.talk import Chat
from playhall_protocol.to_server import Retract, Say
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log import names
from playhall_server.rooms.log.entries import Said
from playhall_server.rooms.room import Room


def chat(context: RequestContext, request: Say) -> None:
    room, member = context.membership()
    if member.player in room.moderation.muted:
        raise Refused("not_allowed", "the host has muted you")
    match, seat, name, player = room.match, member.seat, member.name, member.player
    if match:
        line = match.talk.make_line(seat, request, name, player, room.lineup())
    else:
        line = line_outside_game(seat, request, name, player)
    if not context.hall.usage.chats.take(player):
        raise Refused("rate_limited", "you are chatting too fast; wait a moment")
    heard_by = hearers(match.engine, line) if match and line.to else None
    room.say(Said(line=line, hearers=heard_by, mentions=_mentions(room, line)))


def retract(context: RequestContext, request: Retract) -> None:
    room, member = context.membership()
    if member.seat is None:
        raise Refused("not_allowed", "only a seat in a running game has claims to retract")
    room.retract(member.seat)


def _mentions(room: Room, line: Chat) -> dict[str, str]:
    text = line.text.casefold()
    return {
        player: name
        for player, name in room.logged_names.items()
        if name.casefold() in text or names.for_stand_in(name) == line.name
    }
