"""Who may be in a room, and who may speak in it."""

from collections.abc import Collection

from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Kick, Lock, Mute
from playhall_server.handlers.context import RequestContext
from playhall_server.handlers.directing import find_directed
from playhall_server.rooms.log.entries import MAX_BARRED
from playhall_server.rooms.room import Room


def kick(context: RequestContext, request: Kick) -> None:
    if directed := find_directed(context, request.player):
        directed.kick(ban=request.ban)
        return
    room = context.hosted_room()
    if request.player is not None and request.seat is None:
        member = room.member_by_id(request.player)
    elif request.seat is not None and request.player is None:
        member = room.owner_of(request.seat)
    else:
        raise Refused("bad_message", "kick takes either a player or a seat")
    if member.player == room.host:
        raise Refused("not_allowed", "you cannot kick yourself; leave instead")
    is_rightful_host = member.player == room.rightful_host
    if request.ban and is_rightful_host:
        raise Refused("not_allowed", f"you only stand in for {member.name}, and cannot ban them")
    if request.ban:
        _moderate(room, banned=_with_player(room.moderation.banned, member.player))
    room.disconnect(member, f"the host {'banned' if request.ban else 'removed'} you from the room")
    room.remove(member, kicked=not is_rightful_host)


def lock(context: RequestContext, request: Lock) -> None:
    room = context.hosted_room()
    if request.on != room.moderation.locked:
        _moderate(room, locked=request.on)
        room.announce()
        room.notify(f"The host {'locked' if request.on else 'unlocked'} the room.")


def mute(context: RequestContext, request: Mute) -> None:
    if directed := find_directed(context, request.player):
        directed.mute(on=request.on)
        return
    room = context.hosted_room()
    member = room.member_by_id(request.player)
    if request.on and member.player == room.host:
        raise Refused("not_allowed", "you cannot mute yourself")
    others = [player for player in room.moderation.muted if player != member.player]
    _moderate(room, muted=_with_player(others, member.player) if request.on else others)
    room.announce()


def require_admission(
    room: Room, player: str, *, invited: bool = False, also: Collection[str] = ()
) -> None:
    """Refuse a banned player, and a newcomer to a locked room.

    A newcomer is also refused if any of `also`, the other players in their browser, is banned.
    """
    belongs = invited or player in room.members or player == room.rightful_host
    if not {player, *(() if belongs else also)}.isdisjoint(room.moderation.banned):
        banner = "director" if room.setup.tournament else "host"
        raise Refused("not_allowed", f"the {banner} has banned you from this room")
    if room.moderation.locked and not belongs:
        raise Refused("not_allowed", "the host has locked this room")


def _moderate(room: Room, **changes: object) -> None:
    room.change(room.moderation.model_copy(update=changes))


def _with_player(players: list[str], player: str) -> list[str]:
    if len(players) >= MAX_BARRED:
        raise Refused("not_allowed", f"a room bars {MAX_BARRED} players at most; lock it instead")
    return [*players, player]
