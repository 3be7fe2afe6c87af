"""A server with a password, and tokens that are replaced, through real sockets."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosedError

from playhall_clients.client import connect
from playhall_clients.handshake import Disconnected
from playhall_clients.terminal.net.connection import Connection
from playhall_clients.terminal.net.identity import Identities
from playhall_protocol.to_client import Welcome
from tests.support.server import run_playhall
from tests.support.wire import Wire

pytestmark = pytest.mark.slow


@pytest.fixture
def private(start_server):
    return start_server("--no-bots", env={"PLAYHALL_PASSWORD": "sesame"})


async def test_only_a_valid_token_opens_the_routes(private):
    ada = await Wire.greeted(private.ws, "Ada", password="sesame")
    room, revoked = await ada.host("whot", 3), ada.last("welcome")["token"]
    await ada.do("create_tournament", game="rps", seats=2, format="swiss")
    await ada.do("revoke")
    code, welcome = ada.last("tournament")["code"], ada.last("welcome")
    found = ["leaderboard?game=whot", "queues", "announcement", "rules?game=whot&seats=2"]
    found += [f"rooms/{room}", f"tournaments/{code}", f"tournaments/{code}.csv"]
    missing = ["games/x", "games/x/replay", "games/x/analysis", "rooms/AAAAA", "server/", "x"]

    def statuses(**headers):
        return [private.get(f"api/{route}", **headers)[0] for route in found + missing]

    right = f"Bearer {welcome['token']}"
    assert statuses(Authorization=right) == [200] * len(found) + [404] * len(missing)
    assert set(statuses()) == {401}
    for wrong in ("Bearer", "Bearer sesame", "Bearer \xe9", f"Bearer {revoked}", welcome["token"]):
        assert set(statuses(Authorization=wrong)) == {401}
    assert private.get("api/queues")[1]["WWW-Authenticate"] == "Bearer"
    assert private.get("api/queues", Authorization=right)[1]["Cache-Control"] == "no-store"
    assert [private.get(path)[0] for path in ("", "api/server", "metrics")] == [200] * 3
    assert private.get("metrics", X_Forwarded_For="192.0.2.1")[0] == 401
    assert private.get("metrics", X_Forwarded_For="192.0.2.1", Authorization=right)[0] == 200

    ban = "admin", "ban", welcome["player"], "--url", private.url
    await asyncio.to_thread(run_playhall, private.folder, *ban)
    assert set(statuses(Authorization=right)) == {401}


def lose_the_next_welcome(client):
    receive = client._receive

    def drop_the_link(message):
        if isinstance(message, Welcome):
            client._receive = receive
            raise ConnectionClosedError(None, None)
        receive(message)

    client._receive = drop_the_link


async def test_a_client_that_loses_the_answer_to_revoke_resumes(private):
    async with connect(private.ws, name="Ada", password="sesame") as client:
        before = client.welcome
        client.reset_updates()
        lose_the_next_welcome(client)
        with pytest.raises(Disconnected):
            await client.revoke()
        after = await anext(update async for update in client if isinstance(update, Welcome))
        assert after.player == before.player and after.token != before.token


async def test_the_terminal_reads_a_private_server_and_outlives_a_lost_token(private, tmp_path):
    async with Connection(private.url, "Ada", Identities(tmp_path), "sesame") as connection:
        before = connection.client.welcome
        assert await connection.api.leaderboard("whot") == []
        lose_the_next_welcome(connection.client)
        with pytest.raises(Disconnected):
            await connection.revoke()
    async with Connection(private.url, "Ada", Identities(tmp_path)) as connection:
        after = connection.client.welcome
        assert after.player == before.player and after.token != before.token
        await connection.revoke()
        assert await connection.api.queues() == []
