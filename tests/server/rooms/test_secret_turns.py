"""What a room tells its members never depends on a secret."""

import pytest

from playhall_games.avalon import AVALON
from playhall_games.avalon.engine import Avalon
from tests.support.bench import prompted


async def at_the_shot(bench):
    """Five people and a spectator, after three quests have succeeded."""
    guests = await bench.table("avalon", 5, clock=10, rules={"roles": ["merlin", "assassin"]})
    while guests[0].state["table"]["phase"] != "assassinate":
        mover = prompted(guests)
        await mover.do("move", prompt=mover.prompt["id"], move=mover.prompt["moves"][0])
    watcher = await bench.guest("Watcher", words=True)
    await watcher.do("join", room=guests[0].room["code"], watch=True)
    return guests, watcher


def one_with_the_role(guests, role):
    return next(guest for guest in guests if guest.state["private"]["role"] == role)


def notices(guest):
    return [message["text"] for message in guest.messages if message["type"] == "notice"]


@pytest.mark.parametrize("offline", ["assassin", "merlin"])
async def test_the_same_is_said_at_the_shot_whoever_is_offline(bench, offline):
    worker = await bench.worker()
    guests, watcher = await at_the_shot(bench)
    one_with_the_role(guests, offline).drop()
    await bench.wait(11)
    assert watcher.state["result"]["reason"] in ("assassination", "quests_won")
    assert notices(watcher)[1:] == ["Time ran out for someone."]
    rooms = [message for message in watcher.messages if message["type"] == "room"]
    assert not any(seat["stand_in"] for room in rooms for seat in room["seats"])
    assert not any(message["type"] == "invite" for message in worker.messages)


@pytest.mark.parametrize("leaver", ["assassin", "merlin"])
async def test_the_clock_does_not_show_whether_a_leaver_held_the_shot(bench, leaver):
    await bench.worker()
    guests, watcher = await at_the_shot(bench)
    await bench.wait(6)
    await one_with_the_role(guests, leaver).do("leave")
    watcher = await bench.guest("Watcher", token=watcher.token, words=True)
    assert watcher.state["words"]["ms_left"] == 10_000


async def test_a_stand_in_is_not_named_as_the_maker_of_a_secret_move(bench):
    worker = await bench.worker()
    guests, watcher = await at_the_shot(bench)
    await one_with_the_role(guests, "assassin").do("leave")
    await bench.wait(1)
    await (await bench.accept(worker)).move()
    assert watcher.state["result"] and watcher.state["words"]["assisted"] == []


async def test_every_offline_seat_gets_a_stand_in_after_a_secret_turn(bench, monkeypatch):
    monkeypatch.setattr(Avalon, "hides_turn", lambda engine: True)
    await bench.worker()
    guests = await bench.table("avalon", 5, clock=10)
    watcher = await bench.joined(guests[0], "Watcher", watch=True)
    leader = prompted(guests)
    offline = [leader, guests[leader.room["seat"] - 1]]
    for guest in offline:
        guest.drop()
    await bench.wait(11)
    away = {at for at, seat in enumerate(watcher.room["seats"]) if seat["stand_in"]}
    assert away == {guest.room["seat"] for guest in offline}


def test_the_clock_never_shoots_a_known_partner():
    rules = AVALON.parse_rules(5, {"roles": ["merlin", "assassin"]})
    roles = ["assassin", "minion", "servant", "merlin", "servant"]
    game = AVALON.start(5, rules, deal={"roles": roles, "leader": 0})
    game.step = "assassinate"
    assert game.mild_move(0).target == 2


async def test_a_spectator_who_can_read_the_dead_gets_no_living_seat(bench):
    host, *guests = await bench.table("werewolf", 9, clock=None)
    one, other = (
        await bench.joined(host, "Ada", watch=True),
        await bench.joined(host, "Bo", watch=True),
    )
    guests[0].drop()
    guests[1].drop()
    await host.do("reassign", seat=1, player=one.room["spectators"][0]["player"])
    await (await bench.joined(host, "Cy", watch=True)).do("chat", text="Seat 3 is a werewolf")
    reply = await host.ask("reassign", seat=2, player=other.room["spectators"][0]["player"])
    assert reply["message"] == "Bo has heard talk that this seat may not hear"
