"""Whole games, by key presses, against a real server and its bot processes."""

import asyncio

import pytest

from tests.clients.terminal.driver import play, terminal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "shown"), [("whot", "Total  Hand"), ("avalon", "Merlin"), ("werewolf", "Ended on day")]
)
async def test_one_key_starts_a_game_that_is_played_to_its_end(server, tmp_path, game, shown):
    screen = await play(server.url, game, tmp_path)

    assert "GAME OVER" in screen
    assert shown in screen


@pytest.mark.parametrize(("game", "keys"), [("rps", "rps"), ("oracle", ("l", "right", "r"))])
async def test_a_duel_takes_keys_as_fast_as_they_come_and_can_be_played_again(
    server, tmp_path, game, keys
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.create(game, 2, rules={"rounds": 3})
        await ada.press("f")
        await ada.sees("Everyone is here")
        await ada.press("s")
        await ada.sees("Round 1 of 3")
        await ada.press(*keys)
        await ada.sees("GAME OVER")
        thrown = [event.choices[0] for event in ada.app.client.history]
        assert thrown in (["rock", "paper", "scissors"], ["left", "right", "right"])

        await ada.press("a")
        await ada.sees("Round 1 of 3")


@pytest.mark.slow
async def test_a_knockout_with_calls_is_played_without_missing_one(server, tmp_path):
    rules = {"hand_size": 3, "calls": "required", "knockout": True, "specials": []}
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.create("whot", 2, rules=rules)
        await ada.press("f")
        await ada.sees("Everyone is here")
        await ada.press("s")
        screen = await ada.play_out()
        draws = [event for event in ada.app.client.history if event.type == "drew"]

    assert "out, 2nd" in screen
    assert not [draw for draw in draws if draw.seat == 0 and draw.cause == "missed_call"]


async def test_a_double_tap_draws_once(server, tmp_path, guest):
    bola = await guest("Bola")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await bola.join((await ada.app.client.create("whot", 2)).code)
        await ada.app.client.start()
        await bola.request("ping")
        if bola.state.prompt:
            await bola.move(bola.state.prompt.id, {"type": "draw"})
        await ada.sees("YOUR TURN")
        await ada.press("m", "m")

        assert "7 cards" in await ada.sees("Bola to play")
        assert ada.app.flash_text == "It is not your turn."


@pytest.mark.slow
async def test_a_whot_asks_for_a_shape_and_the_request_stays_in_view(server, tmp_path, guest):
    bola = await guest("Bola")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client = ada.app.client
        await bola.join((await client.create("whot", 2, rules={"hand_size": 8})).code)
        await client.start()
        while not (client.state.prompt and "whot-20" in client.state.private.hand):
            await client.request("abort")
            await client.start()
        await ada.press("left", "enter")  # a Whot is the last card of a hand
        await ada.sees("Which shape do you need?")
        await ada.press("escape", "enter", "5")

        assert "I need ★ star" in (await ada.sees("Bola to play")).splitlines()[3]


async def test_both_sides_of_avalon_see_the_same_screen_and_may_press_fail(
    server, tmp_path, guest, monkeypatch
):
    # So slow a layout that a whole deal fits between two, as it can on a fast machine.
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.3)
    others = [await guest(f"Guest{number}") for number in range(4)]
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client = ada.app.client
        code = (await client.create("avalon", 5, rules={"roles": []})).code
        for other in others:
            await other.join(code)
        everyone = [client, *others]

        async def answer(move):
            await asyncio.gather(*(member.request("ping") for member in everyone))
            for member in [member for member in everyone if member.state.prompt]:
                await member.move(member.state.prompt.id, move)

        screens = {}
        while len(screens) < 2:  # deal until Ada has been on each side
            await client.start()
            role = client.state.private.role
            if role not in screens:
                await answer({"type": "propose", "team": [0, 1]})
                await answer({"type": "vote", "approve": True})
                before = await ada.sees("Play your quest card")
                assert client.state.private.quest_cards == []  # a lone move is not played for her
                await ada.press("f")
                await ada.until(lambda _: client.state.private.quest_cards)
                after = await ada.sees("The quest is under way")
                assert client.state.private.quest_cards == [role == "servant"]
                assert role not in (before + after).lower()
                assert "Replay" not in before  # of the deal before
                # The leader and the chat differ by deal, so compare what speaks to the player.
                rows = [screen.splitlines() for screen in (before, after)]
                screens[role] = ada.app.flash_text, [(row[1], row[-2:]) for row in rows]
                await ada.press("r")
                await ada.sees(f"Role: {role.title()}")
                await ada.press("x")
            await client.request("abort")

    assert screens["servant"] == screens["minion"]
