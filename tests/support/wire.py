"""A client that knows only the protocol's description, and uses none of Playhall's code."""

import asyncio
import itertools
import json
import random

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.inbox import Inbox, decoded

PATIENCE = 30


class Wire(Inbox):
    def __init__(self, socket, binary=False):
        super().__init__()
        self.socket = socket
        self.binary = binary
        self._ids = itertools.count(1)

    @classmethod
    async def open(cls, url, binary=False, **options):
        return cls(
            await connect(url, proxy=None, max_size=None, close_timeout=1, **options), binary
        )

    @classmethod
    async def greeted(cls, url, name="Ada", binary=False, options=None, **hello):
        client = await cls.open(url, binary, **(options or {}))
        await client.do("hello", protocol=1, name=name, **hello)
        return client

    async def send(self, type, **fields):
        request = {"type": type, "id": next(self._ids), **fields}
        await self.socket.send(msgpack.packb(request) if self.binary else json.dumps(request))
        return request["id"]

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            self.messages.append(decoded(await self.socket.recv()))
        return self.messages[-1]

    async def until(self, condition):
        while not (found := condition()):
            await self.receive()
        return found

    async def ask(self, type, **fields):
        request_id = await self.send(type, **fields)
        while True:
            message = await self.receive()
            if message["type"] in ("ok", "error") and message.get("id") == request_id:
                return message

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply

    async def host(self, game, seats, bots=(), **settings):
        """Make a room, seat bots in it, and give its code."""
        await self.do("create", game=game, seats=seats, **settings)
        for kind in bots:
            await self.do("add_bot", kind=kind)
        return self.room["code"]

    async def move(self):
        await self.until(lambda: self.prompt)
        await self.do("move", prompt=self.prompt["id"], move=random.choice(self.prompt["moves"]))

    async def play_out(self):
        while not (self.state and self.state["result"]):
            await (self.move() if self.prompt else self.receive())
        return self.state["result"]

    async def close_code(self):
        await asyncio.wait_for(self._drain(), PATIENCE)
        return self.socket.close_code

    async def _drain(self):
        try:
            async for frame in self.socket:
                self.messages.append(decoded(frame))
        except ConnectionClosed:
            await self.socket.wait_closed()

    def drop(self):
        self.socket.transport.abort()
