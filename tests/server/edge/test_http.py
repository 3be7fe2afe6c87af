"""HTTP as RFC 9110 has it, and requests that are slow, huge or malformed."""

import asyncio
import gzip
import re
import socket
from contextlib import suppress
from email.utils import parsedate_to_datetime

import pytest

from playhall_server.edge import http_connection
from tests.support.server import fetch

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"


async def get(running, path="healthz", method="GET", **options):
    url = f"http://127.0.0.1:{running.port}/{path}"
    return await asyncio.to_thread(fetch, url, method, **options)


async def exchange(running, request):
    """Send these bytes, close that side, and return all that comes back."""
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    writer.write(request)
    writer.write_eof()
    try:
        return await reader.read()
    finally:
        writer.close()


def statuses(responses):
    return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d+)", responses)]


async def test_a_connection_is_kept_for_further_requests(running):
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    for _ in range(3):
        writer.write(HEALTH)
        assert statuses(await reader.readuntil(b"ok\n")) == [200]
    writer.close()


async def test_every_request_sent_before_a_half_close_is_answered_in_order(running):
    missing = b"GET /api/games/none HTTP/1.1\r\nHost: here\r\n\r\n"
    assert statuses(await exchange(running, (missing + HEALTH) * 150)) == [404, 200] * 150


@pytest.mark.parametrize("path", ["", "healthz", "nothing", "api/server", "ws"])
async def test_every_response_has_a_date_and_the_security_headers(running, path):
    headers = (await get(running, path))[1]
    assert parsedate_to_datetime(headers["Date"]).tzname() == "UTC"
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Server"]) == ("nosniff", None)


@pytest.mark.parametrize("held", ["{}", '"a", {} ,W/"b"', "*"])
async def test_a_page_that_the_client_has_gets_304_with_no_length(running, held):
    etag = (await get(running, ""))[1]["ETag"]
    for spelling in (etag, etag.removeprefix("W/")):
        status, headers, body = await get(running, "", If_None_Match=held.format(spelling))
        assert (status, headers["ETag"], headers["Content-Length"], body) == (304, etag, None, b"")
    assert (await get(running, "", If_None_Match='"a", "b"'))[0] == 200


@pytest.mark.parametrize(
    ("accepted", "gzipped"),
    [
        ("gzip", True),
        ("br, GZip ; q=0.001", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip; Q=0.000", False),
        ("br, *;q=0", False),
        ("notgzip", False),
    ],
)
async def test_gzip_is_sent_only_if_it_is_accepted(running, accepted, gzipped):
    _, headers, body = await get(running, "", Accept_Encoding=accepted)
    assert (headers["Content-Encoding"] == "gzip", headers["Vary"]) == (gzipped, "Accept-Encoding")
    assert (gzip.decompress(body) if gzipped else body) == b"x" * 5000


@pytest.mark.parametrize("body", [b"a=1", b"x" * 2**18, iter([b"in", b"chunks"])], ids=type)
async def test_a_post_with_a_body_is_refused_in_words(running, body):
    status, headers, _ = await get(running, method="POST", body=body)
    assert (status, headers["Allow"]) == (405, "GET, HEAD")


async def test_another_apps_large_cookie_does_no_harm(running):
    assert (await get(running, Cookie="a=" + "b" * 60_000))[0] == 200


POST = b"POST / HTTP/1.1\r\nHost: here\r\n"
ODD_REQUESTS = {
    "the absolute form": (b"GET http://here/healthz HTTP/1.1\r\nHost: here\r\n\r\n", 200),
    "HTTP/1.0": (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
    "no host": (b"GET / HTTP/1.1\r\n\r\n", 400),
    "TLS": (b"\x16\x03\x01\x02\x00", 400),
    "two lengths": (POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
    "a bad chunk": (POST + b"Transfer-Encoding: chunked\r\n\r\nnonsense\r\n", 400),
    "a bad chunk, late": (
        POST + b"Transfer-Encoding: chunked\r\n\r\n" + b"9\r\n123456789\r\n" * 99 + b"?\r\n",
        405,
    ),
    "a body that never comes": (POST + b"Content-Length: 999999999999\r\n\r\n", 405),
    "a huge header": (POST + b"Cookie: " + b"a" * 2**20, 431),
    "many headers": (POST + b"a: b\r\n" * 10_000 + b"\r\n", 431),
    "no upgrade": (b"GET /ws HTTP/1.1\r\nHost: here\r\n\r\n", 426),
    "no key": (
        b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n",
        400,
    ),
}


@pytest.mark.parametrize("name", ODD_REQUESTS)
async def test_an_odd_request_gets_its_status(running, name):
    request, status = ODD_REQUESTS[name]
    response = await exchange(running, request)
    assert statuses(response) == [status]
    assert b"\r\ndate: " in response.lower()


@pytest.mark.parametrize(
    "start", [b"GET /", HEALTH + b"GET /", POST + b"Content-Length: 999\r\n\r\n"]
)
@pytest.mark.parametrize("seconds", [1])
async def test_a_request_that_drips_in_is_cut_off(running, start):
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    writer.write(start)
    ended = asyncio.ensure_future(reader.read())
    for _ in range(900):
        if (await asyncio.wait([ended], timeout=0.1))[0]:
            break
        writer.write(b"a")
    assert ended.done()
    with suppress(ConnectionError):
        await ended
    writer.close()


@pytest.mark.parametrize(("slowest", "whole"), [(4096, True), (2**40, False)])
@pytest.mark.parametrize("seconds", [1])
async def test_a_reader_has_time_in_proportion_to_the_response(
    running, monkeypatch, slowest, whole
):
    monkeypatch.setattr(http_connection, "SLOWEST_READER_BYTES_PER_SECOND", slowest)
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", running.port))
    reader, writer = await asyncio.open_connection(sock=raw)
    writer.write(b"GET /large.js HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n")
    await reader.readuntil(b"\r\n\r\n")
    await asyncio.sleep(1.3)  # longer than a request may take
    assert (len(await reader.read()) == 6 * 2**20) is whole
    writer.close()


async def test_it_goes_on_listening_when_a_client_resets_while_being_accepted(running, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, faults = loop.sock_accept, [OSError(64, "The network name is no longer available")] * 2

    async def as_on_windows(listener):
        if faults:
            raise faults.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", as_on_windows)
    for _ in range(3):
        assert (await get(running))[0] == 200
    assert not faults
