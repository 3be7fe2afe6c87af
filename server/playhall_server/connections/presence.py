"""The connection that speaks for each login."""

from playhall_protocol.base import CLOSE_DISPLACED
from playhall_server.connections.peer import Peer
from playhall_server.storage.writes import Player


class Presence:
    def __init__(self) -> None:
        self.peers: dict[str | None, Peer] = {}  # by login

    def connect(self, peer: Peer, player: Player, login: str) -> None:
        self.displace(login)
        peer.player, peer.login = player, login
        self.peers[login] = peer

    def displace(self, login: str) -> None:
        if older := self.peers.get(login):
            older.close(CLOSE_DISPLACED, "you have connected from somewhere else")

    def disconnect(self, peer: Peer) -> bool:
        """Remove a peer. Return False if it had no login, or another connection has taken it."""
        if self.peers.get(peer.login) is not peer:
            return False
        del self.peers[peer.login]
        return True
