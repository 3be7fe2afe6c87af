"""Names, links, moderation, and what leaving or ending a game is said to do."""

import pytest

from playhall_clients.client import connect
from playhall_clients.terminal import launch
from playhall_clients.terminal.net.connection import Connection
from playhall_clients.terminal.net.identity import Identities
from playhall_protocol.errors import Refused
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer, seat_guests


async def host_control(ada, *labels):
    await ada.press("h")
    for label in labels:
        await ada.pick(label)


@pytest.mark.slow
async def test_the_host_mutes_bans_and_locks(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, bo = await seat_guests(ada, guest, "whot", 2)
        await host_control(ada, "Mute or unmute", "Bo (seat")
        await ada.until(lambda _: client.room.seats[1].muted)
        await host_control(ada, "Remove someone", "Bo (seat 2, muted)", "Ban them too")
        await ada.sees("empty")
        async with connect(server.url, token=bo.welcome.token) as again:
            with pytest.raises(Refused, match="banned"):
                await again.join(client.room.code)
        await host_control(ada, "Lock the room")
        await ada.sees(f"{client.room.code}   locked")


@pytest.mark.slow
async def test_a_late_friend_is_noticed_and_seated_and_the_costs_of_ending_are_told(
    server, tmp_path, guest
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client = ada.app.client
        await ada.sees("Play now")
        await ada.press(str([offer.game for offer in ada.app.games].index("rps") + 1))
        assert " bot " in await ada.sees("Round 1 of")
        assert (client.room.paced, client.room.bot_chat, client.room.clock) == (True, True, None)
        await ada.press("q")
        await ada.sees("Bots play the game out, and then the room closes")
        await ada.press("escape")

        bo = await guest("Bo")
        await bo.join(client.room.code, watch=True)
        await ada.sees("Bo has arrived")
        await answer([client], {"type": "throw", "choice": "rock"})
        await host_control(ada, "Seat someone", "(bot)", "Bo (watching)")
        await ada.until(lambda _: client.room.seats[1].name == "Bo")
        await host_control(ada, "Quiet the bots")
        await ada.until(lambda _: not client.room.bot_chat)
        await host_control(ada, "Abandon the game")
        await ada.sees("counts as your loss")


async def test_a_lone_host_is_asked_and_so_is_one_who_would_drop_changes(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press("c", "down", "right", "escape")
        await ada.sees("Esc again drops them")
        await ada.press("enter")
        await ada.sees("Waiting for 3 more players")
        await ada.press("z")
        await ada.sees("The key z does nothing here")
        await ada.press("q")
        await ada.sees("Nobody else is here, so the room closes")


async def test_a_new_name_is_heard_from_another_device_and_both_names_find_the_player(
    server, tmp_path
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        welcome = ada.app.client.welcome
        await ada.press("u")
        await ada.sees("call you?")
        await ada.answer("Bea")
        await ada.sees("Welcome, Bea.")
        async with connect(server.url, token=welcome.token, slot="phone") as phone:
            await phone.request("rename", name="Cleo")
        await ada.sees("Welcome, Cleo.")

    for saved in ("Ada", "Cleo"):
        async with Connection(server.url, saved, Identities(tmp_path)) as again:
            assert (again.client.welcome.player, again.name) == (welcome.player, "Cleo")


async def test_the_code_box_takes_links_to_rooms_and_replays(server, tmp_path, guest):
    bo = await guest("Bo")
    await bo.create("rps", 2, rules={"rounds": 1})
    await bo.add_bot("random")
    await bo.start()
    await bo.request("abort")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press("j")
        await ada.paste(f"{server.url}#/game/{bo.room.game_id}")
        await ada.sees("Replay: Rock-paper-scissors")
        await ada.press("escape", "j")
        await ada.paste(f"{server.url}#/room/{bo.room.code}")
        await ada.sees("you are watching Bo's table of Rock-paper-scissors")


@pytest.mark.parametrize("route", ["room/KQRXB", "tournament/KQRXBA", "game/0123abcd"])
@pytest.mark.parametrize("as_room", [False, True])
def test_a_link_on_the_command_line_names_its_server(route, as_room, tmp_path, monkeypatch):
    reached = []

    async def note(connection, place):
        reached.append((connection.server, place))

    monkeypatch.setenv("PLAYHALL_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(launch, "_play", note)
    link = f"http://127.0.0.1:1/hall/#/{route}"
    launch.launch(*((None, link) if as_room else (link, None)), "Ada")

    assert reached == [("ws://127.0.0.1:1/hall/ws", link)]
