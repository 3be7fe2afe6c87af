"""Dealing and moving."""

from playhall_engine.installed import game_of_move, installed_games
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
    # A malformed move is called so even outside a room, and before its prompt is looked at.
    room = context.hall.directory.room_of.get(context.peer.login)
    playing = room.game if room else next(iter(installed_games().values()))
    game = game_of_move(request.move, playing)
    move = game.parse_move(request.move, request=True)
    room, member = context.membership()
    if member.seat is None:
        raise Refused("not_allowed", "you are watching, so you cannot move")
    prompt = room.match.prompts.get(member.seat) if room.match else None
    if prompt is None or prompt.id != request.prompt:
        raise Refused("stale_prompt", f"prompt {request.prompt} is not open for your seat")
    if room.paused_at is not None:
        raise Refused("not_allowed", "the game is paused")
    room.game.check_move_type(move)
    room.play(member.seat, move, assisted=member.is_stand_in)
    if member.away and room.running:  # they were idle, and are back
        room.welcome(member)
        room.announce()
