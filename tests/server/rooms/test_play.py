import hashlib

import pytest

from playhall_engine.records.replay import replay
from playhall_protocol.records import Record
from tests.support.bench import play_out, prompted, unprompted

TABLES = [
    ("whot", 3, {"knockout": True, "hand_size": 3}),
    ("avalon", 5, {"lady": True}),
    ("rps", 2, {"rounds": 3}),
    ("oracle", 2, {"rounds": 3}),
]


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
async def test_everyone_gets_every_state_and_only_their_own_secrets(bench, game, seats, rules):
    guests = await bench.table(game, seats, rules=rules, start=False)
    watcher = await bench.joined(guests[0], watch=True)
    await guests[0].do("start")
    result = await play_out(guests)
    watched = watcher.all("state")
    assert [state["seq"] for state in watched] == list(range(len(watched)))
    assert all(state["private"] is state["prompt"] is state["seat"] is None for state in watched)
    for seat, guest in enumerate(guests):
        states = guest.all("state")
        assert {state["seat"] for state in states} == {seat}
        assert [{**one, "seat": None, "private": None, "prompt": None} for one in states] == watched
    late = await bench.joined(guests[0], watch=True)
    assert late.state["events"] == [event for state in watched for event in state["events"]]
    assert watcher.room["status"] == "finished"
    record = await bench.record(watcher)
    assert record["result"] == result
    assert replay(Record.model_validate(record)).result.reason == result["reason"]


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
async def test_a_double_tap_is_stale_and_prompt_ids_are_never_reused(bench, game, seats, rules):
    guests = await bench.table(game, seats, rules=rules, start=False)
    answered = []
    for _ in range(2):
        await guests[0].do("start")
        while any(guest.prompt for guest in guests):
            mover = prompted(guests)
            tap = {"prompt": mover.prompt["id"], "move": mover.prompt["moves"][0]}
            first = await mover.send("move", **tap)
            assert await mover.refused("move", **tap) == "stale_prompt"
            assert mover.reply_to(first)["type"] == "ok"
            answered.append(tap["prompt"])
    assert len(set(answered)) == len(answered)


async def test_simultaneous_moves_are_all_answered(bench):
    guests = await bench.table("avalon", 7)
    await prompted(guests).move()
    vote = {"type": "vote", "approve": True}
    sent = [await guest.send("move", prompt=guest.prompt["id"], move=vote) for guest in guests]
    await bench.hall.journal.settled()
    assert [guest.reply_to(one)["type"] for guest, one in zip(guests, sent, strict=True)] == [
        "ok"
    ] * 7
    assert guests[0].state["events"] == [{"type": "voted", "approvals": [True] * 7}]


async def test_ok_follows_the_state_and_a_request_without_an_id_gets_none(bench):
    first, second = await bench.table("rps")
    await first.move()
    assert [message["type"] for message in first.messages[-2:]] == ["state", "ok"]
    await second.ask("move", id=None, prompt=second.prompt["id"], move=second.prompt["moves"][0])
    assert second.messages[-1]["type"] == "state"


async def test_a_refused_move_changes_nothing_and_tells_nobody_else(bench):
    guests = await bench.table()
    mover, other = prompted(guests), unprompted(guests)
    watcher = await bench.joined(mover, watch=True)
    prompt, heard = mover.prompt["id"], len(other.messages)
    theirs = next(card for card in other.state["private"]["hand"] if card != "whot-20")
    for move, code in [
        ({"type": "play", "card": theirs}, "illegal_move"),
        ({"type": "vote", "approve": True}, "bad_message"),
        ({"type": "play", "card": "whot-20", "request": "whot"}, "bad_message"),
    ]:
        assert await mover.refused("move", prompt=prompt, move=move) == code
    assert await watcher.refused("move", prompt=prompt, move={"type": "draw"}) == "not_allowed"
    assert len(other.messages) == heard
    assert await other.refused("move", prompt=prompt, move={"type": "draw"}) == "stale_prompt"
    await mover.move()


async def test_a_spectators_bytes_do_not_depend_on_the_roles(bench):
    """Two rooms with different deals, the same first leader and the same public moves."""
    seen = {}
    while not any(len(deals) > 1 for deals in seen.values()):
        guests = await bench.table("avalon", 5)
        watcher = await bench.joined(guests[0], watch=True)
        leader, roles = (
            watcher.state["table"]["leader"],
            [g.state["private"]["role"] for g in guests],
        )
        while watcher.state["table"]["phase"] != "assassinate":
            mover = prompted(guests)
            await mover.do("move", prompt=mover.prompt["id"], move=mover.prompt["moves"][0])
        probes = [await guest.ask("move", prompt=0, move={"type": "draw"}) for guest in guests]
        assert len({probe["message"] for probe in probes}) == 1, "an error gave the shooter away"
        states = [frame for frame in watcher.frames if frame.startswith('{"type":"state"')]
        seen.setdefault(leader, {})[tuple(roles)] = states
    first, second = max(seen.values(), key=len).values()
    assert first == second


async def test_someone_who_takes_a_seat_after_the_game_sees_it_as_a_spectator(bench):
    host, other = await bench.table()
    await play_out([host, other])
    await other.do("leave")
    newcomer = await bench.joined(host, "Cy")
    assert (newcomer.room["seat"], newcomer.room["lineup"]) == (1, ["P0", "P1"])
    assert newcomer.state["private"] is None


async def test_the_deal_comes_from_the_committed_secret_and_the_players_entropy(bench):
    host, other = await bench.table(start=False)
    watcher = await bench.joined(host, watch=True)
    commitment = host.room["commitment"]
    await other.do("entropy", text="première")
    await host.do("entropy", text="second")
    assert await host.refused("entropy", text="again") == "not_allowed"
    assert await watcher.refused("entropy", text="mine") == "not_allowed"
    await host.do("start")
    assert await bench.hall.store.record(host.room["game_id"]) is None
    await play_out([host, other])

    record = await bench.record(host)
    secret = bytes.fromhex(record["secret"])
    assert hashlib.sha256(secret).hexdigest() == commitment != host.room["commitment"]
    material = b"\0\0\0\x20" + secret + b"\0\0\0\x09premi\xc3\xa8re" + b"\0\0\0\x06second"
    assert record["seed"] == hashlib.sha256(material).hexdigest()
    assert not any(record["secret"] in frame or record["seed"] in frame for frame in host.frames)
    await host.do("entropy", text="for the rematch")
