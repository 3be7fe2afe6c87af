"""The screen says what is going on: who is who, this table's rules, and why a key did nothing."""

import re

import pytest

from playhall_clients.client import Client
from playhall_clients.terminal.setup.settings import Settings
from playhall_games.whot.models import NUMBER_OF
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer, deal_until, play_of, seat_guests, settle


async def test_a_lobby_tells_its_people_apart_and_says_what_the_host_changed(
    server, tmp_path, guest
):
    host = await guest("Ada")
    code = (await host.create("whot", 6, rules={"hand_size": 5})).code
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.connection.join(code)
        await (await guest("\u3164")).join(code)
        await host.add_bot("novice")
        screen = await ada.sees("easy bot")
        assert re.search(r"1 Ada +host.*\n +2 Ada 2 +you.*\n +3 Player", screen)

        await host.request("configure", rules={"hand_size": 8, "specials": [2]})
        screen = await ada.sees("The host changed")
        assert "market" in " ".join(ada.app.client.room.warnings)
        assert ada.app.client.room.warnings[0][:30] in screen
        await ada.press("?")
        screen = await ada.sees("How to play at this table")
        assert "pick two" in screen.lower()
        assert "general market" not in screen.lower()


async def test_the_form_warns_of_a_market_that_is_nearly_empty(guest):
    settings = Settings((await guest("Ada")).welcome.games, "whot")
    settings.values["seats"], settings.rules["hand_size"] = 6, 8

    assert "market" in " ".join(settings.warnings())


@pytest.mark.slow
async def test_a_cancelled_pick_is_told_as_such_and_the_log_and_replay_agree_on_its_number(
    server, tmp_path, guest
):
    rules = {"hand_size": 8, "defence": "cancel"}
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, bo = await seat_guests(ada, guest, "whot", 2, rules=rules)
        while True:
            await deal_until(ada, lambda state: play_of(state, 2))
            await answer([client], play_of(client.state, 2))
            await settle([bo])
            if play_of(bo.state, 2):
                break
            await client.request("abort")
        await answer([bo], play_of(bo.state, 2))
        assert "PICK" not in await ada.sees("cancels the pick")

        await client.request("abort")
        await ada.press("g")
        await ada.sees("2  Bo plays")
        await ada.press("escape", "w")
        await ada.sees("Replay: Whot!")
        await ada.press("end")
        await ada.sees("2 of 2  Bo: ")


async def test_a_last_card_that_may_not_end_the_game_is_refused_with_the_reason(
    server, tmp_path, guest
):
    rules = {"hand_size": 3, "finish_on_special": "refused", "specials": [1]}
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, _ = await seat_guests(ada, guest, "whot", 2, rules=rules)
        await deal_until(ada, lambda state: state.prompt)
        await ada.sees("YOUR TURN")
        state = client.state  # a hand that real deals reach too seldom to wait for
        last = state.private.model_copy(update={"hand": [f"{state.table.shape}-1"]})
        draws = [move for move in state.prompt.moves if move.type == "draw"]
        prompt = state.prompt.model_copy(update={"moves": draws})
        ada.app._receive(state.model_copy(update={"private": last, "prompt": prompt}))
        ada.app.redraw()
        reason = "At this table you cannot finish on a special card or a Whot."
        await ada.sees(f"Your hand  {reason}")
        await ada.press("enter")

        assert (await ada.sees("go to market")).count(reason) == 2


@pytest.mark.slow
async def test_the_card_from_the_market_is_pointed_out_and_a_long_log_opens_at_its_end(
    server, tmp_path, guest
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "whot", 2)
        client = clients[0]
        await client.start()
        for _ in range(11):
            before = list(client.state.private.hand)
            await answer(clients, {"type": "draw"})
            await answer(clients, {"type": "draw"})
        drawn = sum(map(NUMBER_OF.get, client.state.private.hand)) - sum(map(NUMBER_OF.get, before))
        await ada.until(lambda screen: re.search(rf"17 cards   picked (. {drawn}|Whot) ", screen))

        await ada.press("g")
        await ada.until(lambda screen: re.search(r"22  \w+ goes to market", screen))


@pytest.mark.slow
async def test_the_lady_is_explained_and_a_stalled_table_says_on_whom(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "avalon", 5, rules={"lady": True})
        await clients[0].start()
        for quest in (1, 2):
            await answer(clients, lambda client: client.state.prompt.moves[0])
            await answer(clients[:-1], {"type": "vote", "approve": True})
            await clients[1].chat(f"About quest {quest}")
            await ada.sees("Waiting for Eze to vote")
            await answer(clients, {"type": "vote", "approve": True})
            await answer(clients, {"type": "quest", "success": True})

        screen = await ada.sees("The Lady shows her holder one player's side")
        assert re.search(r"── Quest 2 ──.*\n.*Bo: About quest 2", screen)


@pytest.mark.slow
async def test_a_game_that_a_stand_in_finished_says_so_in_the_list_and_its_replay(
    server, tmp_path, guest, monkeypatch
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, bo = await seat_guests(ada, guest, "rps", 2, rules={"rounds": 1})
        await client.start()
        await ada.press("q")
        await ada.pick("Yes, leave")
        await ada.sees("Play now")
        await answer([bo], {"type": "throw", "choice": "rock"})
        await ada.until(lambda _: bo.state.result)

        with monkeypatch.context() as outage:
            outage.setattr(Client, "connected", False)
            await ada.press("m")
            await ada.sees("This opens once the connection is back")
        await ada.pick("forfeited")
        await ada.sees("watch the replay")
        await ada.press("w")
        await ada.sees("Replay: Rock")
        while "Ada: " not in await ada.sees(" of 1 "):
            await ada.press("right")
        await ada.sees("(made by the clock or a stand-in)")


async def test_another_players_bot_is_offered_as_theirs_and_never_fills_a_seat(
    server, tmp_path, guest
):
    owner = await guest("Bo", bot=True)
    await owner.request("offer", kinds=[{"kind": "rocky", "games": ["rps"], "about": "Rock."}])
    async with terminal(server.url, "Ada", tmp_path, (80, 40)) as ada:
        await ada.app.client.create("rps", 2)
        await ada.press("b")
        await ada.sees("rocky, Bo's bot")
        await ada.press("escape", "f")
        assert "Bo's bot" not in await ada.sees("Everyone is here")
