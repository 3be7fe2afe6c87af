"""Starting a game and making moves."""

from playhall_engine.referee.referee import stale_prompt
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Entropy, MakeMove, Ready, Start
from playhall_server.handlers import arrivals
from playhall_server.handlers.context import RequestContext, require_no_game
from playhall_server.rooms.log.entries import EntropyAdded, Member
from playhall_server.rooms.room import Room


def entropy(context: RequestContext, request: Entropy) -> None:
    room, member = context.membership()
    if member.seat is None:
        raise Refused("not_allowed", "only a seated player adds to the deal's seed")
    if room.running:
        raise Refused("not_allowed", "this game is dealt; wait for the next commitment")
    if member.player in room.entropy:
        raise Refused("not_allowed", "you have already added to this deal's seed")
    room.change(EntropyAdded(player=member.player, entropy=request.text))


def start(context: RequestContext, request: Start) -> None:
    room, member = context.membership()
    if room.setup.strangers:
        _ask_for_rematch(room, member)
    else:
        _require_full_table(context.hosted_room_between_games())
        room.start()


def _ask_for_rematch(room: Room, member: Member) -> None:
    """Deal once every person at a table of strangers has asked. A bot is always willing."""
    require_no_game(room)
    if member.seat is None:
        raise Refused("not_allowed", "only a seated player can ask for a rematch")
    _require_full_table(room)
    others = [one for one in room.owners() if one and one is not member]
    if all(one.bot or one.wants_rematch for one in others):
        asked = [one for one in room.members.values() if one.wants_rematch]
        room.change(*(one.changed(wants_rematch=False) for one in asked))
        room.start()
    elif not member.wants_rematch:
        room.change(member.changed(wants_rematch=True))
        room.announce()
        room.notify(f"{member.name} would like to play again.", but=member)


def _require_full_table(room: Room) -> None:
    filled = sum(owner is not None for owner in room.owners())
    if filled < room.setup.seats:
        raise Refused("not_allowed", f"only {filled} of {room.setup.seats} seats are filled")


def ready(context: RequestContext, request: Ready) -> None:
    room, member = context.membership()
    room.ready_check.stop_waiting_for(member.seat)


def move(context: RequestContext, request: MakeMove) -> None:
    room, member = context.membership()
    move = room.game.parse_move(request.move, request=True)
    if member.seat is None:
        raise Refused("not_allowed", "you are watching, so you cannot move")
    if room.match is None:
        raise stale_prompt(request.prompt)
    room.match.check_prompt(member.seat, request.prompt)
    if room.paused_at is not None:
        raise Refused("not_allowed", "the game is paused")
    room.play(member.seat, move, assisted=member.is_stand_in)
    if room.unready:
        room.ready_check.stop_waiting_for(member.seat)
    if member.away and room.running:  # they were idle, and are back
        room.restore_roles(member)
        room.announce()
        arrivals.tell_of_stand_in(room, member.player)
