"""The connection's own handling of WebSocket frames, through the real server."""

import asyncio
import json
from contextlib import suppress

import pytest

from benchmarks.server.sockets import PING, framed, handshake
from tests.support.wire import Wire


async def test_a_burst_is_answered_whole_and_in_order(server):
    client = await Wire.open(server.ws)
    # Hello and list_rooms both wait for the database, and nothing may overtake them.
    sent = [await client.send("hello", protocol=1, name="Ada")]
    sent += [await client.send("list_rooms" if n % 7 else "ping") for n in range(600)]
    await client.until(lambda: client.messages and client.messages[-1].get("id") == sent[-1])
    assert [reply["id"] for reply in client.all("ok")] == sent


async def test_a_message_may_come_in_fragments_with_pings_between(server):
    client = await Wire.greeted(server.ws)
    await client.host("rps", 2)
    whole = json.dumps({"type": "chat", "text": "é" * 400}, ensure_ascii=False).encode()
    protocol = client.socket.protocol
    protocol.send_text(whole[:101], fin=False)  # in the middle of a character
    protocol.send_ping(b"")
    protocol.send_continuation(whole[101:], fin=True)
    client.socket.send_data()
    assert (await client.until(lambda: client.last("chat")))["text"] == "é" * 400


async def test_text_that_is_not_utf_8_closes_the_connection(server):
    client = await Wire.greeted(server.ws)
    await client.socket.send(b"\xff", text=True)
    assert await client.close_code() == 1007


@pytest.mark.slow
async def test_a_state_longer_than_64_kib_arrives_whole(server):
    host = await Wire.greeted(server.ws, bot=True)
    code = await host.host("rps", 2, ["random"] * 2, watch=True, rules={"rounds": 1600})
    await host.do("start")
    await host.play_out()
    late = await Wire.greeted(server.ws)
    await late.do("join", room=code, watch=True)
    assert len(late.state["events"]) == 1600
    assert len(json.dumps(late.state, separators=(",", ":"))) > 2**16


async def test_a_flood_of_pings_is_cut_off(start_server):
    client = await Wire.greeted(start_server("--no-bots").ws)
    for _ in range(2000):
        client.socket.protocol.send_ping(b"")
    client.socket.send_data()
    assert await client.close_code() == 1008


async def test_a_flood_that_goes_on_after_the_close_is_mostly_left_unread(start_server):
    reader, writer = await asyncio.open_connection("127.0.0.1", start_server("--no-bots").port)
    writer.write(handshake(writer.get_extra_info("peername")[1], "/ws"))
    await reader.readuntil(b"\r\n\r\n")
    writer.write(framed(b"", PING) * 500_000)
    answered = 0
    with suppress(ConnectionError):
        while pongs := await reader.read(2**16):
            answered += len(pongs) // 2
    writer.close()
    assert 100 < answered < 50_000


async def test_a_silent_client_is_dropped_and_an_idle_one_is_kept(start_server):
    server = start_server("--no-bots", env={"PLAYHALL_LIMITS__SILENCE_SECONDS": "2"})
    idle, silent = await Wire.greeted(server.ws), await Wire.greeted(server.ws)
    await silent.do("join", room=await idle.host("rps", 2))
    silent.socket.transport.pause_reading()  # so it answers no ping
    await idle.until(lambda: (seat := idle.room["seats"][1]) and not seat["connected"])
    await asyncio.sleep(1.5)
    await idle.do("ping")
    assert b'cut_off_total{limit="silence_seconds"} 1.0' in server.get("metrics")[2]
    silent.drop()
