"""People typing to the built-in bots, at a real server."""

import asyncio
import re

import pytest

from playhall_bots.seat.talker import FALLBACK_LINES
from tests.support.wire import Wire


async def start(server, game, kinds, role=None, **settings):
    """Return Ada, in seat 0 of a game with these bots, dealt again until she has this role."""
    ada = await Wire.greeted(server.ws)
    await ada.host(game, len(kinds) + 1, kinds, **{"clock": None, **settings})
    while True:
        await ada.do("start")
        await ada.do("ping")
        if role in (None, ada.state["private"]["role"]):
            return ada
        await ada.do("abort")


async def replies(ada, *texts, count=1, **fields):
    """Type these lines at once, and return the next lines of the bots on that channel."""
    before = len(ada.all("chat"))

    def since():
        lines = ada.all("chat")[before:]
        return [one for one in lines if one["seat"] != 0 and one.get("to") == fields.get("to")]

    for text in texts:
        await ada.do("chat", text=text, **fields)
    await ada.until(lambda: len(since()) >= count)
    return since()


@pytest.mark.parametrize("kind", ["sleuth", "deeprole", "logic", "random"])
async def test_a_bot_answers_each_question_in_a_burst(server, kind):
    ada = await start(server, "avalon", [kind] * 4)
    name = ada.room["lineup"][2]
    asked = [f"{name} r u evil", "what does merlin do, " + name, f"{name} do you like jam?"] * 5
    lines = await replies(ada, *asked, count=15)
    assert {line["seat"] for line in lines} == {2}
    for line, expected in zip(
        lines, ["good", "Sees who is evil", "whom I suspect"] * 5, strict=True
    ):
        assert expected in line["text"]


@pytest.mark.parametrize("kind", ["squire", "random"])
async def test_a_bot_casts_the_vote_that_it_spoke_of(server, kind):
    ada = await start(server, "avalon", [kind] * 4)
    if ada.state["table"]["leader"] == 0:
        await ada.move()
    await ada.until(lambda: ada.state["table"]["phase"] == "vote")
    asked = [f"{name} will you approve?" for name in ada.room["lineup"][1:]]
    said = {
        line["seat"]: "I'm approving" in line["text"]
        for line in await replies(ada, *asked, count=4)
    }
    await ada.move()
    events = (event for state in ada.all("state") for event in state["events"])
    await ada.until(
        lambda: any(
            state["events"] and state["events"][0]["type"] == "voted" for state in ada.all("state")
        )
    )
    voted = next(event for event in events if event["type"] == "voted")
    assert said == dict(enumerate(voted["approvals"][1:], 1))


async def test_why_goes_to_the_same_bot_and_gets_more_than_the_last_line(server):
    ada = await start(server, "werewolf", ["elder"] * 6)
    (first,) = await replies(ada, f"who do u suspect {ada.room['lineup'][3]}")
    (second,) = await replies(ada, "why?")
    assert (first["seat"], second["seat"]) == (3, 3)
    assert re.search(r"hunch.*\d+%", second["text"])


async def test_the_bots_return_a_good_game(server):
    ada = await start(server, "werewolf", ["elder"] * 4)
    await ada.play_out()
    name, role = ada.room["lineup"][1], ada.state["table"]["roles"][1]
    (line,) = await replies(ada, f"{name} what was your role?")
    assert f"my role was {role}" in line["text"] and line["text"] not in FALLBACK_LINES


@pytest.mark.slow
async def test_at_night_every_bot_waits_and_the_pack_follows_a_person(start_server):
    server = start_server("--no-limits", env={"PLAYHALL_BOT_PAUSE": "0.05"})
    rules = {"roles": ["werewolf", "werewolf"], "first_kill": True}
    ada = await start(server, "werewolf", ["elder"] * 5, "werewolf", rules=rules, bot_chat=True)
    await ada.until(lambda: any(line.get("to") == "wolves" for line in ada.all("chat")))
    await asyncio.sleep(1)
    await ada.do("ping")
    assert ada.state["seq"] == 0
    spared = {0, *ada.state["private"]["sees"], ada.last("chat")["claim"]["seat"]}
    victim = min(set(range(6)) - spared)
    (line,) = await replies(ada, f"nah lets eat {ada.room['lineup'][victim]}", to="wolves")
    assert line["claim"] == {"type": "vote", "seat": victim}
    await ada.do("move", prompt=ada.prompt["id"], move={"type": "night", "target": victim})
    await ada.until(lambda: ada.state["table"]["phase"] == "vote")
    assert victim not in ada.state["table"]["alive"]


async def test_a_retracted_claim_no_longer_counts(server):
    ada = await start(server, "werewolf", ["elder"] * 4, "villager")
    await ada.do("chat", text="I'm the seer")
    assert "comes from you" in (await replies(ada, "who is the seer?"))[0]["text"]
    await ada.do("abort")
    await ada.do("start")
    await ada.do("chat", text="I'm the seer")
    await ada.do("retract")
    assert "Nobody has claimed" in (await replies(ada, "who is the seer?"))[0]["text"]
