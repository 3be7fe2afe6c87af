"""A WebSocket's handshake, its share of the loop, and its end."""

import asyncio
import gc
import json

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.server.sockets import CLOSE, TEXT, framed, handshake
from playhall_server.edge import websocket
from playhall_server.edge.http_connection import HttpConnection
from playhall_server.edge.pacing import CHUNK_BYTES
from playhall_server.edge.sockets import SocketPeer
from tests.support.server import fetch
from tests.support.wire import Wire

HELLO = framed(json.dumps({"type": "hello", "protocol": 1, "name": "Ada"}).encode(), TEXT)


def address(running):
    return f"ws://127.0.0.1:{running.port}/ws"


async def test_a_costly_long_message_delays_its_sender_and_nobody_else(running, monkeypatch):
    times = iter([0, 0.05])  # which earns a rest of a second
    monkeypatch.setattr(websocket, "thread_time", lambda: next(times))
    heavy, light = [await Wire.greeted(address(running)) for _ in range(2)]
    loop = asyncio.get_running_loop()
    began = loop.time()
    await heavy.socket.send("x" * (CHUNK_BYTES + 1))
    await heavy.until(lambda: heavy.last("error"))
    rested = asyncio.ensure_future(heavy.do("ping"))
    await light.do("ping")
    assert not rested.done()
    await rested
    assert loop.time() - began > 0.99


async def test_another_apps_large_cookie_does_no_harm(running):
    options = {"additional_headers": {"Cookie": "a=" + "b" * 60_000}}
    assert (await Wire.greeted(address(running), options=options)).last("welcome")


async def test_the_workers_port_takes_no_web_page(running):
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(running.worker_url, origin=f"http://127.0.0.1:{running.port}")


async def test_a_frame_sent_with_the_handshake_is_not_lost(running):
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    writer.write(handshake(running.port, "/ws") + HELLO)
    assert (await reader.readuntil(b'"welcome"')).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_what_came_before_a_close_is_carried_out(running):
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    create = framed(json.dumps({"type": "create", "game": "rps", "seats": 2}).encode(), TEXT)
    writer.write(handshake(running.port, "/ws") + HELLO + create + framed(b"", CLOSE))
    await reader.read()
    writer.close()
    async with asyncio.timeout(10):
        while not running.hall.directory.rooms or running.hall.presence.peers:
            await asyncio.sleep(0.01)
    assert len(running.hall.directory.rooms) == 1


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\x01a", 1002),  # unmasked
        (b"\x83\x80mask", 1002),  # no such opcode
        (b"\x80\x80mask", 1002),  # a continuation of nothing
        (b"\x82\xff" + (2**62).to_bytes(8), 1009),
        (b"\x02\xfe\x40\x00mask" + b"a" * 2**14 + b"\x80\x81maska", 1009),  # in fragments
    ],
    ids=range(5),
)
async def test_a_bad_frame_closes_the_connection_with_its_code(running, frame, code):
    client = await Wire.open(address(running))
    client.socket.transport.write(frame)
    assert await client.close_code() == code


@pytest.mark.parametrize("seconds", [1])
async def test_a_frame_that_is_never_finished_is_no_hello(running):
    client = await Wire.open(address(running))
    client.socket.transport.write(b"\x82\xfe\x10\x00mask")
    assert await client.close_code() == 1008


async def test_a_closed_connection_is_freed_without_a_collection(running):
    def connections():
        kinds = (websocket.WebSocket, HttpConnection, SocketPeer)
        return sum(type(one) in kinds for one in gc.get_objects())

    gc.collect()
    before = connections()
    gc.disable()
    try:
        for goodbye in ("close", "drop"):
            person = await Wire.greeted(address(running))
            await person.host("whot", 2)
            await person.socket.close() if goodbye == "close" else person.drop()
        await asyncio.to_thread(fetch, f"http://127.0.0.1:{running.port}/healthz")
        async with asyncio.timeout(10):
            while connections() > before:
                await asyncio.sleep(0.05)
    finally:
        gc.enable()
