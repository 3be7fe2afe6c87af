import pytest

from tests.support.wire import Wire


@pytest.mark.slow
async def test_it_plays_every_role_over_sockets_and_stands_in_mid_game(server):
    host = await Wire.greeted(server.ws)
    code = await host.host("avalon", 5, watch=True, bots=["deeprole"] * 4)
    person = await Wire.greeted(server.ws, name="Bo")
    await person.do("join", room=code)
    await host.do("start")
    while not person.state or sum(len(state["events"]) for state in person.all("state")) < 2:
        await (person.move() if person.prompt else person.receive())
    seat = person.state["seat"]
    await person.do("leave")

    await host.until(lambda: host.state and host.state["result"])
    assert host.room["seats"][seat]["stand_in"]
    assert len(host.state["result"]["winners"]) in (2, 3)
    assert "random move" not in server.log


async def test_a_room_says_why_it_cannot_sit(server):
    host = await Wire.greeted(server.ws)
    await host.host("avalon", 7)
    refusal = await host.ask("add_bot", kind="deeprole")
    assert "no network" in refusal["message"]
