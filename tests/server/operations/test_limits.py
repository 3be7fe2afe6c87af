from tests.support.bench import play_out


async def test_a_flood_is_refused_and_then_cut_off(bench):
    await bench.start(message_burst=20)
    guest, neighbour = await bench.guest(), await bench.guest()
    replies = [await guest.ask("ping") for _ in range(30)]
    assert [reply.get("code") for reply in replies] == [None] * 19 + ["rate_limited"] * 11
    await neighbour.do("ping")
    await bench.wait(1)
    await guest.do("ping")
    for _ in range(50):
        await guest.session.receive_and_wait("nonsense")
    assert guest.close_code == 1008


async def test_a_legal_move_is_never_limited(bench):
    await bench.start(message_burst=5)
    guests = await bench.table("rps", rules={"rounds": 200})
    while (await guests[0].ask("ping"))["type"] == "ok":
        pass
    assert await play_out(guests)


async def test_chat_has_its_own_limit(bench):
    await bench.start(chats_per_minute=3)
    host, other = await bench.table()
    codes = [(await host.ask("chat", text="hi")).get("code") for _ in range(4)]
    assert (codes, len(other.all("chat"))) == ([None, None, None, "rate_limited"], 3)


async def test_guessing_codes_is_limited_by_address(bench):
    await bench.start(failed_joins_per_minute=3)
    code = (await bench.table(seats=2))[0].room["code"]
    for _ in range(3):
        assert await (await bench.guest()).refused("join", room="AAAAA") == "no_such_room"
    guesser = await bench.guest()
    assert await guesser.refused("join", room=code, watch=True) == "rate_limited"
    await (await bench.guest(address="10.0.0.2")).do("join", room=code, watch=True)
    await bench.wait(21)
    await guesser.do("join", room=code, watch=True)


async def test_rooms_are_limited_by_address_and_in_all(bench):
    await bench.start(rooms=3, rooms_per_address=2)
    hosts = [await bench.guest(address=f"10.0.0.{n}") for n in (1, 1, 1, 2, 3)]
    codes = [(await host.ask("create", game="rps", seats=2)).get("code") for host in hosts]
    assert codes == [None, None, "rate_limited", None, "unavailable"]
    await hosts[0].do("leave")
    await hosts[2].do("create", game="rps", seats=2)


async def test_spectators_and_new_players_are_limited(bench):
    await bench.start(spectators_per_room=1, new_players_per_minute=4)
    host, _ = await bench.table()
    await bench.joined(host, watch=True)
    late = await bench.guest()
    assert await late.refused("join", room=host.room["code"], watch=True) == "room_full"
    assert await bench.connect().refused("hello", protocol=1, name="Di") == "rate_limited"
    await bench.resume(host)
