"""The shared screen: what it gets, what it never gets, and the rooms that it opens."""

import json

from playhall_protocol.base import CLOSE_KICKED
from tests.support.bench import play_out


async def screen_for(bench, guest, **fields):
    screen = bench.connect()
    await screen.do("show", room=guest.room["code"], **fields)
    return screen


async def new_screen(bench):
    screen = bench.connect()
    await screen.do("show_new", game="whot", seats=3)
    return screen


async def test_a_screen_follows_a_game_and_is_no_member(bench):
    guests = await bench.table("rps", start=False)
    screen = await screen_for(bench, guests[0])
    assert guests[0].room["screens"] == 1
    assert guests[0].room["spectators"] == []
    await guests[0].do("start")
    await guests[1].do("chat", text="good luck")
    result = await play_out(guests)
    assert screen.last("chat")["text"] == "good luck"
    assert (screen.state["result"], screen.state["private"]) == (result, None)
    assert screen.state["words"]["ending"]
    await screen.do("ping")
    assert await screen.refused("chat", text="hi") == "not_allowed"
    assert await screen.refused("hello", protocol=1, name="Ada") == "not_allowed"
    screen.drop()
    await bench.hall.journal.settled()
    assert "screens" not in guests[0].room


async def test_a_screen_is_told_when_the_room_closes(bench):
    guests = await bench.table(start=False)
    screen = await screen_for(bench, guests[0])
    for guest in guests:
        await guest.do("leave")
    assert screen.close_code == CLOSE_KICKED


async def test_screens_and_wrong_codes_are_limited(bench):
    await bench.start(screens_per_room=1, failed_joins_per_minute=2)
    host, _ = await bench.table(start=False)
    await screen_for(bench, host)
    extra = bench.connect()
    codes = [host.room["code"], "AAAAA", "AAAAA", host.room["code"]]
    refusals = [await extra.refused("show", room=code) for code in codes]
    assert refusals == ["room_full", "no_such_room", "no_such_room", "rate_limited"]


async def test_a_screen_needs_the_password_or_a_token_and_displaces_nobody(bench):
    host, _ = await bench.table(start=False)
    bench.club.password = "sesame"
    screen, code = bench.connect(), host.room["code"]
    assert await screen.refused("show", room=code) == "not_allowed"
    assert await screen.refused("show", room=code, password="wrong") == "not_allowed"
    assert await screen.refused("show", room=code, token="wrong") == "bad_token"
    assert await screen.refused("show_new", game="whot", seats=2) == "not_allowed"
    await screen_for(bench, host, password="sesame")
    await screen_for(bench, host, token=host.token)
    assert (host.room["screens"], host.close_code) == (2, None)


async def test_a_locked_room_admits_only_screens_that_showed_it_before(bench):
    host, _ = await bench.table(start=False)
    key = (await screen_for(bench, host)).last("showing")["key"]
    await host.do("lock", on=True)
    await bench.start()
    assert await bench.connect().refused("show", room=host.room["code"]) == "not_allowed"
    assert (await screen_for(bench, host, key=key)).room["locked"]


async def test_the_first_person_in_a_screens_room_hosts_it(bench):
    screen = await new_screen(bench)
    bot = await bench.guest("mine", bot=True)
    await bot.do("join", room=screen.room["code"])
    assert screen.room["host"] is None
    ada = await bench.joined(screen, "Ada")
    assert screen.room["host"] == ada.player.id
    await ada.do("lock", on=True)
    await bot.do("leave")
    await ada.do("leave")
    bo = await bench.joined(screen, "Bo")
    assert screen.room["host"] == bo.player.id


async def test_an_empty_room_lives_while_its_screen_shows_it(bench):
    screen = await new_screen(bench)
    await bench.start()
    screen = await screen_for(bench, screen)
    await bench.wait(2 * bench.hall.limits.idle_room_seconds)
    assert screen.room["code"] in bench.hall.directory.rooms
    screen.drop()
    await bench.wait(2 * bench.hall.limits.idle_room_seconds)
    assert not bench.hall.directory.rooms


async def a_night_and_a_day(bench, wolf_seat):
    """Return what two screens get of a game in which seat 0 dies, whoever the werewolf is."""
    rules, roles = {"first_kill": True, "roles": ["werewolf"]}, {}
    while roles.get(wolf_seat) != "werewolf":
        guests = await bench.table("werewolf", 6, start=False, rules=rules, paced=True)
        screen = await screen_for(bench, guests[0])
        await guests[0].do("start")
        roles = {seat: guest.state["private"]["role"] for seat, guest in enumerate(guests)}
    wolf = guests[wolf_seat]
    await wolf.do("chat", to="wolves", text=f"I am a werewolf in seat {wolf_seat}")
    await guests[6 - wolf_seat].do("chat", to="wolves", decoy=True, text="psst")
    for guest, role in zip(guests, roles.values(), strict=True):
        wanted = [
            move for move in guest.prompt["moves"] if (move["target"] == 0) == (role == "werewolf")
        ]
        await guest.do("move", prompt=guest.prompt["id"], move=wanted[0])
    await guests[0].do("chat", to="dead", claim={"type": "side", "seat": wolf_seat, "evil": True})
    await guests[3].do("chat", claim={"type": "side", "seat": 2, "evil": True})
    late = await screen_for(bench, guests[0])
    assert [claim["seat"] for claim in late.last("chat_log")["board"]] == [3]
    seen = json.dumps([one for one in screen.messages + late.messages if one["type"] != "showing"])
    ids = {one[key] for one in screen.all("room") for key in ("code", "game_id", "commitment")}
    for random_id in [*filter(None, ids), *(guest.player_id for guest in guests)]:
        seen = seen.replace(random_id, "")
    return json.loads(seen)


async def test_a_screen_gets_the_same_for_two_deals_that_differ_only_in_secrets(bench):
    first = await a_night_and_a_day(bench, wolf_seat=1)
    assert first == await a_night_and_a_day(bench, wolf_seat=5)
    assert [one["seat"] for one in first if one["type"] in ("chat", "board_row")] == [3, 3]
