"""A game that the server has and this client does not, and the replay."""

import asyncio
import re

from tests.support.plugins import plugin_env

from tests.terminal.driver import terminal


async def test_liars_dice_is_played_to_its_end_and_replayed(start_server, tmp_path):
    server = await asyncio.to_thread(start_server, "--no-limits", env=plugin_env(tmp_path))
    async with terminal(server.url, "{1}[b]", tmp_path) as ada:
        client = ada.app.client
        await ada.sees("Liar's Dice")
        await client.create("liars_dice", 2, clock=None)
        await client.add_bot("random")
        await ada.press("s")

        confirmed = []
        while "GAME OVER" not in (screen := await ada.sees("YOUR TURN", "GAME OVER")):
            assert "{1}[b] (you)" in screen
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
