"""The built-in bots are everybody's."""

import json

from playhall_server.club.maintenance import Maintenance


async def test_a_built_in_bot_is_unavailable_while_its_worker_is_replaced(bench):
    bench.hall.workers.built_in_kinds = ["weak"]
    host = await bench.guest()
    await host.do("create", game="whot", seats=2)
    assert await host.refused("add_bot", kind="weak") == "no_such_bot"  # as with --no-bots
    (await bench.worker()).drop()
    assert await host.refused("add_bot", kind="weak") == "unavailable"
    assert await host.refused("add_bot", kind="strong") == "no_such_bot"
    await bench.add_bot(host, await bench.worker())


async def test_one_address_gets_only_so_many_bots(bench):
    await bench.start(bots_per_address=2)
    worker = await bench.worker()
    first, second, other = [await bench.guest(address=f"10.0.0.{n}") for n in (1, 1, 2)]
    for host in (first, second, other):
        await host.do("create", game="whot", seats=3)
        await bench.add_bot(host, worker)
    assert await second.refused("add_bot", kind="weak") == "rate_limited"
    await first.do("leave")
    await bench.add_bot(second, worker)


async def test_only_a_few_of_a_visitors_abandoned_games_play_on(bench):
    await bench.start(abandoned_games_per_address=1)
    worker = await bench.worker()

    async def with_bots(address="10.0.0.1", watch=True):
        host = await bench.guest(address=address)
        await host.do("create", game="whot", seats=2, watch=watch, clock=None)
        for _ in range(1 + watch):
            await bench.add_bot(host, worker)
        await host.do("start")
        return host

    oldest, left, dropped, watched = [await with_bots() for _ in range(4)]
    seated, elsewhere = await with_bots(watch=False), await with_bots("10.0.0.2")
    await left.do("leave")
    for host in (oldest, dropped, seated, elsewhere):
        host.drop()
    await bench.wait(30.5)
    await Maintenance(bench.club, None).run_once()
    await bench.hall.journal.settled()
    running = {code for code, room in bench.hall.directory.rooms.items() if room.running}
    assert running == {host.room["code"] for host in (oldest, watched, seated, elsewhere)}
    assert json.loads(await bench.hall.store.record(left.room["game_id"]))["aborted"]
