"""Dealing and moving."""

import secrets

from playhall_games.registry import REVISION
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Entropy, MakeMove, Start
from playhall_server import flow
from playhall_server.handlers.call import Call
from playhall_server.rooms.entries import Shared, Started


def entropy(call: Call, request: Entropy) -> None:
    room, member = call.membership()
    if member.seat is None:
        raise Refused("not_allowed", "only a seated player adds to the deal's seed")
    if room.running:
        raise Refused("not_allowed", "this game is dealt; wait for the next commitment")
    if member.player in room.entropy:
        raise Refused("not_allowed", "you have already added to this deal's seed")
    call.hall.change(room, Shared(player=member.player, entropy=request.text))


def start(call: Call, request: Start) -> None:
    hall, room = call.hall, call.hosted_room_between_games()
    players = [flow.as_recorded(owner) for owner in room.owners() if owner]
    if len(players) < room.setup.seats:
        raise Refused("not_allowed", f"only {len(players)} of {room.setup.seats} seats are filled")
    started = Started(
        game_id=secrets.token_hex(16),
        setup=room.setup,
        revision=REVISION,
        secret=room.secret,
        entropy=list(room.entropy.values()),
        players=players,
        step=room.next_step,
        at_ms=int(hall.clock() * 1000),
    )
    hall.change(room, started)
    hall.announce(room)
    hall.show_game(room, full=True)


def move(call: Call, request: MakeMove) -> None:
    room, member = call.membership()
    if member.seat is None:
        raise Refused("not_allowed", "you are watching, so you cannot move")
    prompt = room.match.prompts.get(member.seat) if room.match else None
    if prompt is None or prompt.id != request.prompt:
        raise Refused("stale_prompt", f"prompt {request.prompt} is not open for your seat")
    if room.paused_at is not None:
        raise Refused("not_allowed", "the game is paused")
    flow.play(call.hall, room, member.seat, request.move, assisted=member.is_stand_in)
