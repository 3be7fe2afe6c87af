"""Bots leave people their chance to challenge, with nothing declared by the game's author."""

import asyncio
import contextlib
import json
from pathlib import Path

import pytest

from playhall import Bot, connect
from playhall_bots.catalogue import Entrant
from playhall_bots.seat import mover
from playhall_bots.seat.races import has_races
from playhall_bots.seat.runner import SeatRunner
from playhall_engine.installed import find_game, installed
from playhall_protocol.offers import BotOffer
from tests.support import bluff
from tests.support.plugins import plugin_env
from tests.support.server import Server
from tests.support.wire import Wire

BOTH_GAMES = pytest.mark.parametrize("game", ["bluff", "open_bluff"])


class Doubter(Bot):
    def choose(self, turn):
        return turn.moves[-1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("races")
    sources = {
        "bluff": Path(bluff.__file__).read_text(),
        "open_bluff": "from bluff import OPEN_GAME as GAME",
    }
    started = Server(folder, "--no-limits", "--no-bots", env=plugin_env(folder, sources)).start()
    yield started
    started.stop()


@pytest.fixture(autouse=True)
def games(monkeypatch):
    for game in (bluff.GAME, bluff.OPEN_GAME):
        monkeypatch.setitem(installed().games, game.name, game)
    monkeypatch.setattr(mover, "RACE_SECONDS", 1000)


@contextlib.asynccontextmanager
async def beside_doubters(server, game, *, claiming=False, **settings):
    """A started game of four: a person, and three built-in bots that doubt every claim."""
    person = await Wire.greeted(server.ws)
    code = await person.host(game, 4, **settings)
    entrant = Entrant(Doubter, BotOffer(kind="doubter", games=[game]), built_in=True)
    async with contextlib.AsyncExitStack() as stack:
        for _ in range(3):
            client = await stack.enter_async_context(connect(server.url, name="Bot", bot=True))
            await client.join(code)
            results = SeatRunner(client, entrant, pause=0.01).results()
            stack.callback(asyncio.ensure_future(anext(results)).cancel)
        if claiming:
            await person.do("arrange", order=[1, 0, 2, 3])
        await person.do("start")
        await person.until(lambda: person.prompt)
        yield person


async def say(person, what):
    await person.do("move", prompt=person.prompt["id"], move={"type": "move", "what": what})


async def doubter(person):
    await person.until(lambda: person.state["result"])
    return person.state["events"][-1]["seat"]


@BOTH_GAMES
async def test_a_person_may_challenge_before_the_bots_do(server, game):
    async with beside_doubters(server, game) as person:
        await asyncio.sleep(0.5)
        await say(person, "doubt")
        assert await doubter(person) == 0


@BOTH_GAMES
async def test_bots_go_on_once_the_person_has_passed(server, game):
    async with beside_doubters(server, game) as person:
        await say(person, "pass")
        assert await doubter(person) in (2, 3)


@BOTH_GAMES
async def test_bots_do_not_wait_for_a_person_who_is_not_prompted(server, game):
    async with beside_doubters(server, game, claiming=True) as person:
        await say(person, "claim")
        assert await doubter(person) in (0, 2, 3)


async def test_the_wait_is_bounded(server, monkeypatch):
    monkeypatch.setattr(mover, "RACE_SECONDS", 0.1)
    async with beside_doubters(server, "bluff") as person:
        assert await doubter(person) in (2, 3)


@pytest.mark.slow
async def test_the_wait_ends_before_the_clock(server):
    async with beside_doubters(server, "bluff", clock=5) as person:
        assert await doubter(person) in (2, 3)
        assert person.state["seq"] == 2  # the clock moved for nobody


@pytest.mark.parametrize("name", ["whot", "avalon", "werewolf", "rps", "oracle"])
def test_no_built_in_game_makes_bots_wait(name):
    game = find_game(name)
    for preset in game.offer.presets:
        assert not has_races(game, preset.min_seats, json.dumps(preset.rules))
    assert not has_races(game, game.offer.usual_seats, "{}")
