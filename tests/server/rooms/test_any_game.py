"""What the core does for any game, shown with one made to be awkward."""

import json
from dataclasses import replace
from typing import Literal

import pytest

from playhall import Engine, Game, Model, Result, Rules
from playhall_engine.installed import installed
from playhall_engine.records.replay import replay
from playhall_protocol.records import Record
from playhall_server.storage import store
from tests.support.bench import prompted

BUZZ = {"type": "buzz"}


class Buzz(Model):
    type: Literal["buzz"] = "buzz"


class Count(Model):
    buzzes: int


class BuzzerRules(Rules):
    stalemate: bool = False


class Buzzer(Engine):
    """Everyone may buzz, and the first to do so ends the phase. The third buzz ends the game."""

    def to_move(self):
        return () if self.result else range(self.seats)

    def moves(self, seat):
        return () if self.result else [Buzz()]

    def apply(self, seat, move):
        self.events.append(move)
        if len(self.events) == 3:
            winners = () if self.rules.stalemate else (0, 1)
            self.result = Result(winners=winners, reason=f"revision_{self.revision}")

    def phase(self):
        return len(self.events)

    def seconds(self, clock):
        return clock and clock * (1 + len(self.events))

    def sides(self):
        return {"red": [0, 1], "green": [], "blue": [2], "gold": range(3, self.seats)}

    def table(self):
        return Count(buzzes=len(self.events))

    def private(self, seat):
        return Count(buzzes=0)


BUZZER = Game(
    name="buzzer",
    title="Buzzer",
    min_seats=3,
    max_seats=15,
    engine=Buzzer,
    rules=BuzzerRules,
    move=Buzz,
    event=Buzz,
    table=Count,
    private=Count,
)


@pytest.fixture(autouse=True)
def games(monkeypatch):
    monkeypatch.setattr(installed(), "games", {**installed().games, "buzzer": BUZZER})
    return installed().games


def logged_causes(caplog):
    """The faults logged so far, which the bench then no longer holds against the test."""
    causes = [(one.message, one.exc_info[0]) for one in caplog.records if one.exc_info]
    caplog.clear()
    return causes


async def finish(guests):
    while not guests[0].state["result"]:
        await guests[0].move()


async def test_a_prompt_ends_with_its_phase_and_no_id_is_used_twice(bench):
    guests = await bench.table("buzzer", 15)
    before = [guest.prompt["id"] for guest in guests]
    await guests[0].move()
    assert len({*before, *(guest.prompt["id"] for guest in guests)}) == 30
    assert await guests[1].refused("move", prompt=before[1], move=BUZZ) == "stale_prompt"


async def test_each_phase_has_its_own_clock_and_a_timeout_moves_once(bench, caplog):
    host, *_ = await bench.table("buzzer", 3, clock=10)
    await bench.wait(10.5)
    assert (host.state["seq"], host.prompt["ms_left"]) == (1, 20_000)
    await bench.wait(18)
    assert host.state["seq"] == 1
    await bench.wait(3)
    assert (host.state["seq"], caplog.records) == (2, [])


@pytest.mark.parametrize("stalemate", [False, True])
async def test_several_sides_an_empty_one_and_no_winners_are_all_rated(bench, stalemate):
    await finish(await bench.table("buzzer", 4, rules={"stalemate": stalemate}))
    ratings = {row.name: row.rating for row in await bench.hall.store.leaderboard("buzzer", 0, 9)}
    assert (ratings["P0"], ratings["P2"]) == (ratings["P1"], ratings["P3"])
    assert stalemate or ratings["P0"] > 1000 > ratings["P2"]


async def test_an_older_game_is_told_its_revision(bench, games):
    guests = await bench.table("buzzer", 3)
    games["buzzer"] = replace(BUZZER, revision=2)
    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    await finish(guests)
    record = Record.model_validate(await bench.record(guests[0]))
    assert guests[0].state["result"]["reason"] == replay(record).result.reason == "revision_1"
    await guests[0].do("start")
    await finish(guests)
    assert guests[0].state["result"]["reason"] == "revision_2"


@pytest.mark.parametrize("method", ["apply", "table", "private", "moves", "to_move", "sides"])
async def test_a_game_that_raises_stops_only_its_own_room(bench, monkeypatch, caplog, method):
    (host, *others), bystanders = await bench.table("buzzer", 3), await bench.table("whot")
    game_id = host.room["game_id"]
    await host.move()
    await host.move()
    with monkeypatch.context() as patch:
        patch.setattr(Buzzer, method, lambda *_: 1 / 0)
        if method == "to_move":  # it is not asked once the game is over
            patch.setattr(Buzzer, "apply", lambda *_: None)
        await prompted(bystanders).send("move", **answer(prompted(bystanders)))
        assert await host.refused("move", **answer(host)) == "unavailable"
    assert [guest.state["seq"] for guest in bystanders] == [1, 1]
    assert logged_causes(caplog) == [("game halted", ZeroDivisionError)]
    for guest in (host, *others):
        assert "Buzzer hit a fault" in guest.last("notice")["text"]
        assert guest.room["status"] == "waiting"
    assert json.loads(await bench.hall.store.record(game_id))["aborted"]
    await bench.start()
    host = await bench.resume(host)
    await host.do("start")


def answer(guest):
    return {"prompt": guest.prompt["id"], "move": guest.prompt["moves"][-1]}


async def test_a_fault_in_rating_costs_only_the_rating(bench, monkeypatch, caplog):
    monkeypatch.setattr(store, "rate", lambda *_: 1 / 0)
    guests = await bench.table("buzzer", 3)
    await finish(guests)
    assert (await bench.record(guests[0]))["result"]["winners"] == [0, 1]
    assert logged_causes(caplog) == [("a game could not be rated", ZeroDivisionError)]


async def test_a_write_that_cannot_be_stored_is_not_heard_and_stops_its_room(
    bench, monkeypatch, caplog
):
    (host, *_), bystanders = await bench.table("buzzer", 3), await bench.table("whot")
    commit = bench.hall.store.commit

    async def choking(writes):
        if any('"buzz"' in getattr(write, "body", "") for write in writes):
            raise OverflowError
        await commit(writes)

    monkeypatch.setattr(bench.hall.store, "commit", choking)
    await prompted(bystanders).send("move", **answer(prompted(bystanders)))
    assert await host.refused("move", **answer(host)) == "unavailable"
    assert [guest.state["seq"] for guest in (host, *bystanders)] == [0, 0, 0]
    await host.refused("move", **answer(host))
    await bench.wait(1)
    assert (host.room["status"], host.state["seq"]) == ("waiting", 0)
    await prompted(bystanders).move()
    assert bystanders[0].state["seq"] == 1
    assert logged_causes(caplog) == [("a commit failed", OverflowError)] * 2


async def test_a_room_waits_for_its_game_to_be_installed_again(bench, games):
    host, other, _ = await bench.table("buzzer", 3)
    code = host.room["code"]
    await host.move()
    del games["buzzer"]
    await bench.start()
    stranded, wanderer = await bench.resume(host), await bench.resume(other)
    assert stranded.room is None
    assert code in stranded.last("notice")["text"]
    assert "'buzzer'" in (await stranded.ask("join", room=code))["message"]
    await wanderer.do("create", game="rps", seats=2)

    games["buzzer"] = BUZZER
    await bench.start()
    for guest in (await bench.resume(host), await bench.resume(other)):
        assert (guest.room["code"], guest.state["seq"]) == (code, 1)
    assert list(bench.hall.directory.rooms) == [code]


async def test_words_go_only_to_those_who_ask(bench):
    host = await bench.guest("Ada", words=True)
    await host.do("create", game="whot", seats=2, rules={"defence": "cancel"})
    other = await bench.joined(host)
    await host.do("start")
    mover = prompted([host, other])
    seat = mover.state["seat"]
    await mover.do("move", **answer(mover))
    assert "Answer a pick with the same number to cancel it." in host.room["help"]
    assert host.state["words"]["events"] == [f"{{{seat}}} goes to market."]
    assert "help" not in other.room
    assert "words" not in other.state


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"type": "vote", "approve": True}, "bad_message"),
        ({"type": "buzz", "loud": True}, "bad_message"),
        ({"type": "dance"}, "bad_message"),
        ({"type": ["buzz"]}, "bad_message"),
    ],
)
async def test_a_move_is_read_as_its_rooms_games(bench, move, code):
    host, *_ = await bench.table("buzzer", 3)
    assert await host.refused("move", prompt=host.prompt["id"], move=move) == code
