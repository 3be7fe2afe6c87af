"""Chat and claims."""

from playhall_engine.claims import CLAIMS_PER_SEAT, channel_for, check_claim, hearers
from playhall_protocol.base import with_names
from playhall_protocol.errors import Refused
from playhall_protocol.talk import EVERYONE, Chat, Claim
from playhall_protocol.to_server import Say
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log import names
from playhall_server.rooms.log.entries import Said
from playhall_server.rooms.room import Room


def chat(context: RequestContext, request: Say) -> None:
    room, member = context.membership()
    if member.player in room.moderation.muted:
        raise Refused("not_allowed", "the host has muted you")
    match = room.match if room.running else None
    channel = channel_for(match.engine if match else None, member.seat, request.to)
    worded = _checked_words(room, member.seat, request.claim) if request.claim else ""
    if not context.hall.usage.chats.take(member.player):
        raise Refused("rate_limited", "you are chatting too fast; wait a moment")
    line = Chat(
        name=member.name,
        player=member.player,
        seat=member.seat,
        text=request.text or worded,
        claim=request.claim,
        to=None if channel == EVERYONE else channel,
        game_id=match.start.game_id if match else None,
        at=match.seq if match else None,
    )
    heard_by = hearers(match.engine, channel) if match and line.to else None
    room.say(Said(line=line, hearers=heard_by, mentions=_mentions(room, line)))


def _mentions(room: Room, line: Chat) -> dict[str, str]:
    text = line.text.casefold()
    return {
        player: name
        for player, name in room.named.items()
        if name.casefold() in text or names.for_stand_in(name) == line.name
    }


def _checked_words(room: Room, seat: int | None, claim: Claim) -> str:
    if seat is None or not room.running:
        raise Refused("not_allowed", "only a seat in a running game can make a claim")
    match = room.running_match()
    check_claim(room.game, match.engine, claim)
    if sum(made.seat == seat for made in match.claims) >= CLAIMS_PER_SEAT:
        limit = f"you have made the {CLAIMS_PER_SEAT} claims that a seat may in one game"
        raise Refused("not_allowed", f"{limit}; plain chat still works")
    return with_names(match.narrator.claim(claim), room.lineup())
