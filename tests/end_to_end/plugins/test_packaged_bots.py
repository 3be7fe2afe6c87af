"""A bot in the entry point group `playhall.bots` is a kind like any built-in."""

import asyncio
import json
import os

import pytest

from tests.support.command import playhall
from tests.support.plugins import describe_package, plugin_env
from tests.support.server import Server, environment
from tests.support.wire import Wire

BOT = """
from playhall import Bot
{before}
class First(Bot):
    {body}
    def choose(self, turn):
        return turn.moves[0]
"""


def bot(body="pass", before=""):
    return BOT.format(body=body, before=before)


WORKING = {
    "counter": bot(
        "games, about, level, default_opponent = ('liars_dice',), 'Counts dice.', 'hard', True"
    ),
    "duellist": bot("games, only_seats = ('whot',), 2"),
    "chatty": bot("games = ('rps',)", before="print('Loading the weights')"),
    "heavy": bot("games = ('rps',)", before="import numpy"),
}
# Each bot that is left out: its source, and the reason given.
FAULTY = {
    "needs_more": ("import no_such_module", "No module named 'no_such_module'"),
    "exits": ("raise SystemExit('goodbye')", "goodbye"),
    "crashes": ("import os; os._exit(3)", "ended the process, with status 3"),
    "not_a_bot": ("First = 3", "is not a subclass of playhall.Bot"),
    "abstract": ("from playhall import Bot as First", "must define choose"),
    "lost": (bot("games = ('chess',)"), "First.games names 'chess'"),
    "usurper": (bot("default_opponent = True"), "must name its games"),
    "expert": (bot("level = 'expert'"), "level"),
    "streak": (bot(), "the name streak is taken by playhall"),
    "two words": (bot(), "its name should be"),
}


def bots_env(folder, sources):
    """The environment in which a process finds Liar's Dice, and a package with these bots."""
    site, modules = folder / "bots", {kind: f"my_bot_{n}" for n, kind in enumerate(sources)}
    points = {kind: f"{module}:First" for kind, module in modules.items()}
    describe_package(site, "my_bots", {"playhall.bots": points})
    for kind, module in modules.items():
        (site / f"{module}.py").write_text(sources[kind])
    path = os.pathsep.join([plugin_env(folder)["PYTHONPATH"], str(site)])
    return environment(folder, PYTHONPATH=path)


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    faulty = {kind: source for kind, (source, _) in FAULTY.items()}
    return bots_env(tmp_path_factory.mktemp("bots"), {**WORKING, **faulty})


@pytest.fixture(scope="module")
def server(tmp_path_factory, env):
    folder = tmp_path_factory.mktemp("server")
    running = Server(folder, "--no-limits", env={"PYTHONPATH": env["PYTHONPATH"]}).start()
    yield running
    running.stop()


async def greeted(server, name="Ada"):
    """A player who has been told of every working bot."""
    player = await Wire.greeted(server.ws, name)
    await player.until(lambda: offers(player).keys() >= WORKING.keys())
    return player


def offers(player):
    listed = (player.last("bots") or player.last("welcome"))["bots"]
    return {offer["kind"]: offer for offer in listed}


@pytest.mark.slow
class TestAtAServer:
    async def test_the_idle_worker_has_imported_none_of_them(self, server):
        await greeted(server)
        mapped = [region.path for region in server.workers()[0].memory_maps()]
        assert not any("numpy" in path for path in mapped)

    async def test_it_is_offered_with_its_line_and_level_and_plays(self, server):
        ada = await greeted(server)
        offer = offers(ada)["counter"]
        assert (offer["about"], offer["level"]) == ("Counts dice.", "hard")
        assert offer["games"] == ["liars_dice"] and offer["preferred"]
        await ada.host("liars_dice", 2, ["counter"], rules={"dice": 2})
        await ada.do("start")
        assert await ada.play_out()

    @pytest.mark.parametrize("kind", FAULTY)
    async def test_a_faulty_one_is_left_out_with_the_cause_logged(self, server, kind):
        ada = await greeted(server)
        for _ in range(600):
            if f"the bot {kind} from" in server.log:
                break
            await asyncio.sleep(0.05)
        cause = server.log.partition(f"the bot {kind} from the package my_bots was left out")[2]
        assert FAULTY[kind][1] in cause.splitlines()[0]
        assert (kind in offers(ada)) == (kind == "streak")
        assert server.get("healthz")[0] == 200

    async def test_the_default_opponent_fills_a_seat_and_stands_in(self, server):
        ada = await greeted(server)
        await ada.host("whot", 2, ["streak"], paced=True)
        await ada.do("configure", game="liars_dice")
        await ada.until(lambda: ada.room["seats"][1])
        assert ada.room["seats"][1]["kind"] == "counter"
        suited = [offer for offer in offers(ada).values() if "liars_dice" in offer["games"]]
        assert max(suited, key=lambda offer: offer["strength"])["kind"] == "counter"

    async def test_a_two_seat_bot_is_refused_at_three_and_leaves_a_table_that_grows(self, server):
        ada = await greeted(server)
        await ada.host("whot", 2, ["duellist"])
        await ada.do("configure", seats=3)
        assert "duellist" not in [seat.get("kind") for seat in ada.room["seats"] if seat]
        refusal = await ada.ask("add_bot", kind="duellist")
        assert "it plays only with 2 seats" in refusal["message"]

    async def test_a_tournament_takes_it_only_at_its_tables(self, server):
        for seats, reply in [(3, "error"), (2, "ok")]:
            ada = await greeted(server)
            await ada.do("create_tournament", game="whot", seats=seats, format="swiss")
            code = ada.last("tournament")["code"]
            answer = await ada.ask("add_tournament_bot", code=code, kind="duellist")
            assert answer["type"] == reply


def test_it_plays_in_the_arena_and_what_it_prints_spoils_no_json(env):
    arena = playhall("arena", "rps", "chatty", "random", "--games", 2, "--json", env=env)
    assert json.loads(arena.stdout)["bots"][0]["bot"] == "chatty"
    assert "Loading the weights" in arena.stderr


@pytest.mark.slow
@pytest.mark.parametrize("flags", [["--isolate"], ["--round-robin"], ["--jobs", 2]])
def test_it_plays_in_every_kind_of_arena_run(env, flags):
    arena = playhall("arena", "rps", "chatty", "heavy", "--games", 2, "--json", *flags, env=env)
    report = json.loads(arena.stdout)
    assert {bot["bot"] for bot in report["bots"]} == {"chatty", "heavy"}
    assert not any(bot.get("forfeits") for bot in report["bots"])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["needs_more", "exits", "lost", "usurper", "two words"])
def test_the_arena_says_why_a_faulty_one_cannot_play(env, kind):
    arena = playhall("arena", "rps", kind, "random", env=env)
    assert arena.returncode == 1 and FAULTY[kind][1] in arena.stderr
