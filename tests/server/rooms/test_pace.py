"""Clocks that leave time to read, and what people are told when one runs out."""

from tests.support.bench import play_out, prompted, unprompted

DRAW = {"type": "draw"}


async def draw(guest):
    await guest.do("move", prompt=guest.prompt["id"], move=DRAW)


async def test_in_a_paced_room_a_clock_starts_once_the_events_are_shown(bench):
    guests = await bench.table(clock=10, paced=True)
    reader = await bench.guest("Reader", words=True)
    await reader.do("join", room=guests[0].room["code"], watch=True)
    backlog = sum(reader.state["words"]["ms"])
    for _ in range(2):
        await draw(prompted(guests))
        backlog += sum(reader.state["words"]["ms"])
    prompt = prompted(guests).prompt
    assert backlog > 1000
    assert abs(prompt["wait_ms"] - backlog) <= 2
    assert abs(prompt["ms_left"] - backlog - 10_000) <= 2
    assert reader.state["words"]["ms_left"] == prompt["ms_left"]
    await bench.wait(9 + backlog / 1000)
    assert reader.state["seq"] == 2


async def test_a_missed_clock_is_told_and_marked(bench):
    guests = await bench.table(clock=10)
    late = prompted(guests)
    seat, name = late.state["seat"], late.player.name
    await bench.wait(10.5)
    assert unprompted(guests).last("notice")["text"] == f"Time ran out for {name}."
    await bench.start()
    reader = await bench.guest("Reader", words=True)
    await reader.do("join", room=late.room["code"], watch=True)
    marked = {"at": 1, "seat": seat, "text": f"Time ran out for {{{seat}}}."}
    assert reader.state["words"]["assisted"] == [marked]


async def test_an_idle_person_gets_a_stand_in_until_they_are_back(bench):
    guests, worker = await bench.table(clock=10), await bench.worker()
    idle, keen = prompted(guests), unprompted(guests)
    seat = idle.state["seat"]
    for handed_over in (False, True):
        await bench.wait(11)
        assert keen.room["seats"][seat]["stand_in"] == handed_over
        await draw(keen)
    stand_in = await bench.accept(worker)
    assert stand_in.prompt["id"] == idle.prompt["id"]
    await draw(idle)
    assert (keen.room["seats"][seat]["stand_in"], stand_in.close_code) == (False, 4002)


async def alone_with_a_bot(bench):
    person, worker = await bench.guest(), await bench.worker()
    await person.do("create", game="whot", seats=2, clock=10)
    bot = await bench.add_bot(person, worker)
    await person.do("start")
    if bot.prompt:
        await draw(bot)
    return person, bot, worker


async def test_a_table_with_one_person_waits_for_them(bench):
    person, bot, _ = await alone_with_a_bot(bench)
    seq = bot.state["seq"]
    person.drop()
    await bench.wait(600)
    person = await bench.resume(person)
    assert (person.state["seq"], person.room["seats"][0]["stand_in"]) == (seq, False)
    assert person.prompt["ms_left"] == 10_000


async def test_a_game_that_a_stand_in_finished_says_so(bench):
    person, bot, worker = await alone_with_a_bot(bench)
    await person.do("leave")
    await bench.wait(1)
    await play_out([bot, await bench.accept(worker)])
    await person.do("list_games")
    assert person.last("games")["games"][0]["assisted"]
