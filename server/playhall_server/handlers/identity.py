"""Identifying a connection with `hello`, and cleaning up when it closes."""

import hashlib
import secrets
from functools import cache, partial

from playhall_engine.installed import installed_games
from playhall_protocol.codec import Encoding, pack_head, pack_tail, plain
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Notice, Welcome
from playhall_protocol.to_server import Hello
from playhall_server.club.club import Club
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers import arrivals
from playhall_server.handlers.passwords import require_password
from playhall_server.handlers.renaming import store_name
from playhall_server.rooms.log.names import visible
from playhall_server.storage.writes import IdleSince, Player


@cache
def _packed_games(encoding: Encoding) -> bytes:
    """Return the packed list of games, which is most of a `welcome` and the same for everyone."""
    games = [plain(game.offer) for game in installed_games().values()]
    return pack_tail({"games": games}, encoding)


def hashed(token: str) -> str:
    """Return what is stored of a token. It is random, so it needs no salt or slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(32)


async def hello(club: Club, peer: Peer, request: Hello) -> None:
    hall = club.hall
    if peer.player is not None:
        raise Refused("not_allowed", "this connection has already said hello")
    if request.token is None:
        await require_password(club, peer, request.password)
        token, player = _register(hall, peer, request)
    else:
        token, player = request.token, await authenticate(club, request.token)
        if (name := visible(request.name or player.name)) != player.name:
            player = store_name(club, player, name)

    peer.words, peer.ready_check = request.words, request.ready_check
    hall.presence.connect(peer, player, login_of(player, request.slot))
    hall.journal.on_failure(peer, partial(_undo_hello, hall, peer))
    send_welcome(club, peer, player, token)


def send_welcome(club: Club, peer: Peer, player: Player, token: str) -> None:
    """Send `welcome`, and then the state of the login's room, tournaments and queue."""
    hall, login = club.hall, peer.login
    room, followed = hall.directory.room_of.get(login), club.tournaments.followed_by(login)
    # After a failover, a table and its tournament may be on different nodes.
    at_table_of = room.setup.tournament if room and room.running else None
    seeking = room is None and login in club.queues.seeks
    welcome = Welcome(
        player=player.id,
        name=player.name,
        token=token,
        room=room.code if room else None,
        games=[],
        bots=hall.workers.offers(),
        limits=hall.limits.as_published(),
        url=hall.share_url,
        server_name=club.name,
        tournament=followed[0].code if followed else at_table_of,
        seeking=seeking,
    )
    own = plain(welcome)
    del own["games"]
    hall.journal.send_frame(peer, pack_head(own, 1, peer.encoding) + _packed_games(peer.encoding))
    if reason := hall.directory.unopenable_by_login.get(login):
        hall.journal.send(peer, Notice(text=reason))
    if room is not None:
        room.restore_roles(room.by_login[login])
        room.announce_presence(about=room.by_login[login])
        room.send_chat_log(peer)
        room.send_state(only=peer)
        arrivals.tell_of_stand_in(room, player.id)
    for tournament in reversed(followed):
        club.tournaments.catch_up(tournament, player.id, peer)
    if seeking:
        club.queues.send_status(login)
    club.announcement.show_to_newcomer(peer)


def _register(hall: Hall, peer: Peer, request: Hello) -> tuple[str, Player]:
    if not hall.usage.new_players.take(peer.address):
        raise Refused("rate_limited", "too many new players from your address; wait a moment")
    token = new_token()
    player = Player(secrets.token_hex(8), hashed(token), visible(request.name or ""), request.bot)
    hall.journal.write(player)
    return token, player


async def authenticate(club: Club, token: str) -> Player:
    count = None
    while count != club.commands.disconnect_count:  # read again if a ban overtook the read
        count = club.commands.disconnect_count
        account = await club.hall.store.account(hashed(token))
    if account is None:
        raise Refused("bad_token", "this server does not know that token; say hello without one")
    if account.banned:
        raise Refused("not_allowed", "you are banned from this server")
    if account.idle:
        club.hall.journal.write(IdleSince(account.player.id, None))
    return account.player


def login_of(player: Player, slot: str) -> str:
    return f"{player.id}/{slot}"


def _undo_hello(hall: Hall, peer: Peer) -> None:
    """Undo a hello that could not be stored."""
    if hall.presence.disconnect(peer) and (room := hall.directory.room_of.get(peer.login)):
        room.update_absences()
    hall.workers.on_call.pop(peer, None)
    peer.player = None


def disconnected(hall: Hall, peer: Peer) -> None:
    """Handle a closed socket. Its player keeps their seat, and the others are told."""
    hall.workers.remove(peer)
    if hall.presence.disconnect(peer) and (room := hall.directory.room_of.get(peer.login)):
        room.announce_presence(about=room.by_login[peer.login])
