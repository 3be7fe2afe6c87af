"""`sleuth` as the real server's worker."""

import pytest

from tests.support.wire import Wire

EVERY_ROLE = ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        pytest.param(10, {"roles": EVERY_ROLE, "lady": True}, marks=pytest.mark.slow),
        (5, {"roles": []}),
    ],
)
async def test_a_table_of_sleuths_finishes_in_silence(server, seats, rules):
    host = await Wire.greeted(server.ws)
    await host.host("avalon", seats, ["sleuth"] * seats, watch=True, rules=rules)
    await host.do("start")
    await host.play_out()
    assert set(host.state["table"]["roles"]) >= {*rules["roles"], "servant"}
    assert not host.all("chat")
    assert "A random move was made" not in server.log


async def test_with_bot_chat_they_make_claims_and_fall_silent_by_themselves(server):
    host = await Wire.greeted(server.ws)
    await host.host("avalon", 5, ["sleuth"] * 5, watch=True, bot_chat=True, rules={"lady": True})
    await host.do("start")
    await host.play_out()
    assert any(chat.get("claim") for chat in host.all("chat"))
    assert len(host.all("chat")) < 40


async def test_every_built_in_bot_answers_when_it_is_asked(server):
    kinds = ["random", "logic", "crowd", "squire", "knight", "sleuth"]
    host = await Wire.greeted(server.ws)
    await host.host("avalon", 7, kinds)
    await host.do("start")
    await host.until(lambda: host.prompt)
    for seat in range(1, 7):
        await host.do("chat", claim={"type": "ask", "seat": seat})
        await host.until(lambda seat=seat: any(one["seat"] == seat for one in host.all("chat")))
    assert [chat["seat"] for chat in host.all("chat") if chat["seat"]] == [1, 2, 3, 4, 5, 6]


@pytest.mark.slow
async def test_it_stands_in_for_every_role_in_mid_game(server):
    host = await Wire.greeted(server.ws)
    code = await host.host("avalon", 10, watch=True, rules={"roles": EVERY_ROLE, "lady": True})
    players = [await Wire.greeted(server.ws, name=f"Player {seat}") for seat in range(10)]
    for player in players:
        await player.do("join", room=code)
    await host.do("start")
    while len(host.state["table"]["quests"]) < 2:
        player = players[host.state["table"]["waiting"][0]]
        await player.do("ping")
        await player.do("move", prompt=player.prompt["id"], move=player.prompt["moves"][0])
        await host.do("ping")

    for player in players:
        await player.do("leave")
    assert await host.play_out()
    assert any(
        all(seat and seat["stand_in"] for seat in room["seats"]) for room in host.all("room")[12:]
    )
    assert "A random move was made" not in server.log
