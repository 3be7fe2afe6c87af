"""Carrying a connection from the node that holds its socket to the node that owns its room.

The owner runs an ordinary session for it, so rooms cannot tell a relayed player from a local one.
"""

import asyncio
import itertools
from dataclasses import dataclass

from playhall_protocol.codec import Encoding
from playhall_server.club.club import Club
from playhall_server.cluster.bus import Bus, Item
from playhall_server.cluster.remote_workers import RemoteWorkers
from playhall_server.cluster.rpc import Rpc
from playhall_server.connections.peer import CLOSE_RESTART, Peer
from playhall_server.handlers.renaming import show_name
from playhall_server.handlers.session import Session
from playhall_server.storage.writes import Player

_LOST = "the link between servers broke; reconnecting"


@dataclass
class Route:
    """A local socket whose requests go to another node."""

    relay: "Relay"
    peer: Peer
    node: int
    number: int
    released: asyncio.Future[bool] | None = None


class RelayedPeer(Peer):
    """A socket on another node, whose room is here."""

    def __init__(self, bus: Bus, node: int, number: int, address: str | None) -> None:
        super().__init__(address)
        self._bus, self._node, self._number = bus, node, number
        self.inbox: asyncio.Queue[Item] = asyncio.Queue()

    def send_to_edge(self, kind: str, *fields: object) -> None:
        self._bus.send(self._node, kind, self._number, *fields)

    def write(self, frame: bytes, encoding: Encoding) -> None:
        self.send_to_edge("out", frame)

    def close(self, code: int, reason: str) -> None:
        self.closing = True
        asyncio.get_running_loop().call_soon(self.send_to_edge, "close", code, reason)
        self.inbox.put_nowait(["detach"])

    def exempt(self) -> None:
        super().exempt()
        self.send_to_edge("exempt")


class Relay:
    def __init__(self, club: Club, url: str, cluster: str, node: int) -> None:
        self._club = club
        self._hall = hall = club.hall
        self.bus = Bus(url, cluster, node, lambda: ["workers", self._workers.describe_local()])
        self._workers = RemoteWorkers(hall.workers, self.bus)
        self._numbers = itertools.count()
        self._routes: dict[int, Route] = {}
        self._relayed_peers: dict[tuple[int, int], RelayedPeer] = {}
        self._sessions: set[asyncio.Task[None]] = set()
        self._rpc = Rpc(club.commands, self.bus)
        hall.on_rename, hall.call_other_nodes = self._broadcast_rename, self._rpc.call

    async def run(self) -> None:
        try:
            await self.bus.run(self)
        finally:
            for node in {*self.bus.others(), *(route.node for route in self._routes.values())}:
                self.broken(node)

    # At the socket's node

    def attach(self, peer: Peer, node: int) -> Route:
        route = Route(self, peer, node, next(self._numbers))
        self._routes[route.number] = route
        player = list(peer.player) if peer.player else None
        self.bus.send(node, "attach", route.number, peer.address, peer.encoding, player, peer.login)
        if peer.words:  # an item of its own, which a node that is yet to be upgraded skips
            self.bus.send(node, "words", route.number)
        if peer.ready_check:
            self.bus.send(node, "ready_check", route.number)
        return route

    def forward(self, route: Route, frame: bytes) -> None:
        self.bus.send(route.node, "in", route.number, frame)

    async def release(self, route: Route) -> bool:
        """Once its requests are answered, end the route unless its player is in a room there."""
        if route.number not in self._routes:
            return False
        route.released = asyncio.get_running_loop().create_future()
        self.bus.send(route.node, "release", route.number)
        return await route.released

    def detach(self, route: Route) -> None:
        if self._routes.pop(route.number, None):
            self.bus.send(route.node, "detach", route.number)
            if route.released and not route.released.done():
                route.released.set_result(False)

    def _from_owner(self, route: Route, kind: str, fields: Item) -> None:
        match kind:
            case "out":
                route.peer.write(fields[0], route.peer.encoding)
            case "exempt":
                route.peer.exempt()
            case "close":
                route.peer.close(*fields)
                self.detach(route)
            case "released" if route.released:
                route.released.set_result(fields[0])
                if fields[0]:
                    del self._routes[route.number]

    def _broadcast_rename(self, player: str, name: str) -> None:
        self.bus.broadcast("renamed", player, name)
        self._rename_routes(player, name)

    def _rename_routes(self, player: str, name: str) -> None:
        for peer in (route.peer for route in self._routes.values()):
            if peer.player and peer.player.id == player:
                peer.player = peer.player._replace(name=name)

    # At the room's node

    def _accept(self, node: int, fields: Item) -> None:
        number, address, encoding, player, login = fields
        relayed = self._relayed_peers[node, number] = RelayedPeer(self.bus, node, number, address)
        relayed.encoding = encoding
        if player:
            self._hall.presence.connect(relayed, Player(*player), login)
        task = asyncio.create_task(self._run_session(relayed, (node, number)))
        self._sessions.add(task)
        task.add_done_callback(self._sessions.discard)

    async def _run_session(self, relayed: RelayedPeer, key: tuple[int, int]) -> None:
        hall, session = self._hall, Session(self._club, relayed)
        try:
            while True:
                match await relayed.inbox.get():
                    case ["in", bytes(frame)]:
                        await session.receive_and_wait(
                            frame.decode() if relayed.encoding == "json" else frame
                        )
                    case ["release"]:
                        await hall.journal.flushed()
                        free = relayed.login not in hall.directory.room_of
                        relayed.send_to_edge("released", free)
                        if free:
                            return
                    case _:
                        return
        finally:
            del self._relayed_peers[key]
            session.end()

    # From the bus

    def received(self, node: int, item: Item) -> None:
        match item:
            case ["out" | "exempt" | "close" | "released" as kind, number, *fields]:
                if route := self._routes.get(number):
                    self._from_owner(route, kind, fields)
            case ["attach", *fields]:
                self._accept(node, fields)
            case ["words", number] if (node, number) in self._relayed_peers:
                self._relayed_peers[node, number].words = True
            case ["ready_check", number] if (node, number) in self._relayed_peers:
                self._relayed_peers[node, number].ready_check = True
            case ["in" | "release" | "detach" as kind, number, *fields]:
                if relayed := self._relayed_peers.get((node, number)):
                    relayed.inbox.put_nowait([kind, *fields])
                elif kind != "detach":
                    self.bus.send(node, "close", number, CLOSE_RESTART, _LOST)
            case ["renamed", player, name]:
                self._rename_routes(player, name)
                show_name(self._club, player, name)
            case ["order", number, command, arguments]:
                self._rpc.on_request(node, number, command, arguments)
            case ["answer", number, answer]:
                self._rpc.on_response(node, number, answer)
            case ["displace", login]:
                self._hall.presence.displace(login)
            case ["workers", workers]:
                self._workers.update(node, workers)
            case ["to_worker", number, frame]:
                self._workers.deliver(number, frame)

    def broken(self, node: int) -> None:
        self._workers.update(node, [])
        for route in [route for route in self._routes.values() if route.node == node]:
            self._from_owner(route, "close", [CLOSE_RESTART, _LOST])
        for (edge, _), relayed in self._relayed_peers.items():
            if edge == node:
                relayed.close(CLOSE_RESTART, _LOST)
