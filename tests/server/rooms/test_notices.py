"""What a room itself says: kept notices, returning players, latecomers and bots' names."""

import pytest

from playhall_server.rooms.log.state import KEPT_NOTICES
from tests.support.bench import prompted, unprompted


def texts(guest):
    return [notice["text"] for notice in guest.all("notice")]


async def reloaded(bench, guest):
    """Return the notices that a page gets on reloading."""
    again = await bench.guest(None, token=guest.token, words=True)
    return again.last("chat_log").get("notices", [])


async def test_notices_keep_their_place_in_the_talk_through_a_restart(bench):
    host, _ = await bench.table(start=False)
    await host.do("chat", text="before")
    await host.do("lock", on=True)
    await host.do("chat", text="after")
    await bench.start()
    assert await reloaded(bench, host) == [{"text": "The host locked the room.", "after": 1}]


async def test_only_the_latest_are_kept(bench):
    host, _ = await bench.table(start=False)
    for turn in range(6 * KEPT_NOTICES):
        await host.do("lock", on=turn % 2 == 0)
    assert len(await reloaded(bench, host)) == KEPT_NOTICES
    assert len(await bench.hall.store.logs()) < 3 * KEPT_NOTICES


async def test_erasure_reaches_every_name_that_a_notice_gave_someone(bench):
    host, other = await bench.table(start=False)
    for name in ("Zubeida", "will"):
        await other.do("rename", name=name)
    await other.do("leave")
    for _ in range(40):  # so that the log is compacted
        await host.do("mute", player=host.player_id, on=False)
    await other.do("erase_me")
    stored = "".join(row.body for row in await bench.hall.store.logs())
    assert "is now called" in stored
    assert not any(name in stored for name in ("P1", "Zubeida", "will"))


@pytest.mark.parametrize("game_ends", [False, True])
async def test_a_player_is_told_once_what_a_stand_in_did(bench, game_ends):
    guests = await bench.table(clock=5)
    worker = await bench.worker()
    away, other = prompted(guests), unprompted(guests)
    away.drop()
    await bench.wait(7)
    await (await bench.accept(worker)).move()
    if game_ends:
        bench.hall.directory.rooms[other.room["code"]].abort()
    back, told = await bench.resume(away), "While you were away, a stand-in made a move for you."
    assert texts(back) == [told]
    assert [one["text"] for one in await reloaded(bench, away)].count(told) == 1
    assert told not in [one["text"] for one in await reloaded(bench, other)] + texts(other)


async def test_a_latecomer_to_werewolf_is_announced_and_can_ask_for_a_seat(bench):
    guests = await bench.table("werewolf", 5)
    late = await bench.joined(guests[0], "Cy", watch=True)
    await late.do("chat", text="can I play?")
    await late.do("ask_for_seat")
    await late.do("ask_for_seat")
    assert texts(guests[1]) == ["Cy has arrived, and is watching.", "Cy asks for a seat."]
    assert guests[0].room["want_seats"] == [late.player_id]
    assert await guests[1].refused("ask_for_seat") == "not_allowed"
    guests[4].drop()
    await guests[0].do("reassign", seat=4, player=late.player_id)
    assert late.room["seat"] == 4
    assert "want_seats" not in late.room


@pytest.mark.parametrize("by_renaming", [False, True])
async def test_a_bot_gives_its_name_to_a_friend(bench, by_renaming):
    host = await bench.guest()
    await host.do("create", game="whot", seats=3, paced=True)
    await bench.add_bot(host, await bench.worker())
    name = host.room["seats"][1]["name"]
    assert texts(host) == [f"{name}, a bot (weak), sits down."]
    friend = await bench.joined(host, "Xavi" if by_renaming else name.lower())
    await friend.do("rename", name=name.lower())
    _, bot, person = (seat["name"] for seat in host.room["seats"])
    assert person == name.lower()
    assert bot[0] != name[0]
    assert f"The bot {name} is now called {bot}." in texts(host)


async def full_of_bots(bench, *, paced):
    host, worker = await bench.guest(), await bench.worker()
    await host.do("create", game="whot", seats=3, paced=paced)
    for _ in range(2):
        await bench.add_bot(host, worker, "strong")
    return host, worker


async def test_between_games_a_bot_gives_its_seat_to_a_person(bench):
    host, _ = await full_of_bots(bench, paced=True)
    code, last = host.room["code"], host.room["seats"][2]["name"]
    assert await (await bench.guest("mine", bot=True)).refused("join", room=code) == "room_full"
    assert (await bench.joined(host, "Xavi")).room["seat"] == 2
    assert texts(host)[-1] == f"The bot {last} gives up its seat for a person."
    await host.do("start")
    late = await bench.joined(host, "Yemi", watch=True)
    assert await late.refused("join", room=code) == "room_full"
    await host.do("abort")
    await late.do("join", room=code)
    assert [seat["name"] for seat in host.room["seats"]] == ["Ada", "Yemi", "Xavi"]


async def test_bots_keep_their_seats_in_a_programs_room(bench):
    host, _ = await full_of_bots(bench, paced=False)
    assert await (await bench.guest()).refused("join", room=host.room["code"]) == "room_full"


@pytest.mark.parametrize(("paced", "bots"), [(True, 2), (False, 0)])
async def test_a_change_of_game_brings_other_bots_to_a_room_for_people(bench, paced, bots):
    host, worker = await full_of_bots(bench, paced=paced)
    await host.do("configure", game="avalon")
    for invite in worker.all("invite")[2:]:
        await bench.accept(worker, invite)
    assert [seat["kind"] for seat in host.room["seats"][1:] if seat] == ["weak"] * bots
    assert sum("have left" in text for text in texts(host)) == 1
