"""A director adding a player's own bot, which is on call, to a tournament."""

from tests.support.club import code_of, rows, standing, throw, tournament

MINE = {"kind": "Shrewd", "games": ["rps"], "max_tables": 1}


async def on_call(bench, **hello):
    author = await bench.guest("Author", bot=True, **hello)
    await author.do("offer", kinds=[MINE])
    return author


async def entered(bench, **table):
    director, (rival,) = await tournament(bench, 1, "round_robin", start=False, **table)
    author = await on_call(bench)
    await director.do("add_tournament_bot", code=code_of(director), kind="Shrewd")
    return director, rival, author


async def seated(bench, author):
    invite = author.last("invite")
    bot = await bench.guest("Author", token=author.token, slot=invite["room"])
    await bot.do("join", room=invite["room"], ticket=invite["ticket"])
    return bot


async def test_it_is_invited_to_each_table_and_rated_as_its_owner(bench):
    director, rival, author = await entered(bench, games=2)
    await director.do("start_tournament", code=code_of(director))
    first = await seated(bench, author)
    await throw(first, rival)
    await bench.wait(1)
    assert (first.open, author.room) == (False, None)
    await throw(await seated(bench, author), rival)
    await bench.wait(1)
    final = director.last("tournament")
    assert (final["winner"], standing(final, author)["wins"]) == (author.player.id, 2)
    best, _ = await bench.hall.store.leaderboard("rps", 0, 9)
    assert best.player == author.player.id


async def test_it_enters_once_and_no_name_of_it_is_stored(bench):
    director, _, _ = await entered(bench)
    again = director.refused("add_tournament_bot", code=code_of(director), kind="Shrewd")
    assert await again == "not_allowed"
    assert not any("Shrewd" in row for row in await rows(bench))


async def test_a_tournament_keeps_one_of_its_tables_until_it_is_out(bench):
    director, _, author = await entered(bench)
    host, (other, _) = await bench.guest(), await tournament(bench, 0, "swiss", start=False)
    await host.do("create", game="rps", seats=2)
    assert await host.refused("add_bot", kind="Shrewd") == "unavailable"
    assert (
        await other.refused("add_tournament_bot", code=code_of(other), kind="Shrewd")
        == "unavailable"
    )
    await author.do("leave_tournament", code=code_of(director))
    await other.do("add_tournament_bot", code=code_of(other), kind="Shrewd")


async def test_offline_it_forfeits_as_a_no_show(bench):
    director, rival, author = await entered(bench, games=3)
    author.drop()
    await director.do("start_tournament", code=code_of(director))
    await bench.wait(25)
    final = director.last("tournament")
    assert (final["winner"], standing(final, author)["status"]) == (rival.player.id, "missing")
    assert final["tables"][0]["forfeits"] == [author.player.id]


async def test_it_takes_its_seat_if_it_is_back_in_time_even_after_a_restart(bench):
    director, rival, author = await entered(bench)
    code = code_of(director)
    await bench.start()
    director, rival = await bench.resume(director), await bench.resume(rival)
    await director.do("start_tournament", code=code)
    await bench.wait(5)
    author = await on_call(bench, token=author.token, slot="on call")
    await bench.wait(2)
    await throw(await seated(bench, author), rival)
    await bench.wait(1)
    assert director.last("tournament")["winner"] == author.player.id


async def test_one_that_missed_a_round_is_paired_again_once_it_is_back(bench):
    director, _ = await tournament(bench, 3, "round_robin", start=False)
    author = await on_call(bench)
    await director.do("add_tournament_bot", code=code_of(director), kind="Shrewd")
    author.drop()
    await director.do("start_tournament", code=code_of(director))
    await bench.wait(25)
    assert standing(director.last("tournament"), author)["status"] == "missing"
    await on_call(bench, token=author.token)
    await bench.wait(1)
    assert standing(director.last("tournament"), author)["status"] == "in"


async def test_a_server_that_takes_none_on_call_seats_none(bench):
    director, rival, author = await entered(bench)
    code = code_of(director)
    await bench.start()
    bench.hall.allows_player_bots = False
    director, rival, author = [await bench.resume(one) for one in (director, rival, author)]
    assert await author.refused("offer", kinds=[MINE]) == "not_allowed"
    await director.do("start_tournament", code=code)
    await bench.wait(25)
    assert (author.last("invite"), director.last("tournament")["winner"]) == (None, rival.player.id)


async def test_leaving_with_a_forfeit_is_a_loss_whatever_the_stand_in_does(bench):
    stayer, leaver = await bench.table("rps")
    await leaver.do("leave", forfeit=True)
    seats = stayer.state["outcome"]["seats"]
    assert [(one["verdict"], one.get("cause")) for one in seats] == [
        ("won", None),
        ("forfeited", "withdrew"),
    ]
