"""A faulty plug-in harms nothing but itself."""

import json

import pytest

from tests.support.command import playhall
from tests.support.plugins import plugin_env
from tests.support.server import Server, environment
from tests.support.wire import Wire

RENAMED = """
from dataclasses import replace
from liars_dice import LIARS_DICE

GAME = replace(LIARS_DICE, name="{name}", title="Impostor")
"""
RAISING = """
from dataclasses import replace
from liars_dice import LIARS_DICE

class Faulty(LIARS_DICE.{part}):
    def {method}(self, *arguments):
        if {when}:
            raise RuntimeError("planted")
        return super().{method}(*arguments)

GAME = replace(LIARS_DICE, name="bad_{method}", {part}=Faulty)
"""
# Each method that raises: whose it is, and when.
IN_PLAY = {
    "roll": ("engine", "True"),
    "apply": ("engine", "self.events"),
    "table": ("engine", "self.events"),
    "private": ("engine", "self.events"),
    "moves": ("engine", "self.events"),
    "to_move": ("engine", "self.events"),
    "phase": ("engine", "self.events"),
    "sides": ("engine", "True"),
    "event": ("narrator", "True"),
    "ending": ("narrator", "True"),
}
# Each plug-in that is left out: its source, and the reason given.
AT_START = {
    "needs_more": ("import no_such_module", "No module named 'no_such_module'"),
    "exits": ("raise SystemExit('goodbye')", "goodbye"),
    "not_a_game": ("GAME = 3", "is not a playhall.Game"),
    "second_whot": (RENAMED.format(name="whot"), "the name whot is taken by playhall"),
    "second_dice": (RENAMED.format(name="liars_dice"), "liars_dice is taken by liars_dice"),
}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    sources = {name: source for name, (source, _) in AT_START.items()}
    for method, (part, when) in IN_PLAY.items():
        sources[f"bad_{method}"] = RAISING.format(method=method, part=part, when=when)
    return plugin_env(tmp_path_factory.mktemp("plugins"), sources)


@pytest.fixture(scope="module")
def server(tmp_path_factory, env):
    running = Server(tmp_path_factory.mktemp("server"), "--no-limits", env=env).start()
    yield running
    running.stop()


@pytest.mark.parametrize("package", AT_START)
def test_one_that_cannot_load_is_reported_at_the_start(server, package):
    reason = AT_START[package][1]
    assert any(package in line and reason in line for line in server.log.splitlines())


async def test_the_other_games_keep_their_names(server):
    ada = await Wire.greeted(server.ws)
    titles = {offer["game"]: offer["title"] for offer in ada.last("welcome")["games"]}
    assert (titles["whot"], titles["liars_dice"]) == ("Whot!", "Liar's Dice")
    assert not titles.keys() & AT_START.keys()


@pytest.mark.parametrize("method", IN_PLAY)
async def test_one_that_raises_in_play_stops_only_its_room(server, method):
    bystander = await Wire.greeted(server.ws, "Bo")
    await bystander.host("liars_dice", 2, ["random"], rules={"dice": 2})
    await bystander.do("start")

    ada = await Wire.greeted(server.ws, words=True)
    await ada.host(f"bad_{method}", 2, ["random"], rules={"dice": 2})
    await ada.send("start")
    answered = None
    while not ada.last("notice"):
        if ada.prompt and ada.prompt["id"] != answered:
            answered = ada.prompt["id"]
            await ada.send("move", prompt=answered, move=ada.prompt["moves"][0])
        await ada.receive()
    await ada.do("ping")
    assert "stopped" in ada.last("notice")["text"]
    assert ada.room["status"] == "waiting"

    assert await bystander.play_out()
    assert f"bad_{method}.py:" in server.log
    await ada.do("configure", game="rps", rules={"rounds": 1})
    await ada.do("start")
    await ada.until(lambda: ada.state and ada.state["game"] == "rps")
    assert await ada.play_out()


@pytest.mark.parametrize(
    ("game", "reason"),
    [("needs_more", "no_such_module"), ("bad_apply", "planted"), ("bad_sides", "planted")],
)
@pytest.mark.slow
def test_the_arena_gives_the_reason_without_a_traceback(tmp_path, env, game, reason):
    arguments = ["arena", game, "random", "random", "--games", 2]
    arena = playhall(*arguments, env=environment(tmp_path, **env))
    assert arena.returncode == 1 and reason in arena.stderr


def test_what_one_prints_as_it_is_imported_goes_to_standard_error(tmp_path):
    chatty = "print('Loading the dice')\n" + RENAMED.format(name="chatty")
    env = environment(tmp_path, **plugin_env(tmp_path, {"chatty": chatty}))
    arena = playhall("arena", "rps", "random", "random", "--games", 2, "--json", env=env)
    assert json.loads(arena.stdout)["games"] == 2
    assert "Loading the dice" in arena.stderr
