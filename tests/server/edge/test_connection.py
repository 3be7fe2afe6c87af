"""A connection by itself, with a receiver whose cost the test sets."""

import asyncio
import inspect

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, serve

from playhall_server.edge import websockets_adapter as connection


async def test_a_costly_long_message_delays_its_sender_and_nobody_else(monkeypatch):
    spent, heard = [0.0], asyncio.Queue()
    monkeypatch.setattr(connection, "thread_time", lambda: spent[0])

    def receive(message):
        spent[0] += 0.05  # which earns a rest of a second
        heard.put_nowait(message)

    async def attend(socket):
        socket.listen(receive, on_other_frame=lambda: None, on_backlog=lambda: None)
        await socket.finished()

    long = "x" * (connection.CHUNK_BYTES + 1)
    loop = asyncio.get_running_loop()
    async with serve(attend, "127.0.0.1", 0, create_connection=connection.GameConnection) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with connect(url, proxy=None) as heavy, connect(url, proxy=None) as light:
            began = loop.time()
            await heavy.send(long)
            await heavy.send("after the rest")
            assert await heard.get() == long
            await light.send("one")
            await light.send("two")
            assert [await heard.get() for _ in range(3)] == ["one", "two", "after the rest"]
            assert loop.time() - began > 0.99


def test_the_inner_parts_of_websockets_that_the_adapter_uses_are_still_there():
    def parameters(method):
        return list(inspect.signature(getattr(ServerConnection, method)).parameters)

    assert parameters("data_received") == ["self", "data"]
    assert parameters("process_event") == ["self", "event"]
    assert parameters("send_data") == ["self"]
    source = "".join(inspect.getsource(base) for base in ServerConnection.__mro__[:2])
    for use in ("self.process_event(", "self.paused = True", "self.protocol =", "self.loop ="):
        assert use in source
