"""A game that the server has and this client does not, and the replay."""

import asyncio
import re

import pytest

from tests.clients.terminal.driver import terminal
from tests.support.plugins import plugin_env
from tests.support.server import Server

IN_WORDS = """
from dataclasses import replace
from liars_dice import LIARS_DICE, DiceNarrator
from playhall import Narrator

class InWords(DiceNarrator):
    table_layout = Narrator.table_layout

GAME = replace(LIARS_DICE, name="in_words", narrator=InWords)
"""
WITH_ROLES = IN_WORDS + "InWords.role = lambda *_: 'Liar'"


@pytest.mark.slow
async def test_a_game_with_no_layout_is_played_to_its_end_and_replayed(start_server, tmp_path):
    env = plugin_env(tmp_path, {"in_words": IN_WORDS})
    server = await asyncio.to_thread(start_server, "--no-limits", env=env)
    async with terminal(server.url, "{1}[b]", tmp_path) as ada:
        client = ada.app.client
        await client.create("in_words", 2, rules={"dice": 2}, clock=None)
        await client.add_bot("random")
        await ada.press("s")

        confirmed = []
        while "GAME OVER" not in (screen := await ada.sees("YOUR TURN", "GAME OVER")):
            assert "▶ {1}[b] (you)" in screen
            assert client.state.words.private[0] in screen
            if "make this move" in screen:
                confirmed.append(re.search(r"Your move  (.*\S)", screen)[1])
            # The last choice is a challenge where there is one, which keeps the game short.
            await ada.press(*["enter"] if "make this move" in screen else ["left", "enter"])

        await ada.press("w")
        last = int(re.search(r"0 of (\d+)  The start", await ada.sees("The start"))[1])
        replayed = []
        for step in range(1, last + 1):
            await ada.press("right")
            screen = await ada.sees(f" {step} of {last} ")
            replayed += re.findall(r"of \d+  \{1\}\[b\]: (.*?) *│", screen)
        assert replayed == confirmed
        assert "Result" in screen

        await ada.press("home")
        assert "Secrets" in await ada.sees("The start")
        await ada.press("s")
        await ada.until(lambda screen: "Secrets" not in screen)
        await ada.press("escape")
        await ada.sees("play again")


@pytest.mark.slow
async def test_a_game_that_is_no_longer_installed_is_named(start_server, tmp_path):
    server = await asyncio.to_thread(start_server, env=plugin_env(tmp_path))
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press(str(len(ada.app.games)))
        await ada.sees("YOUR TURN")
        await ada.app.client.request("abort")
        await ada.app.client.start()
    await asyncio.to_thread(server.stop)

    without = Server(server.folder)
    without.port = server.port
    try:
        await asyncio.to_thread(without.start)
        async with terminal(without.url, "Ada", tmp_path) as ada:
            assert "Play now" in await ada.sees("liars_dice")
            await ada.press("m")
            await ada.pick("liars_dice")
            await ada.sees("watch the replay")
            await ada.press("w")
            assert "liars_dice" in await ada.sees("HTTP 503")
    finally:
        await asyncio.to_thread(without.stop)


async def test_games_that_do_not_fit_the_home_screen_are_in_a_menu(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        games = ada.app.client.welcome.games
        duel = ada.app.offer("rps")
        games += [duel.model_copy(update={"title": f"Game {n}"}) for n in range(5, 12)]
        await ada.press("down")
        assert "Your account" in await ada.sees("6  More games")
        await ada.press("6")
        await ada.pick("Game 11")
        await ada.sees("Round 1 of 30")


@pytest.mark.slow
async def test_a_role_in_words_shows_only_on_request(start_server, tmp_path):
    env = plugin_env(tmp_path, {"in_words": WITH_ROLES})
    server = await asyncio.to_thread(start_server, "--no-limits", env=env)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.create("in_words", 2, clock=None)
        await ada.app.client.add_bot("random")
        await ada.press("s")

        assert "Dice: " not in await ada.sees("Press r to see your role.")
        await ada.press("r")
        await ada.sees(ada.app.client.state.words.private[0])
