"""Names, moderation and the host's role."""

import pytest

from playhall_server.rooms.log import names
from playhall_server.rooms.messages import views
from tests.support.bench import on_both_stores, play_out, prompted


def shown_names(guest):
    return [one["name"] for one in (*guest.room["seats"], *guest.room["spectators"]) if one]


@pytest.mark.parametrize(
    "twin", ["Ada", "ADA", "\uff21da", "\u0410da", "A\u200bda", "Ada\ufe0f", "A da", "Ada\u3164"]
)
async def test_the_later_of_two_look_alikes_is_numbered(bench, twin):
    host = await bench.guest("Ada")
    await host.do("create", game="whot", seats=3)
    await bench.joined(host, twin)
    await bench.joined(host, "ada", watch=True)
    assert shown_names(host) == ["Ada", f"{twin} 2", "ada 3"]


@pytest.mark.parametrize("blank", ["\u3164", "\u200b", "\u2800", "\u0301", "\ufe0f\u115f"])
async def test_a_name_that_would_be_blank_is_made_visible(bench, blank):
    guest = await bench.guest(blank)
    assert guest.last("welcome")["name"] == "Player"


def test_names_that_differ_are_left_alone_and_a_long_twin_still_fits():
    assert names.distinct("Adá", ["Ada"]) == "Adá"
    assert names.distinct("राम", ["रमा"]) == "राम"
    assert names.distinct("x" * 40, ["x" * 40]) == "x" * 38 + " 2"


@on_both_stores
async def test_a_new_name_reaches_the_room_the_boards_and_other_devices(bench):
    host, other = guests = await bench.table("rps", rules={"rounds": 1})
    await play_out(guests)
    tablet = bench.connect()
    await tablet.do("hello", protocol=1, token=host.token, slot="tablet")
    await tablet.do("rename", name="P1")
    assert (host.last("renamed")["name"], other.room["lineup"]) == ("P1", ["P1 2", "P1"])
    await host.do("rename", name="Ada")
    assert other.last("notice")["text"] == "P1 2 is now called Ada."
    await bench.start()
    phone = bench.connect()
    await phone.do("hello", protocol=1, token=host.token)
    assert (phone.last("welcome")["name"], shown_names(phone)) == ("Ada", ["Ada", "P1"])
    assert {row.name for row in await bench.hall.store.leaderboard("rps", 0, 9)} == {"Ada", "P1"}


async def test_bans_locks_and_mutes_outlast_a_restart_and_a_compaction(bench):
    host, stranger, loud = await bench.table(seats=3, start=False)
    code, worker = host.room["code"], await bench.worker()
    await host.do("kick", player=stranger.player.id, ban=True)
    await host.do("mute", player=loud.player.id, on=True)
    await host.do("lock", on=True)
    for _ in range(40):
        await host.do("configure", public=False)
    await bench.start()
    host, stranger, loud = [await bench.resume(guest) for guest in (host, stranger, loud)]
    newcomer, worker = await bench.guest(), await bench.worker()
    assert (host.room["locked"], loud.room["seats"][2]["muted"]) == (True, True)
    assert await loud.refused("chat", text="hi") == "not_allowed"
    assert await loud.refused("rename", name="hi, I say") == "not_allowed"
    assert await newcomer.refused("join", room=code, watch=True) == "not_allowed"
    assert (await bench.add_bot(host, worker)).room["seat"] == 1

    await host.do("lock", on=False)
    await host.do("mute", player=loud.player.id, on=False)
    await newcomer.do("join", room=code, watch=True)
    await loud.do("chat", text="hi")
    assert await stranger.refused("join", room=code, watch=True) == "not_allowed"


@pytest.mark.parametrize("removed", [False, True])
async def test_a_host_who_slept_gets_the_role_back(bench, removed):
    maker, stranger = await bench.table(start=False)
    maker.drop()
    await bench.wait(32)
    assert stranger.room["host"] == stranger.player.id
    assert await stranger.refused("kick", seat=0, ban=True) == "not_allowed"
    if removed:
        await stranger.do("kick", seat=0)
        await stranger.do("lock", on=True)
    maker = await bench.resume(maker)
    if removed:
        await maker.do("join", room=stranger.room["code"])
    assert maker.room["host"] == stranger.room["host"] == maker.player.id


@on_both_stores
async def test_only_a_room_with_someone_in_it_is_listed(bench):
    host, onlooker = await bench.guest(), await bench.guest()
    await host.do("create", game="whot", seats=2, public=True)
    listed = []
    for step in (host.drop, lambda: None):
        step()
        await bench.wait(1)
        await onlooker.do("list_rooms")
        listed.append(len(onlooker.last("rooms")["rooms"]))
        await bench.resume(host)
    assert listed == [0, 1]


async def test_ending_a_game_early_is_the_hosts_loss_alone(bench):
    guests = await bench.table(seats=3)
    await guests[0].do("abort")
    assert await bench.hall.store.leaderboard("whot", 0, 9) == [], "nobody had moved"
    await guests[0].do("start")
    await prompted(guests).move()
    await guests[0].do("abort")
    (row,) = await bench.hall.store.leaderboard("whot", 0, 9)
    assert (row.name, row.games, row.rating < 1000) == ("P0", 1, True)
    assert (await bench.record(guests[0]))["abandoned_by"] == 0


@on_both_stores
async def test_a_link_is_as_good_as_a_code_and_tells_of_its_room(bench):
    host, friend = await bench.guest("Ada"), await bench.guest("Bo")
    await host.do("create", game="avalon", seats=5)
    code = host.room["code"]
    invitation = views.invitation(await bench.hall.directory.read_room(code))
    assert (invitation.title, invitation.host, invitation.free) == ("Avalon", "Ada", 4)
    link = f" https://games.example.org/a/rather/long/path/to/the/hall/#/room/{code.lower()} "
    await friend.do("join", room=link)


async def test_nobody_sees_the_secrets_of_two_seats(bench):
    host, first, second, *_ = await bench.table("avalon", 5)
    watcher = await bench.joined(host, "Cy", watch=True)
    assert host.last("notice")["text"] == "Cy has arrived, and is watching."
    for leaver in (first, second):
        leaver.drop()
    await host.do("reassign", seat=1, player=watcher.player.id)
    first = await bench.resume(first)
    await first.do("join", room=host.room["code"], watch=True)
    await bench.start()
    host = await bench.resume(host)
    assert await host.refused("reassign", seat=2, player=first.player.id) == "not_allowed"
    await host.do("reassign", seat=1, player=first.player.id)


async def test_a_late_friend_can_have_a_bots_seat(bench):
    host, worker = await bench.guest(), await bench.worker()
    await host.do("create", game="whot", seats=2)
    bot = await bench.add_bot(host, worker)
    seated = host.room["seats"][1]
    assert (seated["name"] in names.BOT_NAMES, seated["bot"], seated["kind"]) == (
        True,
        True,
        "weak",
    )
    await host.do("start")
    friend = await bench.joined(host, watch=True)
    await host.do("reassign", seat=1, player=friend.player.id)
    assert (bot.close_code, friend.state["private"]) == (4002, bot.state["private"])


async def test_everyone_is_told_what_the_host_changed(bench):
    host, other = await bench.table(start=False)
    await host.do("configure", rules={"defence": "cancel", "reshuffles": None}, clock=20)
    assert other.last("notice")["text"] == (
        "The host changed the table. Defending a pick: cancels it; Market is refilled: always; "
        "Clock: 20 s a move."
    )


async def test_a_room_tallies_wins_across_rematches(bench):
    host, other = await bench.table("rps", start=False, rules={"rounds": 1})
    for _ in range(20):  # enough for its log to be compacted
        await host.do("start")
        for guest, choice in ((host, "rock"), (other, "scissors")):
            await guest.do(
                "move", prompt=guest.prompt["id"], move={"type": "throw", "choice": choice}
            )
    await bench.start()
    host = await bench.resume(host)
    assert (host.room["wins"], host.room["played"]) == ({host.player.id: 20}, 20)
    await host.do("configure", game="oracle")
    assert (host.room["wins"], host.room["played"]) == ({}, 0)
