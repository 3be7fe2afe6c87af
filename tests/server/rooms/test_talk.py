"""Stored chat, claims and channels."""

import json

import pytest

from playhall_engine.referee.table_talk import CLAIMS_PER_SEAT
from playhall_games.avalon.engine import Avalon
from playhall_server.finished_games.replays import replay_json
from tests.support.bench import on_both_stores, play_out, prompted

ACCUSATION = {"type": "side", "seat": 2, "evil": True}


def logged(guest):
    return [line["text"] for line in guest.last("chat_log")["lines"]]


@on_both_stores
async def test_the_latest_lines_outlast_a_restart_and_the_log_stays_bounded(bench):
    host, other = await bench.table()
    for number in range(700):
        await host.send("chat", text=f"line {number}")
    await prompted([host, other]).move()
    await bench.start()
    other = await bench.resume(other)
    assert logged(other) == [f"line {number}" for number in range(500, 700)]
    assert other.last("chat_log")["lines"][-1] == host.last("chat")
    assert other.state["seq"] == 1
    assert len(await bench.hall.store.logs()) < 500


async def test_a_claim_is_worded_and_recorded_without_any_text(bench):
    guests = await bench.table("avalon", 5)
    await prompted(guests).move()
    await guests[1].do("chat", claim=ACCUSATION)
    assert guests[0].last("chat")["text"] == "I think P2 is evil."
    await guests[3].do("chat", text="my own words", claim={"type": "role", "role": "merlin"})
    for _ in range(500):  # they push the claims out of the room's talk
        await guests[0].send("chat", text="chatter")
    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    await play_out(guests)
    stored = await bench.hall.store.record(guests[0].room["game_id"])
    assert json.loads(stored)["talk"] == [
        {"at": 1, "seat": 1, "claim": ACCUSATION},
        {"at": 1, "seat": 3, "claim": {"type": "role", "role": "merlin"}},
    ]
    assert "my own words" not in stored
    assert json.loads(await replay_json(stored))["talk"][0]["text"] == "I think {2} is evil."


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "bad_message"),
        ({"claim": {"type": "side", "seat": 5, "evil": True}}, "bad_message"),
        ({"claim": {"type": "role", "role": "mordred"}}, "bad_message"),
        ({"claim": {"type": "team", "team": [1, 1]}}, "bad_message"),
        ({"claim": {"type": "team", "team": []}}, "bad_message"),
        ({"claim": {"type": "vote", "seat": 1}}, "bad_message"),
        ({"text": "psst", "to": "wolves"}, "not_allowed"),
    ],
)
async def test_every_seat_gets_the_same_refusal(bench, fields, code):
    replies = [await guest.ask("chat", **fields) for guest in await bench.table("avalon", 5)]
    assert {(reply["code"], reply["message"]) for reply in replies} == {
        (code, replies[0]["message"])
    }


async def test_only_a_seat_in_a_running_game_makes_claims_and_only_so_many(bench):
    host, *_ = await bench.table("avalon", 5, start=False)
    assert await host.refused("chat", claim=ACCUSATION) == "not_allowed"
    await host.do("start")
    watcher = await bench.joined(host, watch=True)
    assert await watcher.refused("chat", claim=ACCUSATION) == "not_allowed"
    for _ in range(CLAIMS_PER_SEAT):
        await host.send("chat", claim=ACCUSATION)
    assert await host.refused("chat", claim=ACCUSATION) == "not_allowed"
    await host.do("chat", text="still here")


async def test_a_channel_leaves_no_trace_for_those_outside_it(bench, monkeypatch):
    channels = {0: ("all", "plot"), 1: ("all", "plot"), 4: ("dead",), None: ("dead",)}
    monkeypatch.setattr(Avalon, "channels", lambda _, seat: channels.get(seat, ("all",)))
    plotter, partner, outsider, _, dead = await bench.table("avalon", 5)
    watcher = await bench.joined(plotter, watch=True)
    await outsider.do("chat", text="hello")
    heard = len(outsider.frames)
    for _ in range(250):
        await plotter.send("chat", text="psst", to="plot")
    await dead.do("chat", text="boo")
    assert await dead.refused("chat", text="boo", to="all") == "not_allowed"
    assert await dead.refused("rename", name="It was P1") == "not_allowed"
    assert len(outsider.frames) == heard
    assert (partner.last("chat")["to"], watcher.last("chat")["to"]) == ("plot", "dead")

    await bench.start()
    guests = [await bench.resume(guest) for guest in (plotter, outsider, watcher)]
    assert list(map(logged, guests)) == [["psst"] * 200, ["hello"], ["hello", "boo"]]
    await guests[0].do("abort")
    await guests[0].do("start")
    assert logged(await bench.resume(plotter)) == ["hello"]


async def test_the_host_can_quiet_the_bots_in_mid_game(bench):
    host, other = await bench.table(bot_chat=True)
    await host.do("configure", bot_chat=False)
    assert await host.refused("configure", bot_chat=True, seats=3) == "not_allowed"
    await bench.start()
    other = await bench.resume(other)
    assert (other.room["bot_chat"], other.room["status"]) == (False, "playing")
