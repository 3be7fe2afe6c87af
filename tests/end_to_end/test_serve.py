"""The real command, as a host and a stranger meet it."""

import json
import socket
import time

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from playhall.commands import serve_banner
from tests.support.server import free_port, is_alive, run_playhall
from tests.support.wire import Wire


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("whot", ["streak", "random"]),
        ("avalon", ["logic"] * 3 + ["random"]),
        ("oracle", ["random"]),
    ],
)
async def test_a_person_plays_bot_processes_to_the_end(server, game, bots, binary):
    person = await Wire.greeted(server.ws, binary=binary)
    await person.host(game, len(bots) + 1, bots)
    await person.do("start")
    address = f"api/games/{person.room['game_id']}"
    assert server.get(address)[0] == 404
    result = await person.play_out()
    assert json.loads(server.get(address)[2])["result"] == result


async def test_a_bad_frame_gets_an_error_and_the_room_plays_on(server):
    person = await Wire.greeted(server.ws)
    await person.host("whot", 2, ["streak"])
    await person.do("start")
    for frame in ("not JSON", b"\xc1", "[]", "x" * 16384):
        await person.socket.send(frame)
    await person.until(lambda: len(person.all("error")) == 4)
    assert {error["code"] for error in person.all("error")} == {"bad_message"}
    assert await person.play_out()
    await person.socket.send("x" * 16385)
    assert await person.close_code() == 1009


async def test_answers_come_in_the_encoding_of_hello(server):
    client = await Wire.open(server.ws)
    await client.socket.send(b"\xc1")
    assert isinstance(await client.socket.recv(), bytes)
    await client.do("hello", protocol=1, name="Ada")
    await client.socket.send(b"\xc1")
    assert isinstance(await client.socket.recv(), str)


def test_the_http_routes(server):
    assert server.get("")[0] == 200
    assert server.get("nothing")[0] == server.get("../../etc/passwd")[0] == 404
    assert server.get("healthz", "DELETE")[0] == 405
    status, headers, body = server.get("healthz", "HEAD")
    assert (status, headers["Content-Length"], body) == (200, "3", b"")
    assert b"playhall_connections " in server.get("metrics")[2]


async def test_no_secret_reaches_the_log_or_the_metrics(start_server):
    server = start_server(env={"PLAYHALL_LOG_LEVEL": "debug"})
    person = await Wire.greeted(server.ws, name="Unusual Name")
    await person.host("avalon", 5, ["logic"] * 4)
    await person.do("start")
    await person.do("chat", text="a private remark")
    await person.play_out()
    record = json.loads(server.get(f"api/games/{person.room['game_id']}")[2])
    published = server.log + server.get("metrics")[2].decode()
    secrets = [person.token, record["seed"], record["secret"], server.key_file.read_text().strip()]
    assert not [s for s in [*secrets, "merlin", "Unusual", "remark"] if s in published]
    assert 'playhall_games_total{game="avalon"} 1.0' in published


@pytest.mark.slow
async def test_ctrl_c_stops_cleanly_and_no_bot_outlives_even_a_sigkill(start_server):
    server = start_server()
    person = await Wire.greeted(server.ws)
    await person.host("whot", 2, ["streak"])
    await person.do("start")
    workers = server.workers()
    assert workers
    assert server.stop() == 0
    assert await person.close_code() == 1001
    assert not any(map(is_alive, workers))
    assert "Traceback" not in server.log

    workers = server.start().workers()
    server.kill()
    deadline = time.monotonic() + 10
    while any(map(is_alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_alive, workers))


@pytest.mark.slow
async def test_a_crashed_worker_is_restarted_and_its_games_go_on(start_server):
    server = start_server()
    person = await Wire.greeted(server.ws)
    await person.host("avalon", 5, ["logic"] * 4)
    await person.do("start")
    await person.move()
    for worker in server.workers():
        worker.kill()
    assert await person.play_out()


def test_a_port_or_database_in_use_is_named(server, tmp_path):
    clash = run_playhall(tmp_path, "serve", "--port", server.port)
    assert (clash.returncode, clash.stdout) == (1, "")
    assert f"port {server.port} is already in use" in clash.stderr
    assert not list(tmp_path.iterdir())
    second = run_playhall(tmp_path, "serve", "--port", free_port(), "--db", server.db)
    assert second.returncode == 1
    assert second.stderr == f"playhall: another server is using the database {server.db}\n"


def test_backup_works_beside_a_running_server(server, tmp_path):
    assert run_playhall(tmp_path, "backup", tmp_path / "copy.db", "--db", server.db).returncode == 0
    assert (tmp_path / "copy.db").read_bytes().startswith(b"SQLite format 3")


def test_it_listens_on_loopback_unless_told_otherwise(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}


def test_the_lan_banner_has_the_address_and_its_qr_code(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(serve_banner, "lan_addresses", lambda: ["192.168.1.20"])
    serve_banner.show(serve_banner.page_urls("0.0.0.0", 8765), tmp_path, lan=True)
    shown = capsys.readouterr().out
    assert "Playhall is open at http://192.168.1.20:8765/" in shown
    assert sum("█" in line for line in shown.splitlines()) > 12


async def test_strangers_meet_the_limits(start_server):
    limits = {"CONNECTIONS_PER_ADDRESS": "3", "HELLO_SECONDS": "1"}
    server = start_server(env={f"PLAYHALL_LIMITS__{name}": n for name, n in limits.items()})
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(server.ws, origin="https://elsewhere.example")
    host = await Wire.greeted(server.ws, options={"origin": server.url.rstrip("/")})
    friend, silent = await Wire.greeted(server.ws), await Wire.open(server.ws)
    with pytest.raises(InvalidStatus, match="429"):
        await Wire.open(server.ws)
    await host.host("avalon", 5, ["logic"] * 4)  # the built-in bots do not count
    assert await silent.close_code() == 1008
    await friend.do("ping")


async def test_a_party_of_forty_fits_behind_one_router(start_server):
    server = start_server("--no-bots")
    party = [await Wire.greeted(server.ws) for _ in range(40)]
    code = await party[0].host("avalon", 10)
    for number, guest in enumerate(party[1:], 1):
        assert (await guest.ask("join", room="typo"))["code"] == "no_such_room"
        await guest.do("join", room=code, watch=number >= 10)
    assert len(party[-1].room["spectators"]) == 30


@pytest.mark.slow
async def test_a_client_that_never_reads_is_cut_off_and_can_resume(server):
    talker = await Wire.greeted(server.ws)
    code = await talker.host("rps", 2)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    deaf = await Wire.greeted(server.ws, options={"sock": narrow})
    await deaf.do("join", room=code)
    deaf.socket.transport.pause_reading()
    await talker.until(lambda: talker.room["seats"][1])
    for _ in range(20_000):
        await talker.do("chat", text="🃏" * 500)
        if not talker.room["seats"][1]["connected"]:
            break
    assert not talker.room["seats"][1]["connected"]
    back = await Wire.greeted(server.ws, token=deaf.token)
    assert back.room["seat"] == 1
    deaf.drop()
