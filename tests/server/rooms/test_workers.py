from tests.support.bench import BOT_KEY, OFFERS, play_out


async def hosted(bench, game="whot", seats=3):
    host = await bench.guest()
    await host.do("create", game=game, seats=seats, clock=None)
    return host


async def test_only_the_key_puts_a_worker_on_call(bench):
    person, stranger = await bench.guest(), await bench.guest(bot=True)
    assert await stranger.refused("offer", key="", kinds=OFFERS) == "not_allowed"
    await stranger.do("offer", key=BOT_KEY, kinds=OFFERS)
    assert len(person.last("bots")["bots"]) == 2
    stranger.drop()
    assert person.last("bots")["bots"] == []


async def test_add_bot_reserves_a_seat_and_is_answered_when_the_bot_sits(bench):
    worker, host = await bench.worker(), await hosted(bench)
    asked = await host.send("add_bot", kind="strong")
    guest = await bench.joined(host)
    assert (guest.room["seat"], host.reply_to(asked)) == (2, None)
    assert await host.refused("add_bot", kind="weak") == "room_full"
    bot = await bench.accept(worker)
    assert [message["type"] for message in host.messages[-2:]] == ["room", "ok"]
    assert (bot.room["seat"], host.room["seats"][1]["bot"]) == (1, True)


async def test_a_ticket_is_for_one_use(bench):
    worker, host = await bench.worker(), await hosted(bench)
    await bench.add_bot(host, worker)
    thief, invite = await bench.guest(), worker.last("invite")
    for ticket in (invite["ticket"], "", "guess"):
        assert await thief.refused("join", room=invite["room"], ticket=ticket) == "not_allowed"
    await bench.add_bot(host, worker)
    assert [seat["kind"] for seat in host.room["seats"]] == [None, "weak", "weak"]
    assert len({seat["name"][0] for seat in host.room["seats"]}) == 3


async def test_a_bot_that_never_comes_frees_its_seat_after_ten_seconds(bench):
    worker, host = await bench.worker(), await hosted(bench, seats=2)
    asked = await host.send("add_bot", kind="weak")
    await bench.wait(9)
    assert host.reply_to(asked) is None
    await bench.wait(2)
    assert host.reply_to(asked)["code"] == "unavailable"
    late, invite = await bench.guest(), worker.last("invite")
    assert await late.refused("join", room=invite["room"], ticket=invite["ticket"]) == "not_allowed"
    assert (await bench.joined(host)).room["seat"] == 1


async def test_a_bot_is_offered_only_where_it_can_play_and_says_why(bench):
    table = {"seats": 5, "rules": {"roles": ["assassin", "merlin"]}}
    await bench.worker(
        [*OFFERS, {"kind": "picky", "games": ["avalon"], "tables": [table], "needs": "five"}]
    )
    host = await hosted(bench, "avalon", 6)
    for kind, cause in [("nobody", "nobody"), ("strong", "plays whot"), ("picky", "five")]:
        reply = await host.ask("add_bot", kind=kind)
        assert reply["code"] == "no_such_bot"
        assert cause in reply["message"]
    await host.do("configure", seats=5)
    assert await host.ask("add_bot", kind="picky") is None


async def test_a_dead_workers_bots_are_replaced_in_their_own_seats(bench):
    worker, host = await bench.worker(), await hosted(bench, seats=2)
    bot = await bench.add_bot(host, worker)
    await host.do("start")
    seats = host.room["seats"]
    worker.drop()
    bot.drop()
    await bench.wait(5)
    successor = await bench.worker()
    await bench.wait(2)
    assert len(successor.all("invite")) == 1
    returned = await bench.accept(successor)
    assert (host.room["seats"], returned.state) == (seats, bot.state)
    await play_out([host, returned])
    record = await bench.record(host)
    assert (record["assisted"], record["players"][1]["kind"]) == ([], "weak")


async def test_bots_are_sent_away_when_the_last_person_leaves(bench):
    worker, host = await bench.worker(), await hosted(bench)
    bot = await bench.add_bot(host, worker)
    await host.do("leave")
    assert (bot.close_code, bench.hall.directory.rooms) == (4002, {})
