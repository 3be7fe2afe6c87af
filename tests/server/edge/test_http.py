"""Requests that the websockets library alone would drop or cut short."""

import asyncio
import gc
import socket

import pytest
from websockets.datastructures import Headers

from playhall_protocol.errors import PlayhallError
from playhall_server.app import server as app
from playhall_server.edge.admission import client_address, origin_allowed
from playhall_server.edge.websockets_adapter import GameConnection
from playhall_server.operations.settings import Settings, load_settings
from tests.support.server import fetch
from tests.support.wire import Wire

LARGE = 3 * 2**20


@pytest.fixture
async def running(tmp_path, monkeypatch):
    """A server in this process, whose page is larger than the kernel's buffers."""
    monkeypatch.setattr(app.garbage_collection, "configure", lambda: None)
    monkeypatch.setattr(app, "CLOSE_SECONDS", 0.2)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_bytes(b"x" * LARGE)
    settings = Settings(port=0, data_dir=tmp_path, flush=False, limits={"hello_seconds": 1})
    async with app.run_server(settings, tmp_path / "site") as server:
        yield server


async def status_of(running, method="GET", **options):
    url = f"http://127.0.0.1:{running.port}/healthz"
    return (await asyncio.to_thread(fetch, url, method, **options))[0]


@pytest.mark.parametrize("body", [b"a=1", b"x" * LARGE, iter([b"in", b"chunks"])], ids=type)
async def test_a_post_with_a_body_is_refused_in_words(running, body):
    assert await status_of(running, "POST", body=body) == 405


async def test_another_apps_large_cookie_does_no_harm(running):
    assert await status_of(running, Cookie="a=" + "b" * 60_000) == 200


async def test_a_slow_reader_gets_the_whole_response(running):
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", running.port))
    reader, writer = await asyncio.open_connection(sock=raw)
    writer.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
    await asyncio.sleep(1.5)  # longer than both of the library's timeouts
    assert len((await reader.read()).partition(b"\r\n\r\n")[2]) == LARGE
    writer.close()


async def test_a_closed_connection_is_freed_without_a_collection(running):
    def connections():
        return sum(type(one) is GameConnection for one in gc.get_objects())

    gc.collect()
    before = connections()
    gc.disable()
    try:
        for goodbye in ("close", "drop"):
            person = await Wire.greeted(f"ws://127.0.0.1:{running.port}/ws")
            await person.host("whot", 2)
            await person.socket.close() if goodbye == "close" else person.drop()
        await status_of(running)
        async with asyncio.timeout(10):
            while connections() > before:
                await asyncio.sleep(0.05)
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("hop", "address"),
    [
        ("192.0.2.7:51234", "192.0.2.7"),
        ("[2001:db8::7]:443", "2001:db8::/64"),
        ("[2001:db8::7]", "2001:db8::/64"),
        ("2001:db8::7", "2001:db8::/64"),
        ("[]:1", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(hop, address):
    settings = Settings(trusted_proxy=["127.0.0.1"])
    assert client_address("127.0.0.1", Headers({"X-Forwarded-For": hop}), settings) == address


def test_an_origin_without_its_scheme_is_refused_and_null_is_never_admitted():
    with pytest.raises(PlayhallError, match=r"should look like https://example\.org"):
        load_settings({"origins": ["example.org"]})
    assert not origin_allowed(Headers({"Origin": "null", "Host": ""}), Settings())
