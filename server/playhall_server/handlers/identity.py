"""Who a connection is: `hello`, and what happens when it goes."""

import hashlib
import secrets
from functools import cache, partial

from playhall_protocol.codec import pack, plain
from playhall_protocol.errors import Refused
from playhall_protocol.games import GAMES
from playhall_protocol.to_client import GameOffer, Welcome
from playhall_protocol.to_server import Hello
from playhall_server import flow
from playhall_server.hall import Hall
from playhall_server.handlers.bots import go_off_call
from playhall_server.peer import Peer
from playhall_server.storage.writes import Player


@cache
def _games() -> list[dict[str, object]]:
    """Most of a welcome's bytes, and the same for everyone."""
    offers = [
        GameOffer(
            game=spec.name,
            min_seats=spec.min_seats,
            max_seats=spec.max_seats,
            rules_schema=spec.rules.model_json_schema(),
        )
        for spec in GAMES.values()
    ]
    return [plain(offer) for offer in offers]


def _hashed(token: str) -> str:
    # A token is 256 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


async def hello(hall: Hall, peer: Peer, request: Hello) -> None:
    if peer.player is not None:
        raise Refused("not_allowed", "this connection has already said hello")
    if request.token is None:
        token, player = _register(hall, peer, request)
    else:
        token, player = request.token, await recognise(hall, request.token)
        if player.name != request.name:
            player = player._replace(name=request.name)
            hall.journal.write(player)

    link = link_of(player, request.slot)
    hall.connect(peer, player, link)
    hall.journal.on_failure(peer, partial(_forget, hall, peer))

    room = hall.room_of.get(link)
    welcome = Welcome(
        player=player.id,
        token=token,
        room=room.code if room else None,
        games=[],
        bots=hall.workers.offers(),
        limits=hall.limits.stated(),
        url=hall.share_url,
    )
    hall.journal.send_frame(peer, pack({**plain(welcome), "games": _games()}, peer.encoding))
    if room is not None:
        member = room.by_link[link]
        if member.away:
            flow.restore_seat(hall, room, member, link)
        room.absent_since.pop(member.player, None)
        hall.announce_presence(room)
        hall.show_game(room, full=True, only=peer)


def _register(hall: Hall, peer: Peer, request: Hello) -> tuple[str, Player]:
    if not hall.usage.new_players.take(peer.address):
        raise Refused("rate_limited", "too many new players from your address; wait a moment")
    token = secrets.token_urlsafe(32)
    player = Player(secrets.token_hex(8), _hashed(token), request.name, request.bot)
    hall.journal.write(player)
    return token, player


async def recognise(hall: Hall, token: str) -> Player:
    player = await hall.store.player(_hashed(token))
    if player is None:
        raise Refused("bad_token", "this server does not know that token; say hello without one")
    return player


def link_of(player: Player, slot: str) -> str:
    return f"{player.id}/{slot}"


def _forget(hall: Hall, peer: Peer) -> None:
    """Undo a hello that could not be stored."""
    if hall.peers.get(peer.link) is peer:
        del hall.peers[peer.link]
    hall.workers.on_call.pop(peer, None)
    peer.player = None


def disconnected(hall: Hall, peer: Peer) -> None:
    """A socket has closed. Its seat stays; the others are only told."""
    hall.departures += 1
    go_off_call(hall, peer)
    if hall.peers.get(peer.link) is peer:
        del hall.peers[peer.link]
        if room := hall.room_of.get(peer.link):
            hall.announce_presence(room)
