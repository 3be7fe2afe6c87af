"""A bot's talk and timing in a room."""

import asyncio
import contextlib
import json
import math
import threading
import time

import pytest

from playhall import connect
from playhall_bots.catalogue import Entrant, load_bot
from playhall_bots.random_bot import RandomBot
from playhall_bots.seat import replier, talker
from playhall_bots.seat.bot_thread import BotThread
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.runner import SeatRunner
from playhall_bots.seat.view import SeatView
from playhall_protocol.offers import BotOffer
from playhall_protocol.talk import Chat
from tests.support.wire import Wire

ASK_SEAT_1 = {"type": "ask", "seat": 1}


@pytest.fixture
def server(bare_server):
    return bare_server


@contextlib.asynccontextmanager
async def seated(server, bot_class, game="avalon", *, built_in=False, pause=0, **settings):
    """A started game: the host in seat 0, this bot in seat 1, and `random` in any others."""
    host = await Wire.greeted(server.ws)
    seats = {"avalon": 5, "werewolf": 7}.get(game, 2)
    code = await host.host(game, seats, **settings)
    entrants = [Entrant(bot_class, BotOffer(kind="Mine", games=[game]), built_in)]
    entrants += [load_bot("random")] * (seats - 2)

    async def play(client, entrant):
        async for _ in SeatRunner(client, entrant, pause=pause).results():
            pass

    async with contextlib.AsyncExitStack() as stack:
        playing = []
        for entrant in entrants:
            client = await stack.enter_async_context(connect(server.url, name="Bot", bot=True))
            await client.join(code)
            playing.append(asyncio.create_task(play(client, entrant)))
            stack.callback(playing[-1].cancel)
        await host.do("start")
        yield host
        assert not any(task.done() for task in playing)


def said(host, seat=1):
    return [line["text"] for line in host.all("chat") if line["seat"] == seat]


class Chatty(RandomBot):
    async def talk(self, turn):
        if turn.result:
            return [{"text": "Good game."}]
        if turn.talk and turn.talk[-1].seat == 0:
            return [{"text": f"I hear you, {turn.names[0]}."}]
        return None if turn.talk else [{"claim": {"type": "role", "role": "merlin"}}]


async def test_a_bot_speaks_listens_and_has_a_last_word(server):
    async with seated(server, Chatty, bot_chat=True) as host:
        await host.until(lambda: said(host))
        assert host.last("chat")["claim"] == {"type": "role", "role": "merlin"}
        await host.do("chat", text="Really?")
        await host.until(lambda: len(said(host)) == 2)
        await host.play_out()
        await host.until(lambda: len(said(host)) == 3)
        assert said(host)[1:] == [f"I hear you, {host.room['lineup'][0]}.", "Good game."]


async def test_without_bot_chat_it_speaks_only_when_asked(server):
    async with seated(server, Chatty) as host:
        await host.do("chat", text="Anyone?")
        await host.do("chat", claim=ASK_SEAT_1)
        await host.until(lambda: said(host))
        await host.play_out()
        await host.do("ping")
        assert said(host) == [f"I hear you, {host.room['lineup'][0]}."]


@pytest.mark.parametrize("stuck_in", ["choose", "talk", "nothing"])
async def test_a_built_in_bot_always_answers(server, stuck_in, monkeypatch):
    monkeypatch.setattr(replier, "REPLY_SECONDS", 0.5)
    release = threading.Event()
    methods = {"talk": lambda self, turn: None, stuck_in: lambda self, turn: release.wait(60)}
    stuck = type("Stuck", (RandomBot,), methods)
    async with seated(server, stuck, built_in=True, pause=1000, bot_chat=True) as host:
        await host.do("chat", claim=ASK_SEAT_1)
        await host.do("chat", claim={"type": "ask", "seat": 2})
        await host.until(lambda: said(host) and said(host, 2))
        assert said(host, 2)[0] not in talker.FALLBACK_LINES
    release.set()


async def test_lines_are_spread_out_beside_people(server, monkeypatch):
    monkeypatch.setattr(talker, "HESITATION", (0, 0))

    class Wordy(RandomBot):
        def talk(self, turn):
            return [{"text": "x" * talker.CHARACTERS_A_SECOND}] * 2

    began = time.monotonic()
    async with seated(server, Wordy, built_in=True, pause=1000, bot_chat=True) as host:
        await host.until(lambda: len(said(host)) == 2)
        assert time.monotonic() - began >= 1


@pytest.mark.parametrize("kind", ["plain", "async"])
async def test_a_hung_bot_is_warned_and_answers_the_next_prompt(server, kind, caplog):
    release = threading.Event()

    class Plain(RandomBot):
        def choose(self, turn):
            if not turn.history:
                release.wait(60)
            return turn.moves[0]

    class Async(RandomBot):
        async def choose(self, turn):
            await asyncio.sleep(0 if turn.history else 60)
            return turn.moves[0]

    bot_class = {"plain": Plain, "async": Async}[kind]
    async with seated(server, bot_class, "rps", rules={"rounds": 4}, clock=1) as host:
        assert await host.play_out()
        _, _, record = server.get(f"api/games/{host.room['game_id']}")
        assert len(json.loads(record)["assisted"]) == 1
        assert sum("Mine was too slow" in message for message in caplog.messages) == 1
    release.set()


async def test_a_bot_that_hangs_in_one_game_plays_the_next(server):
    release, thinking = threading.Event(), threading.Event()

    class Once(RandomBot):
        def choose(self, turn):
            if not thinking.is_set():
                thinking.set()
                release.wait(60)
            return turn.moves[0]

    async with seated(server, Once, "rps", rules={"rounds": 3}, clock=None) as host:
        await asyncio.to_thread(thinking.wait, 10)
        await host.do("abort")
        await host.do("start")
        assert await host.play_out()
    release.set()


async def test_at_night_a_bot_moves_without_waiting_for_its_talk(server, monkeypatch):
    """A werewolf has the most to say then, and would be the slowest."""
    monkeypatch.setattr(talker.Talker, "has_public_talk_due", True)
    monkeypatch.setattr("playhall_bots.seat.mover.OWN_TALK_SECONDS", 600)
    async with seated(server, RandomBot, "werewolf", bot_chat=True, clock=None) as host:
        await host.until(lambda: host.state and host.state["seq"] == 6)
        assert host.state["table"]["phase"] == "night"


async def test_a_private_line_delays_nothing_that_others_can_see(server):
    async with connect(server.url, name="Ada") as person, connect(server.url, name="Bo") as client:
        await client.join((await person.create("rps", 2, bot_chat=True)).code)
        await person.start()
        await client.request("ping")
        view = SeatView(client.room, client.state, 1)
        entrant = Entrant(Chatty, BotOffer(kind="Mine", games=["rps"]), built_in=True)
        thread = BotThread(Chatty, view, None)
        decider = Decider(view, thread, entrant)
        speaker = talker.Talker(client, view, thread, decider, entrant, paced=False)
        speaking = asyncio.create_task(speaker.run())
        await view.until(lambda: math.inf if speaker.has_public_talk_due else 0)
        speaking.cancel()
        for channel, delays in [("wolves", False), (None, True)]:
            line = Chat(name="Ada", player=person.welcome.player, seat=0, text="Hm.", to=channel)
            speaker.hear(line)
            view.take_line(line)
            waits = speaker.has_public_talk_due, view.last_line, view.person_spoke_at
            assert list(map(bool, waits)) == [delays] * 3


async def test_a_bot_counts_the_backlog_of_events_as_the_referee_does(server):
    async with connect(server.url, name="Ada") as person, connect(server.url, name="Bo") as client:
        await client.join((await person.create("whot", 2, paced=True)).code)
        await person.start()
        await client.request("ping")
        view, backlogs = SeatView(client.room, client.state, 1), []
        for _ in range(12):
            view.take_state(client.state.model_copy(update={"full": False}))  # a deal: 1.5 s
            backlogs.append(view.shown_at - view.told_at)
    assert backlogs[1] == pytest.approx(3, abs=0.5)
    assert backlogs[-1] == pytest.approx(15)
