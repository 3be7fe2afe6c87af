"""Playing a game against a bot that runs as a program of its own."""

import asyncio
import subprocess

from tests.support.wire import Wire

SEATS = {"whot": 2, "avalon": 5, "rps": 2, "oracle": 2}


async def play_against(server, game, command_for, env=None):
    """Play a game with a program in seat 1. Gives the result, and what the program printed."""
    host = await Wire.greeted(server.ws)
    code = await host.host(game, SEATS[game])
    bot = await asyncio.create_subprocess_exec(*command_for(code), stdout=subprocess.PIPE, env=env)
    try:
        await host.until(lambda: host.room["seats"][1])
        for _ in range(SEATS[game] - 2):
            await host.do("add_bot", kind="random")
        await host.do("start")
        result = await host.play_out()
        output, _ = await asyncio.wait_for(bot.communicate(), 30)
    finally:
        if bot.returncode is None:
            bot.kill()
    assert bot.returncode == 0
    return result, output
