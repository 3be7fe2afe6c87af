"""How a bot reaches a server, and what it does there: on call, in tournaments, through a proxy."""

import asyncio
import contextlib
import json
import logging
import subprocess
from urllib.parse import urlsplit

import pytest

from playhall import PlayhallError, Refused, connect
from playhall_bots.catalogue import load_bot
from playhall_bots.online.joining import join_and_play
from playhall_bots.online.login import BotLogin
from playhall_bots.online.worker import Worker
from playhall_bots.seat.runner import SeatRunner
from playhall_bots.seat.view import SeatView
from tests.support.server import PLAYHALL, environment, run_playhall
from tests.support.wire import Wire

SHORT = {"rules": {"rounds": 3}}
MINE = """
from playhall import Bot

class Mine(Bot):
    async def choose(self, turn):
        return turn.moves[0]
"""


@contextlib.asynccontextmanager
async def bot_command(folder, *arguments, stdin=None):
    (folder / "mine.py").write_text(MINE)
    options = {"cwd": folder, "env": environment(folder), "stdin": stdin}
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(*PLAYHALL, "bot", *arguments, **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def entered(director, count):
    while len(director.tournament.standings) < count:
        await anext(director)


def enter(server, code, kind="random"):
    work = join_and_play(BotLogin(server.url), code, load_bot(kind), name=None, games=None, pause=0)
    return asyncio.create_task(work)


async def test_two_bots_with_one_new_token_file_become_one_player(bare_server, tmp_path):
    login = BotLogin(bare_server.url, token_file=tmp_path / "new" / "token")

    async def player(slot):
        async with login.connect("Mine", slot, rename=False) as client:
            return client.welcome.player

    assert len(set(await asyncio.gather(*map(player, "abcd")))) == 1


async def test_a_token_that_the_server_does_not_know_is_kept_and_explained(bare_server, tmp_path):
    (tmp_path / "token").write_text("from another server")
    login = BotLogin(bare_server.url, token_file=tmp_path / "token")
    with pytest.raises(PlayhallError, match="delete the file to start as a new player"):
        async with login.connect("Mine", rename=False):
            pass
    assert (tmp_path / "token").read_text() == "from another server"


async def test_a_proxy_is_used_only_when_asked_for(bare_server, monkeypatch):
    tunnels = []

    async def pipe(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data)

    async def tunnel(reader, writer):
        tunnels.append((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", bare_server.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as proxy:
        address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        monkeypatch.setenv("ws_proxy", address)
        monkeypatch.setenv("no_proxy", "")
        for options, count in [({}, 0), ({"proxy": True}, 1), ({"proxy": address}, 2)]:
            async with connect(bare_server.url, name="Ada", **options):
                assert tunnels == [urlsplit(bare_server.url).netloc] * count


async def test_bots_enter_a_tournament_by_code_or_link_and_play_it_through(bare_server, caplog):
    caplog.set_level(logging.INFO, "playhall_bots")
    async with connect(bare_server.url, name="Director") as director:
        code = (await director.create_tournament("rps", 2, "round_robin", games=2, **SHORT)).code
        typed = [code, code.lower(), f"{bare_server.url}#/tournament/{code}"]
        bots = [enter(bare_server, one) for one in typed]
        await entered(director, 3)
        await director.start_tournament(code)
        await asyncio.gather(*bots)
        await director.request("ping")
        assert [row.games for row in director.tournament.standings] == [4, 4, 4]
    assert sum("The tournament is over: place" in line for line in caplog.messages) == 3


async def test_a_bot_leaves_a_tournament_that_has_no_use_for_it(bare_server, caplog):
    caplog.set_level(logging.INFO, "playhall_bots")
    async with connect(bare_server.url, name="Director") as director:
        code = (await director.create_tournament("rps", 2, "swiss")).code
        with pytest.raises(PlayhallError, match="streak plays whot, not rps"):
            await enter(bare_server, code, "streak")
        await director.request("ping")
        bots = [enter(bare_server, code) for _ in range(2)]
        while sum(row.name.startswith("random") for row in director.tournament.standings) < 2:
            await anext(director)
        await director.remove_entrant(code, director.tournament.standings[0].player)
        await asyncio.wait(bots, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        await director.cancel_tournament(code)
        await asyncio.gather(*bots)
    assert caplog.messages[-2:] == [
        "The bot was taken out of the tournament.",
        "The tournament was cancelled.",
    ]


async def test_a_script_seeks_downloads_revokes_and_erases(bare_server):
    async with (
        connect(bare_server.url, name="Ada") as ada,
        connect(bare_server.url, name="Bo") as bo,
    ):
        await ada.seek("oracle", 2)
        await ada.unseek()
        await ada.seek("whot", 2)
        await bo.seek("whot", 2)
        runners = [SeatRunner(client, load_bot("random")).results() for client in (ada, bo)]
        await asyncio.gather(*map(anext, runners))
        await asyncio.gather(*(runner.aclose() for runner in runners))
        assert [json.loads(line)["id"] for line in await ada.download_games()] == [ada.room.game_id]
        old, new = ada.welcome.token, await ada.revoke()
        assert (new != old, ada.room.game) == (True, "whot")
        await ada.erase_me()
    for token in (old, new):
        with pytest.raises(Refused, match="token"):
            async with connect(bare_server.url, token=token):
                pass


async def test_a_room_is_abandoned_once_only_workers_bots_are_connected(bare_server):
    key = bare_server.key_file.read_text().strip()
    worker = Worker(BotLogin(bare_server.url), key, [load_bot("mirror")], pause=0)
    on_call = asyncio.create_task(worker.run())
    async with connect(bare_server.url, name="Ada") as host:
        while not host.bots:
            await anext(host)
    async with connect(bare_server.url, name="Script", bot=True) as host:
        await host.create("rps", 2)
        await host.add_bot("mirror")
        await host.start()
        room = host.room
        gone = [room.seats[0].model_copy(update={"connected": False}), room.seats[1]]
        rooms = room, room.model_copy(update={"seats": gone})
        assert [SeatView(one, host.state, 1).abandoned for one in rooms] == [False, True]
        await host.leave()
    on_call.cancel()


@pytest.mark.slow
async def test_a_bot_on_call_is_listed_seated_up_to_its_limit_and_rated(start_server, tmp_path):
    server = start_server("--no-bots", env={"PLAYHALL_PASSWORD": "open sesame"})
    hosts = [await Wire.greeted(server.ws, password="open sesame") for _ in range(3)]
    flags = ["--url", server.url, "--on-call", "--token-file", "token", "--tables", "2"]
    async with bot_command(tmp_path, "mine.py", *flags) as refused:
        assert b"needs a password" in (await refused.communicate())[1]
    async with bot_command(tmp_path, "mine.py", *flags, "--password", "open sesame"):
        (offer,) = (await hosts[0].until(lambda: hosts[0].last("bots")))["bots"]
        for host in hosts[:2]:
            await host.host("rps", 2, [offer["kind"]], **SHORT)
        await hosts[2].host("rps", 2)
        assert (await hosts[2].ask("add_bot", kind="Mine"))["code"] == "unavailable"
        for host in hosts[:2]:
            await host.do("start")
            await host.play_out()
        bearer = f"Bearer {hosts[0].last('welcome')['token']}"
        board = json.loads(server.get("api/leaderboard?game=rps", Authorization=bearer)[2])
        own = [(row["name"], row["games"]) for row in board if row["player"] == offer["owner"]]
        assert own == [("Mine", 2)]
    await hosts[0].until(lambda: not hosts[0].last("bots")["bots"])


@pytest.mark.slow
async def test_a_link_names_the_server_too(bare_server, tmp_path):
    async with connect(bare_server.url, name="Director") as director:
        code = (await director.create_tournament("rps", 2, "knockout", **SHORT)).code
        link = f"{bare_server.url}#/tournament/{code}"
        async with bot_command(tmp_path, "mine.py", "--room", link) as bot:
            rival = enter(bare_server, code)
            await entered(director, 2)
            await director.start_tournament(code)
            assert b"The tournament is over" in (await bot.communicate())[1]
            assert (bot.returncode, await rival) == (0, None)


@pytest.mark.slow
async def test_a_servers_worker_never_reads_its_input(bare_server, tmp_path):
    """On Windows, importing numpy hangs while another thread waits to read standard input."""
    (tmp_path / "input").write_text("unread")
    flags = ["--url", bare_server.url, "--offer", "--key-file", bare_server.key_file, "--attached"]
    host = await Wire.greeted(bare_server.ws)
    with (tmp_path / "input").open("rb", buffering=0) as stdin:
        async with bot_command(tmp_path, "dqn", *flags, stdin=stdin):
            await host.until(lambda: "dqn" in str(host.last("bots")))
            assert stdin.tell() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "give one of --room"), (["--on-call"], "--on-call needs --token-file")],
)
def test_flags_that_do_not_go_together_are_named(tmp_path, flags, cause):
    done = run_playhall(tmp_path, "bot", "random", *flags)
    assert (done.returncode, cause in done.stderr) == (2, True)
