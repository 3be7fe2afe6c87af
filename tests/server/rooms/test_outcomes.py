"""Every account of a room's game agrees: the result, the tally, My games, the replay and review."""

import json
from typing import Literal

import pytest

from playhall import Engine, Game, Model, Result, Rules, turns
from playhall.commands.review.narration import account
from playhall.commands.review.verdict import judge
from playhall_engine.installed import installed
from playhall_engine.records.files import read_records
from playhall_server.finished_games.replays import replay_json
from tests.support.bench import on_both_stores, play_out, prompted


class Dig(Model):
    type: Literal["dig"] = "dig"


class Hole(Model):
    depth: int


class DigRules(Rules):
    treasure: bool = True


class Digging(Engine):
    """Everyone digs once, and then all find the treasure or none do."""

    def to_move(self):
        return () if self.result else [len(self.events)]

    def moves(self, seat):
        return [Dig()] if seat in self.to_move() else []

    def apply(self, seat, move):
        self.events.append(move)
        if len(self.events) == self.seats:
            winners = range(self.seats if self.rules.treasure else 0)
            self.result = Result(winners=list(winners), reason="dug", scores=[1.5, 7])

    def sides(self):
        return {"crew": range(self.seats)}

    def table(self):
        return Hole(depth=len(self.events))

    def private(self, seat):
        return Hole(depth=0)


@pytest.fixture
def digging(monkeypatch):
    models = {"rules": DigRules, "move": Dig, "event": Dig, "table": Hole, "private": Hole}
    game = Game(name="dig", title="Dig", min_seats=2, max_seats=2, engine=Digging, **models)
    monkeypatch.setattr(installed(), "games", {**installed().games, "dig": game})


async def table(bench, game, seats=2, **rules):
    guests = [await bench.guest(f"P{seat}", words=True) for seat in range(seats)]
    await guests[0].do("create", game=game, seats=seats, rules=rules)
    for guest in guests[1:]:
        await guest.do("join", room=guests[0].room["code"])
    await guests[0].do("start")
    return guests


async def throw(guest, choice):
    await guest.do("move", prompt=guest.prompt["id"], move={"type": "throw", "choice": choice})


async def forfeit(bench, guest, cause):
    bench.hall.directory.rooms[guest.room["code"]].forfeit(guest.player_id, cause)
    await bench.hall.journal.settled()


async def last_game(guest):
    await guest.do("list_games")
    return guest.last("games")["games"][0]


async def review(bench, guest):
    (entry,) = read_records(json.dumps(await bench.record(guest)).encode())
    return account(1, judge(entry))


async def agreed_verdicts(bench, guests):
    """The verdicts of the game that these have just finished, which every account must share."""
    record = await bench.record(guests[0])
    outcome = record["outcome"]
    assert json.loads(await replay_json(json.dumps(record)))["outcome"] == outcome
    for guest in guests:
        listed = await last_game(guest)
        assert guest.state["outcome"] == listed["outcome"] == outcome
        assert guest.state["words"]["outcome"] == listed["words"]
        won = outcome["seats"][guest.state["seat"]]["verdict"] == "won"
        assert guest.room["wins"].get(guest.player_id, 0) == won
    return [seat["verdict"] for seat in outcome["seats"]]


async def ratings(bench, game):
    return {row.name: row.rating for row in await bench.hall.store.leaderboard(game, 0, 99)}


async def test_a_draw_is_a_win_for_nobody(bench):
    guests = await table(bench, "rps", rounds=1)
    for guest in guests:
        await throw(guest, "rock")
    assert await agreed_verdicts(bench, guests) == ["drew", "drew"]
    assert await ratings(bench, "rps") == pytest.approx({"P0": 1000, "P1": 1000})
    await bench.start()
    room = (await bench.resume(guests[0])).room
    assert (room["wins"], room["played"], room["drawn"]) == ({}, 1, 1)


@pytest.mark.parametrize(
    ("treasure", "verdict", "headline"),
    [(True, "won", "Everyone wins!"), (False, "lost", "Everyone loses")],
)
async def test_a_cooperative_game_is_won_or_lost_by_all(
    bench, digging, treasure, verdict, headline
):
    guests = await table(bench, "dig", treasure=treasure)
    assert (await play_out(guests))["scores"] == [1.5, 7]
    assert await agreed_verdicts(bench, guests) == [verdict] * 2
    assert guests[0].state["words"]["outcome"] == {
        "headline": headline,
        "scores": "Scores: {1} 7, {0} 1.5.",
        "notes": ["This game is not rated, since nobody had an opponent."],
    }
    assert (await bench.record(guests[0]))["result"]["scores"] == [1.5, 7]
    assert "Scores: P1 7, P0 1.5." in await review(bench, guests[0])
    assert await ratings(bench, "dig") == {}


@on_both_stores
async def test_a_forfeit_ends_a_game_of_two_at_once(bench):
    leader, other = guests = await table(bench, "rps", rounds=3)
    await throw(leader, "paper")
    await throw(other, "rock")
    await forfeit(bench, leader, "withdrew")
    assert (other.room["status"], other.prompt) == ("finished", None)
    assert other.last("notice")["text"] == "Forfeit: P0 withdrew."
    assert await agreed_verdicts(bench, guests) == ["forfeited", "won"]
    assert "P1 wins by forfeit.\n  Forfeit: P0 withdrew." in await review(bench, other)
    after = await ratings(bench, "rps")
    assert after["P0"] < after["P1"] == 1000


async def test_at_a_larger_table_the_seat_is_played_out_and_still_forfeits(bench):
    guests = await table(bench, "whot", 3)
    gone = prompted(guests)
    await forfeit(bench, gone, "removed")
    await bench.start()
    guests = [await bench.guest(one.player.name, token=one.token, words=True) for one in guests]
    gone = guests[gone.state["seat"]]
    assert gone.last("notice")["text"] == "You have forfeited, so a stand-in plays on."
    move = {"prompt": gone.prompt["id"], "move": gone.prompt["moves"][0]}
    assert await gone.refused("move", **move) == "not_allowed"
    while not gone.state["result"]:
        await (bench.wait(1) if gone.prompt else prompted(guests).move())
    assert (await agreed_verdicts(bench, guests))[gone.state["seat"]] == "forfeited"
    after = await ratings(bench, "whot")
    assert after.pop(gone.player.name) < 1000 <= min(after.values())


async def test_an_erased_player_forfeits_at_once(bench):
    erased, other = await table(bench, "rps", rounds=30)
    await erased.do("erase_me")
    assert [seat["verdict"] for seat in other.state["outcome"]["seats"]] == ["forfeited", "won"]
    assert (await last_game(other))["names"] == ["Former player", "P1"]
    assert list(await ratings(bench, "rps")) == ["P1"]


@on_both_stores
async def test_my_games_show_what_each_did_to_the_rating(bench):
    guests = await table(bench, "rps", rounds=1)
    await throw(guests[0], "paper")
    await throw(guests[1], "rock")
    assert [(await last_game(guest))["rating_change"] for guest in guests] == [85, -85]
    assert [*map(round, (await ratings(bench, "rps")).values())] == [1085, 915]


async def test_a_forfeited_seat_cannot_be_passed_on(bench):
    host, _, gone = await table(bench, "whot", 3)
    heir = await bench.joined(host, "Heir", watch=True)
    await forfeit(bench, gone, "banned")
    gone.drop()
    reply = await host.ask("reassign", seat=2, player=heir.player_id)
    assert "that seat is forfeited" in reply["message"]


async def test_a_stand_ins_win_is_a_forfeit_and_costs_the_other_nothing(bench):
    worker = await bench.worker()
    stayer, leaver = await table(bench, "rps", rounds=1)
    await leaver.do("leave")
    await bench.wait(1)
    await throw(await bench.accept(worker), "paper")
    await throw(stayer, "rock")
    assert await agreed_verdicts(bench, [stayer]) == ["won", "forfeited"]
    assert (await last_game(leaver))["words"]["notes"] == [
        "Forfeit: you missed most of your moves."
    ]
    after = await ratings(bench, "rps")
    assert after["P1"] < after["P0"] == 1000


@pytest.mark.parametrize(
    ("away_for", "assisted", "notes"),
    [
        ({0}, None, []),
        ({0, 1}, None, ["Forfeit: you missed most of your moves."]),
        ({2}, True, ["A stand-in or the clock made your last move."]),
    ],
)
async def test_my_games_say_truly_who_finished_a_game(bench, tmp_path, away_for, assisted, notes):
    host, other = await table(bench, "rps", rounds=3)
    code = host.room["code"]
    for number in range(3):
        if number in away_for:
            await other.do("leave")
            await bench.wait(1)
            await other.do("join", room=code)
        else:
            await throw(other, "rock")
        await throw(host, "rock")
    listed = await last_game(other)
    assert (listed.get("assisted"), listed["words"]["notes"]) == (assisted, notes)

    path = tmp_path / "game.json"
    path.write_text(json.dumps(await bench.record(host)))
    assert [turn.seat for turn, _ in turns(path)].count(1) == 3 - len(away_for)
    assert len(list(turns(path, assisted=True))) == 6


async def test_moves_made_before_a_seat_changed_hands_stay_the_bots(bench, tmp_path):
    worker, host = await bench.worker(), await bench.guest("Ada")
    await host.do("create", game="rps", seats=2, rules={"rounds": 2})
    bot = await bench.add_bot(host, worker)
    heir = await bench.joined(host, "Heir", watch=True)
    await host.do("start")
    bot_name = host.room["lineup"][1]
    await throw(host, "rock")
    await throw(bot, "paper")
    await host.do("reassign", seat=1, player=heir.player_id)
    await throw(host, "rock")
    await throw(heir, "scissors")

    stored = json.dumps(await bench.record(host))
    replay = json.loads(await replay_json(stored))
    movers = [step.get("names", replay["names"])[step["seat"]] for step in replay["steps"][1:]]
    (tmp_path / "game.json").write_text(stored)
    assert movers == [turn.names[turn.seat] for turn, _ in turns(tmp_path / "game.json")]
    assert movers == ["Ada", bot_name, "Ada", "Heir"]
    told = await review(bench, host)
    assert f"{bot_name} paper" in told
    assert f"Heir takes over from {bot_name}." in told
    assert "Heir scissors" in told
