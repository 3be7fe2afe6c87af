import json

from playhall_engine.records.replay import Replay
from playhall_protocol.records import Record
from playhall_server.club.maintenance import Maintenance
from playhall_server.club.tournaments.views import results_csv
from playhall_server.finished_games import downloads
from playhall_server.finished_games.replays import replay_json
from playhall_server.storage.writes import Erasure
from tests.support.bench import BOT_KEY, on_both_stores, play_out
from tests.support.club import SHORT, play_through, rows

NAME = "Zebulon"


async def hello_with(bench, address="10.0.0.1", **fields):
    reply = await bench.connect(address).ask("hello", protocol=1, name="Ada", **fields)
    return reply.get("code", "ok")


async def duel(bench, host, guest):
    await host.do("create", **SHORT)
    await guest.do("join", room=host.room["code"])
    await host.do("start")
    await play_out([host, guest])


@on_both_stores
async def test_a_revoked_token_is_dead_and_its_connections_closed(bench):
    ada, bo = await bench.table("rps")
    old = ada.token
    thief = await bench.guest("P0", token=old, slot="other")
    await ada.do("revoke")
    assert ada.token != old and (thief.close_code, ada.close_code) == (4002, None)
    await ada.do("rename", name="Ada")
    await play_out([ada, bo])
    await bench.start()
    assert await hello_with(bench, token=old) == "bad_token"
    assert (await bench.resume(ada)).player_id == ada.player_id


async def test_a_chosen_token_must_be_long_and_nobody_elses(bench):
    ada, bo = await bench.guest(), await bench.guest("Bo")
    chosen = ada.player_id + "x" * 32
    assert await ada.refused("revoke", token=chosen[:-1]) == "bad_message"
    await ada.do("revoke", token=chosen)
    assert await bo.refused("revoke", token=chosen) == "bad_message"
    assert (await bench.guest(token=chosen)).player_id == ada.player_id


@on_both_stores
async def test_an_erasure_leaves_ordinary_words_and_no_id_in_a_csv(bench):
    will, bo = await bench.guest("Will"), await bench.guest("Bo")
    await will.do("create_tournament", format="swiss", **SHORT)
    code = will.last("tournament")["code"]
    for guest in (will, bo):
        await guest.do("join_tournament", code=code)
    await will.do("start_tournament", code=code)
    await bench.wait(1)
    await bo.do("chat", text="I will start at eight, Will")
    await will.do("erase_me")
    assert bo.last("chat_log")["lines"][-1]["text"] == "I will start at eight, Former player"
    assert will.player_id not in results_csv(*await bench.club.tournaments.find(code))


async def test_a_password_is_for_new_players_and_cannot_be_guessed_at_speed(bench):
    await bench.start(wrong_secrets_per_minute=3)
    member = await bench.guest()
    bench.club.password = "sésame"
    assert [await hello_with(bench) for _ in range(5)] == ["not_allowed"] * 5  # and no guess
    assert await hello_with(bench, password="sésame") == "ok"
    guesses = [await hello_with(bench, password=one) for one in ("s", "sesame", "é", "sésame")]
    assert guesses == ["not_allowed"] * 3 + ["rate_limited"]
    assert await hello_with(bench, token=member.token) == "ok"
    assert await hello_with(bench, "10.0.0.2", password="sésame") == "ok"
    await bench.wait(60)
    assert await hello_with(bench, password="sésame") == "ok"


async def test_workers_and_their_bots_get_past_the_password(bench):
    worker, host = await bench.worker(), await bench.guest()
    bench.club.password = "secret"
    await host.do("create", **SHORT)
    await host.ask("add_bot", kind="weak")
    ticket = worker.last("invite")["ticket"]
    assert await hello_with(bench, password=BOT_KEY) == "ok"
    bot = await bench.guest("weak", password=ticket)
    await bot.do("join", room=host.room["code"], ticket=ticket)
    assert await hello_with(bench, password=ticket) == "not_allowed"


async def test_the_bot_key_cannot_be_guessed_at_speed(bench):
    await bench.start(wrong_secrets_per_minute=1)
    guesser = await bench.guest()
    assert await guesser.refused("offer", key="é", kinds=[]) == "not_allowed"
    assert await guesser.refused("offer", key=BOT_KEY, kinds=[]) == "rate_limited"


@on_both_stores
async def test_a_player_downloads_their_own_games_in_pages(bench, monkeypatch):
    monkeypatch.setattr(downloads, "PAGE_GAMES", 2)
    await play_out(await bench.table(**SHORT))
    guests, played = await bench.table(**SHORT, start=False), []
    for _ in range(3):
        await bench.wait(1)
        await guests[0].do("start")
        await play_out(guests)
        played.append(guests[0].room["game_id"])
    ada = guests[0]
    await ada.do("download_games")
    await ada.do("download_games", after=ada.last("records")["next"])
    lines = [line for page in ada.all("records") for line in page["lines"]]
    assert [json.loads(line)["id"] for line in lines] == played
    assert ada.last("records")["next"] is None
    assert await ada.refused("download_games", after="'; --") == "bad_message"


async def leave_a_name_everywhere(bench):
    """The one to be erased, and those who have met them and are still connected."""
    zeb, bo, cy = [await bench.guest(name) for name in (NAME, "Bo", "Cy")]
    worker = await bench.worker()

    # A finished tournament of theirs.
    await zeb.do("create_tournament", format="swiss", title=f"{NAME}'s cup", **SHORT)
    code = zeb.last("tournament")["code"]
    for guest in (zeb, bo):
        await guest.do("join_tournament", code=code)
    await zeb.do("start_tournament", code=code)
    await play_through(bench, zeb, [zeb, bo])
    for guest in (zeb, bo):
        await guest.do("leave")

    # A room that they have left, and whose log has since been rewritten.
    await duel(bench, cy, zeb)
    await cy.do("chat", text=f"well played, {NAME.upper()}!")
    await zeb.do("leave")
    await cy.do("configure", game="whot")
    for turn in range(40):
        await cy.do("lock", on=turn % 2 == 0)

    # A running game with a stand-in, on one connection; a bot on call and a seek, on others.
    await bo.do("create", game="whot", seats=2)
    await zeb.do("join", room=bo.room["code"])
    await bo.do("start")
    await zeb.do("chat", text=f"I am {NAME}")
    await zeb.do("leave")
    await bench.wait(1)
    stand_in = await bench.accept(worker)
    await stand_in.do("chat", text="hello")
    on_call = await bench.guest(NAME, token=zeb.token, slot="bot")
    await on_call.do("offer", kinds=[{"kind": f"{NAME} bot", "games": ["rps"]}])
    await on_call.do("seek", game="avalon", seats=5)

    # A running tournament.
    di = await bench.guest("Di")
    await zeb.do("create_tournament", format="swiss", title=f"{NAME}'s shield", **SHORT)
    for guest in (zeb, di):
        await guest.do("join_tournament", code=zeb.last("tournament")["code"])
    await zeb.do("start_tournament", code=zeb.last("tournament")["code"])
    return zeb, [bo, cy, di, stand_in]


async def all_that_is_said(bench, guests):
    store = bench.hall.store
    said = [str(await store.leaderboard(game, 0, 99)) for game in ("rps", "whot")]
    for *_, record in await store.records(None, (0, ""), 99):
        said += [record, (await replay_json(record)).decode()]
    for (code,) in await store._read("SELECT code FROM tournaments"):
        found = await bench.club.tournaments.find(code)
        said += [found[0].title, results_csv(*found)]
    for guest in guests:
        await guest.do("list_games")
        await guest.do("download_games")
        said += guest.frames
    return said + await rows(bench)


def naming(texts):
    return [text for text in texts if NAME.lower() in text.lower()]


@on_both_stores
async def test_an_erased_name_is_in_no_response_and_no_row(bench, caplog):
    caplog.set_level("INFO")
    zeb, others = await leave_a_name_everywhere(bench)
    tables = {json.loads(row)[0] for row in naming(await rows(bench))}
    assert tables == {"players", "entries", "games", "history", "ratings", "tournaments"}
    bo_before = await bench.hall.store.ratings("rps", [others[0].player_id])

    await zeb.do("erase_me")
    assert zeb.close_code == 4002 and await hello_with(bench, token=zeb.token) == "bad_token"
    others = [await bench.resume(guest) for guest in others]
    assert not naming(await all_that_is_said(bench, others))
    assert await bench.hall.store.ratings("rps", [others[0].player_id]) == bo_before

    # The games in hand are forfeited, and their ends bring nothing back.
    bo, _, di, _ = others
    assert bo.state["outcome"]["seats"][bo.state["seat"]]["verdict"] == "won"
    assert (await play_through(bench, di, [di]))["winner"] == di.player_id
    await bench.start()
    others = [await bench.resume(guest) for guest in others[:3]]
    assert not naming(await all_that_is_said(bench, others))
    assert not naming(str(vars(line)) for line in caplog.records)
    rated = await bench.hall.store.leaderboard("whot", 0, 9)
    assert [one.player for one in rated] == [bo.player_id]
    assert len(others[0].last("records")["lines"]) == 2
    for line in others[0].last("records")["lines"]:
        record = Record.model_validate(json.loads(line))
        assert len(list(Replay(record).steps())) == len(record.moves)


async def test_heard_claims_and_the_claim_board_keep_no_erased_name(bench):
    host = await bench.guest("Ada", words=True)
    await host.do("create", game="avalon", seats=5, clock=None)
    zeb, *_ = [await bench.joined(host, name) for name in (NAME, "Bo", "Cy", "Di")]
    await host.do("start")
    await host.do("chat", text=f"I trust {NAME}")
    await zeb.do("chat", text="Bo is evil, believe me")
    assert all(line["heard"] for line in host.all("chat"))

    await zeb.do("erase_me")
    host = await bench.guest("Ada", token=host.token, words=True)
    assert host.last("chat_log")["board"]
    await host.do("abort")
    said = await all_that_is_said(bench, [host])
    assert not naming(said) and "believe me" not in str(said)


async def test_an_erasure_that_was_cut_short_is_finished_after_a_restart(bench):
    zeb, _ = await leave_a_name_everywhere(bench)
    bench.hall.journal.write(Erasure(zeb.player_id, int(bench.now * 1000)))
    await bench.start()
    bench.now += 60
    await Maintenance(bench.club, None).run_once()
    await bench.hall.journal.settled()
    assert not naming(await rows(bench))
    assert await bench.hall.store.erasures() == []


async def test_upkeep_during_an_erasure_does_not_cut_off_its_answer(bench, monkeypatch):
    zeb, history = await bench.guest(NAME), bench.hall.store.history

    async def after_upkeep(*arguments):
        monkeypatch.undo()
        await Maintenance(bench.club, None).run_once()
        return await history(*arguments)

    monkeypatch.setattr(bench.hall.store, "history", after_upkeep)
    await zeb.do("erase_me")
    assert zeb.messages[-1]["type"] == "ok" and zeb.closing
