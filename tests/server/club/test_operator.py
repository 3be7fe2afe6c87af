"""An operator's commands, and retention."""

import json

from playhall_server.club.maintenance import DAY_SECONDS, Maintenance
from tests.support.bench import ADMIN_KEY, BOT_KEY, on_both_stores, play_out
from tests.support.club import SHORT, admin, play_through, rows, tournament


async def test_who_rooms_announce_and_close_are_done_and_logged(bench, caplog):
    ada, bo = await bench.table()
    director, _ = await tournament(bench, 0, "swiss", start=False)
    code, cup = ada.room["code"], director.last("tournament")["code"]
    assert [ada.player_id, "P0", "person", code] in (await admin(bench, "who"))["rows"]
    assert [row[0] for row in (await admin(bench, "rooms"))["rows"]] == [code, cup]
    await admin(bench, "announce", "Last orders")
    assert bo.last("notice") == {"type": "notice", "text": "Last orders", "announcement": True}
    for typed in (code.lower(), cup):
        await admin(bench, "close", typed)
    assert (ada.close_code, director.last("tournament")["cancelled"]) == (4002, True)
    assert await admin(bench, "close", code) == "no_such_room"
    assert await admin(bench, "close") == "bad_message"
    (line,) = (await admin(bench, "export"))["lines"]
    assert json.loads(line)["aborted"]
    acts = [(one.command, one.target) for one in caplog.records if one.msg == "operator acted"]
    assert acts == [
        *[("who", None), ("rooms", None), ("announce", None)],
        *[("close", code), ("close", cup), ("export", None)],
    ]


@on_both_stores
async def test_an_announcement_reaches_latecomers_until_it_is_taken_down(bench):
    await admin(bench, "announce", "Pizza at nine")
    await bench.start()
    ada = await bench.guest()
    assert ada.last("notice") == {"type": "notice", "text": "Pizza at nine", "announcement": True}
    await admin(bench, "unannounce")
    assert ada.last("notice") == {"type": "notice", "text": "", "announcement": True}
    await bench.start()
    assert (await bench.resume(ada)).last("notice") is None


@on_both_stores
async def test_a_ban_takes_a_name_and_lists_the_ids_of_namesakes(bench, caplog):
    ada, bo, other_bo = [await bench.guest(name) for name in ("Ada", "Bo", "bo")]
    other_bo.drop()

    async def refusal(command, name):
        reply = await bench.connect().ask("admin", key=ADMIN_KEY, command=command, argument=name)
        return reply["message"]

    assert (await refusal("ban", "Bo")).endswith(
        f"{bo.player_id} (connected), {other_bo.player_id}"
    )
    assert ada.player_id in await refusal("erase", "Ada")  # which cannot be undone
    assert (await admin(bench, "ban", "ada"))["text"] == f"Banned Ada ({ada.player_id})."
    assert (ada.close_code, bo.close_code) == (4002, None)
    assert [one.target for one in caplog.records if one.msg == "operator acted"] == [ada.player_id]


@on_both_stores
async def test_a_ban_outlasts_a_restart_until_it_is_lifted(bench):
    director, (ada, bo) = await tournament(bench, 2, "knockout")
    await admin(bench, "ban", bo.player_id)
    assert bo.close_code == 4002
    assert (await play_through(bench, director, [ada]))["winner"] == ada.player_id
    await bench.start()
    assert await bench.connect().refused("hello", protocol=1, token=bo.token) == "not_allowed"
    assert await admin(bench, "unban", "nobody") == "not_allowed"
    await admin(bench, "unban", bo.player_id)
    assert (await bench.resume(bo)).player_id == bo.player_id


async def test_only_the_admin_key_works_and_it_cannot_be_guessed_at_speed(bench):
    await bench.start(wrong_secrets_per_minute=3)
    answers = [await admin(bench, "who", key=key) for key in ("", BOT_KEY, "é", ADMIN_KEY)]
    assert answers == ["not_allowed"] * 3 + ["rate_limited"]
    await bench.start()
    bench.club.admin_key = None  # its file could not be made
    assert await admin(bench, "who", key="") == "not_allowed"


@on_both_stores
async def test_retention_prunes_old_games_and_idle_players_but_no_rating(bench):
    async def after_days(days, retention=30):
        bench.now += days * DAY_SECONDS
        await Maintenance(bench.club, retention).run_once()
        await bench.hall.journal.settled()

    store = bench.hall.store
    director, rated = await tournament(bench, 2, "swiss", games=30)
    code = (await play_through(bench, director, rated))["code"]
    idle, returning, connected, banned = [await bench.guest() for _ in range(4)]
    await admin(bench, "ban", banned.player_id)
    for guest in (director, *rated, idle, returning):
        guest.drop()
    stored, board = await rows(bench), await store.leaderboard("rps", 0, 9)
    await after_days(1000, retention=None)
    assert await rows(bench) == stored

    recent = await bench.table(**SHORT)
    await play_out(recent)
    await after_days(0)
    kept = await store.records(None, (0, ""), 99)
    assert [game_id for _, game_id, _ in kept] == [recent[0].room["game_id"]]
    assert await bench.club.tournaments.find(code) is None
    assert await store.history(rated[0].player_id, None, 9) == []

    await after_days(20)
    (await bench.resume(returning)).drop()
    await after_days(20)
    everybody = [director, *rated, idle, returning, connected, banned]
    remaining = await store.names([guest.player_id for guest in everybody])
    assert [guest for guest in everybody if guest.player_id not in remaining] == [director, idle]
    assert set(board) < set(await store.leaderboard("rps", 0, 9))
