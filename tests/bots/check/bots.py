"""A sound bot that knows only the protocol, and bots that each get one thing wrong."""

import json

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus


class Good:
    def __init__(self):
        self.token = self.answered = self.socket = None
        self.moves = 0

    async def run(self, url, room):
        while True:
            try:
                async with connect(url, proxy=None) as self.socket:
                    await self.greet(room)
                    async for frame in self.socket:
                        await self.hear(json.loads(frame))
                return
            except ConnectionClosed:
                await self.dropped()
            except (InvalidStatus, OSError):
                return

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def greet(self, room):
        await self.send("hello", protocol=1, name="Mine", token=self.token)
        if self.token is None:
            await self.send("join", room=room)

    async def dropped(self):
        self.answered = None

    async def hear(self, message):
        self.token = message.get("token", self.token)
        if (prompt := message.get("prompt")) and prompt["id"] != self.answered:
            self.answered = prompt["id"]
            self.moves += 1
            if self.moves == 1:
                await self.slip(prompt)
            await self.answer(prompt)

    async def slip(self, prompt):
        """What it does before its first move."""

    async def answer(self, prompt):
        await self.send("move", prompt=prompt["id"], move=prompt["moves"][0])


class Resends(Good):
    async def slip(self, prompt):
        await self.answer(prompt)


class Garbles(Good):
    async def slip(self, prompt):
        await self.socket.send("{'type': '\x1b[31mmove'}")


class Shouts(Good):
    async def slip(self, prompt):
        await self.send("chat", text="a" * 20_000)


class Oversteps(Good):
    async def slip(self, prompt):
        await self.send("abort")


class Cheats(Good):
    async def slip(self, prompt):
        await self.send("move", prompt=prompt["id"], move={"type": "throw", "choice": "left"})


class Miscounts(Good):
    async def slip(self, prompt):
        await self.answer({**prompt, "id": 999_999})


class Sleeps(Good):
    async def answer(self, prompt):
        pass


class Quits(Good):
    async def slip(self, prompt):
        await self.send("leave")

    async def answer(self, prompt):
        pass


class ForgetsToken(Good):
    async def dropped(self):
        self.token = None


class NeverRepeats(Good):
    async def dropped(self):
        pass


class Lurks(Good):
    async def greet(self, room):
        await self.send("hello", protocol=1, name="Mine")


class Hosts(Lurks):
    async def greet(self, room):
        await super().greet(room)
        await self.send("create", game="rps", seats=2)


class MissesThePath(Good):
    async def run(self, url, room):
        await super().run(url.removesuffix("ws"), room)
