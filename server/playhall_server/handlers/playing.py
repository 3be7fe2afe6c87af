"""Starting a game and making moves."""

from playhall_engine.referee.referee import stale_prompt
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Entropy, MakeMove, Start
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log.entries import EntropyAdded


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
    room = context.hosted_room_between_games()
    filled = sum(owner is not None for owner in room.owners())
    if filled < room.setup.seats:
        raise Refused("not_allowed", f"only {filled} of {room.setup.seats} seats are filled")
    room.start()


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
    if member.away and room.running:  # they were idle, and are back
        room.restore_roles(member)
        room.announce()
