"""A cluster's session, which forwards each request to the node of its room or of the club."""

from collections.abc import Awaitable
from functools import partial

from playhall_protocol.base import room_code
from playhall_protocol.codec import encode_request
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import (
    CreateTournament,
    Hello,
    Join,
    Offer,
    Request,
    ScreenRequest,
    Seek,
    Show,
    TournamentRequest,
)
from playhall_server.cluster.node import Node
from playhall_server.cluster.relay import Route
from playhall_server.connections.peer import Peer
from playhall_server.handlers import identity, lobby, screens
from playhall_server.handlers.session import Session
from playhall_server.storage.schema import CLUB

_FOR_THE_CLUB = {Seek, CreateTournament, *TournamentRequest.__subclasses__()}
_IN_ANOTHER_ROOM = "you are in another room; leave it first"


class RoutedSession(Session):
    def __init__(self, node: Node, peer: Peer) -> None:
        super().__init__(node.club, peer)
        self._node = node
        self._route: Route | None = None

    def end(self) -> None:
        if route := self._route:
            route.relay.detach(route)
        super().end()

    def _handle(self, request: Request) -> Awaitable[None] | None:
        known = self._peer.player is not None
        if isinstance(request, ScreenRequest):
            return self._handle_after(self._find_room_to_show(request), request)
        if self._peer.is_screen:
            return self._forward_or_handle(request)
        if type(request) is Hello and not known and request.token is not None:
            return self._handle_after(self._find_last_room(request, request.token), request)
        if type(request) is Join and known:
            return self._handle_after(self._find_room(room_code(request.room)), request)
        if type(request) in _FOR_THE_CLUB and known:
            return self._handle_after(self._find_room(CLUB), request)
        return self._forward_or_handle(request)

    async def _handle_after(self, finding: Awaitable[None], request: Request) -> None:
        await finding
        if pending := self._forward_or_handle(request):
            await pending

    def _forward_or_handle(self, request: Request) -> Awaitable[None] | None:
        if route := self._route:
            route.relay.forward(route, encode_request(request, self._peer.encoding))
            return None
        if type(request) is Offer and self._node.relay:
            self._node.relay.bus.send_heartbeat()
        return super()._handle(request)

    async def _find_last_room(self, hello: Hello, token: str) -> None:
        node, peer = self._node, self._peer
        player = await identity.authenticate(self._club, token)
        login = identity.login_of(player, hello.slot)
        owner = await node.owner(partial(node.store.owner_of_login, login))
        if node.relay:
            node.relay.bus.broadcast("displace", login)
        if owner is not None and node.relay:
            self._hall.presence.displace(login)
            # The owner answers the hello.
            self._route = node.relay.attach(peer, owner)
            peer.player, peer.login = player._replace(name=hello.name or player.name), login
            peer.words, peer.ready_check = hello.words, hello.ready_check

    async def _find_room_to_show(self, request: ScreenRequest) -> None:
        node, hall, peer = self._node, self._hall, self._peer
        await screens.admit(self._club, peer, request)
        if route := self._route:
            route.relay.detach(route)
            self._route = None
        code = room_code(request.room) if type(request) is Show and request.room else None
        if code and code not in hall.directory.rooms:
            lobby.require_guesses_left(hall, peer)
            owner = await node.owner(partial(node.store.owner_of_room, code))
            if owner is not None and node.relay and not peer.closing:
                await hall.journal.flushed()  # what is held for it must not come after the owner's
                self._route = node.relay.attach(peer, owner)

    async def _find_room(self, code: str) -> None:
        node, hall, peer = self._node, self._hall, self._peer
        if route := self._route:
            # The route is kept if it can be, since a queue or a tournament may be using it.
            if not await self._is_elsewhere(code, route.node):
                return
            if not await route.relay.release(route):
                raise Refused("not_allowed", _IN_ANOTHER_ROOM)
            self._route = None
            assert peer.player is not None
            hall.presence.connect(peer, peer.player, peer.login)
        # Whether it is in a room here, or has a player at all, may hang on a commit.
        await hall.journal.flushed()
        if peer.player is None or code in hall.directory.rooms:
            return
        if peer.login in hall.directory.room_of:
            if await self._is_elsewhere(code, node.store.epoch):
                raise Refused("not_allowed", _IN_ANOTHER_ROOM)
            return
        owner = await node.owner(partial(node.store.owner_of_room, code))
        if owner is not None and node.relay and not peer.closing:
            await hall.journal.flushed()  # what is held for it must not come after the owner's
            identity.disconnected(hall, peer)
            self._route = node.relay.attach(peer, owner)

    async def _is_elsewhere(self, code: str, here: int) -> bool:
        found = await self._node.store.owner_of_room(code)
        return found is not None and found[1] != here
