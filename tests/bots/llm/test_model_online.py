"""`llm:MODEL` at a table, on call and in a tournament."""

import asyncio
import contextlib

import pytest

from playhall import PlayhallError, connect
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.faults import Forfeit
from playhall_bots.online.joining import join_and_play
from playhall_bots.online.login import BotLogin
from playhall_bots.online.worker import Worker
from tests.support.mock_model import error

SHORT = {"rules": {"rounds": 3}}


@contextlib.asynccontextmanager
async def running(*works):
    tasks = [asyncio.create_task(work) for work in works]
    try:
        async with asyncio.timeout(60):
            yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def joining(server, code, spec="llm:mock", pause=0):
    login = BotLogin(server.url)
    return join_and_play(login, code, load_bot(spec), name=None, games=1, pause=pause)


def on_call(server, folder, spec):
    return Worker(
        BotLogin(server.url, token_file=folder / "token"), None, [load_bot(spec)], 0
    ).run()


async def until(client, condition):
    while not condition():
        await anext(client)


def verdicts(client):
    return [seat.verdict for seat in client.state.outcome.seats]


@pytest.mark.slow
async def test_models_play_a_room_and_a_wolf_knows_its_channel(bare_server, model):
    async with connect(bare_server.url, name="Host") as host:
        await host.create("werewolf", seats=7, watch=True, bot_chat=True)
        bots = [joining(bare_server, host.room.code, f"llm:m{seat}") for seat in range(7)]
        async with running(*bots):
            await until(host, lambda: all(host.room.seats))
            await host.start()
            await until(host, lambda: host.state and host.state.result)
        assert set(host.room.lineup) == {f"llm:m{seat}" for seat in range(7)}
    prompts = [asked.prompt for asked in model.asked]
    assert any('speak on the private channel "wolves"' in prompt for prompt in prompts)
    assert any(" says: " in prompt for prompt in prompts)
    assert not any("At some point" in prompt for prompt in prompts)
    assert all("Role: Werewolf" in prompt for prompt in prompts if '"wolves"' in prompt)


@pytest.mark.slow
async def test_it_hears_a_person_out_before_it_votes(bare_server, model):
    async with connect(bare_server.url, name="Host") as host:
        await host.create("werewolf", seats=5, bot_chat=True, paced=False)
        bots = [joining(bare_server, host.room.code, f"llm:m{n}", pause=0.1) for n in range(4)]
        async with running(*bots):
            await until(host, lambda: all(host.room.seats))
            await host.start()
            await until(host, lambda: host.state and host.state.prompt)
            await host.move(host.state.prompt.id, host.state.prompt.moves[0])
            await until(host, lambda: len({one.seat for one in host.talk if not one.to}) == 4)
            await host.chat("I have a thing to add.")
            await host.move(host.state.prompt.id, host.state.prompt.moves[0])
            await until(host, lambda: len(host.history) == 2)
    votes = [one.prompt for one in model.asked if "Abstain" in one.prompt and not one.wants_talk]
    assert ["I have a thing to add." in prompt for prompt in votes] == [True] * 4


async def test_a_model_with_no_move_forfeits_its_game_at_once(bare_server, model):
    model.answer = lambda asked: "Hello!"
    async with connect(bare_server.url, name="Host") as host:
        await host.create("rps", seats=2, **SHORT)
        async with running(joining(bare_server, host.room.code)) as (bot,):
            await until(host, lambda: all(host.room.seats))
            await host.start()
            await until(host, lambda: host.state and host.state.outcome)
            with pytest.raises(Forfeit):
                await bot
        assert verdicts(host) == ["won", "forfeited"]


async def test_on_call_it_forfeits_and_goes_off_call_when_refused(bare_server, model, tmp_path):
    model.answer = lambda asked: error(401)
    async with (
        connect(bare_server.url, name="Host") as host,
        running(on_call(bare_server, tmp_path, "llm:refused")) as (worker,),
    ):
        await host.create("rps", seats=2, **SHORT)
        await until(host, lambda: any(bot.kind == "llm:refused" for bot in host.bots))
        await host.add_bot("llm:refused")
        await host.start()
        await until(host, lambda: host.state and host.state.outcome)
        assert verdicts(host) == ["won", "forfeited"]
        with pytest.raises(PlayhallError, match="off call"):
            await worker


async def test_in_a_tournament_a_forfeit_costs_one_game(bare_server, model, tmp_path):
    failures = iter(["Hello!"] * 3)
    model.answer = lambda asked: (
        next(failures, "2") if asked.body["model"] == "entered" and not asked.wants_talk else "1"
    )
    async with connect(bare_server.url, name="Director") as director:
        await director.create_tournament("rps", 2, "round_robin", games=3, **SHORT)
        code = director.tournament.code
        bots = (
            joining(bare_server, code, "llm:entered"),
            on_call(bare_server, tmp_path, "llm:added"),
        )
        async with running(*bots):
            await until(director, lambda: any(bot.kind == "llm:added" for bot in director.bots))
            await director.add_tournament_bot(code, "llm:added")
            await until(director, lambda: len(director.tournament.standings) == 2)
            await director.start_tournament(code)
            await until(director, lambda: director.tournament.status == "finished")
    points = {one.name: one.points for one in director.tournament.standings}
    assert points == {"llm:entered": 2, "llm:added": 1}
