"""A shared screen and a ready check, on another node than their room's."""

from tests.support.wire import Wire


async def test_a_screen_and_a_ready_check_work_from_another_node(nodes):
    screen, far_screen = await Wire.open(nodes[0].ws), await Wire.open(nodes[1].ws)
    await screen.do("show_new", game="avalon", seats=5)
    code = screen.room["code"]
    assert (await far_screen.ask("show", room="AAAAA"))["code"] == "no_such_room"
    await far_screen.do("show", room=code)
    players = [await Wire.greeted(nodes[1].ws, ready_check=seat == 2) for seat in range(5)]
    for player in players:
        await player.do("join", room=code)
    await players[0].do("start")
    await far_screen.until(lambda: far_screen.state)
    assert (far_screen.room["screens"], far_screen.room["unready"]) == (2, [2])
    assert far_screen.state["private"] is None
    assert (await far_screen.ask("join", room=code))["code"] == "not_allowed"
    far_screen.drop()
    await screen.until(lambda: screen.room["screens"] == 1)
