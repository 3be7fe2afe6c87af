"""`playhall serve --tls-cert --tls-key`, and the programs that connect to it."""

import asyncio
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from playhall_clients.terminal.net.api import Api
from tests.clients.terminal.driver import play
from tests.support.command import PLAYHALL
from tests.support.server import environment, run_playhall
from tests.support.tls_server import TlsServer
from tests.support.wire import Wire

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"PLAYHALL_LIMITS__HELLO_SECONDS": "3"}
    with TlsServer(tmp_path_factory.mktemp("tls"), "--no-limits", env=env) as server:
        yield server


@pytest.fixture
def trusted(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))


async def test_a_bot_and_a_built_in_worker_play_a_game(server, trusted, start_program, tmp_path):
    assert f"Playhall is open at {server.url}" in server.log
    person = await Wire.greeted(server.ws)
    code = await person.host("whot", 3, ["random"])
    bot = [*PLAYHALL, "bot", "streak", "--url", server.url, "--room", code]
    start_program(bot, env=environment(tmp_path))
    await person.until(lambda: all(person.room["seats"]))
    await person.do("start")
    assert await person.play_out()


async def test_the_terminal_plays_a_game(server, trusted, tmp_path):
    assert "GAME OVER" in await play(server.url, "whot", tmp_path)
    assert await Api(server.url.rstrip("/")).queues() == []


def test_admin_works_and_says_what_is_wrong_with_an_address(server, monkeypatch):
    def admin(url):
        return run_playhall(server.folder, "admin", "rooms", "--url", url)

    assert "begin with https://" in admin(f"127.0.0.1:{server.port}").stderr
    assert server.log.count("the address needs https://") == 1
    assert "set SSL_CERT_FILE to the certificate's file" in admin(server.url).stderr
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    assert admin(server.url).returncode == 0


def test_a_missing_certificate_stops_the_start_before_anything_is_made(tmp_path):
    refused = run_playhall(tmp_path, "serve", "--tls-cert", "no.pem", "--tls-key", "no.key")
    assert (refused.returncode, list(tmp_path.iterdir())) == (1, [])
    assert refused.stderr.startswith("playhall: cannot read the TLS certificate no.pem")


def test_a_handshake_that_never_comes_is_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as silent:
        assert silent.recv(1) == b""


async def test_a_huge_frame_is_refused_with_its_code(server, trusted):
    person = await Wire.greeted(server.ws)
    await person.socket.send("x" * 16385)
    assert await person.close_code() == 1009


async def test_a_client_that_never_reads_is_cut_off(server, trusted):
    narrow = socket.socket()  # or the kernel would soak up megabytes first
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    deaf = await Wire.greeted(server.ws, options={"sock": narrow, "ping_interval": None})
    await deaf.host("rps", 2)
    deaf.socket.transport.pause_reading()
    for _ in range(20):
        with suppress(ConnectionClosed):
            for _ in range(200):
                await deaf.send("chat", text="🃏" * 500)
        if cut_off := b'limit="backlog_bytes"} 1.0' in server.get("metrics")[2]:
            break
        await asyncio.sleep(0.05)
    deaf.drop()
    assert cut_off
