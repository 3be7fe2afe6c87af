import json

import pytest

from playhall_protocol.finished_games import GameReplay
from playhall_server.finished_games.replays import replay_json
from playhall_server.handlers import finished_games
from tests.support.bench import on_both_stores, play_out

ANALYSIS = {"kind": "sage", "measure": "predictability", "at": [2], "series": [[10], [90]]}


async def one_round(winner, loser):
    for guest, choice in ((winner, "paper"), (loser, "rock")):
        await guest.do("move", prompt=guest.prompt["id"], move={"type": "throw", "choice": choice})


async def ladder(bench, game="rps"):
    return {row.name: row for row in await bench.hall.store.leaderboard(game, 0, 99)}


@on_both_stores
async def test_a_result_is_rated_once_and_a_workers_bots_by_kind(bench):
    worker = await bench.worker()
    host = await bench.guest()
    for _ in range(2):
        await host.do("create", game="rps", seats=2, rules={"rounds": 1})
        bot = await bench.add_bot(host, worker)
        await host.do("start")
        await one_round(bot, host)
        await host.do("leave")
    before = await ladder(bench)
    assert [(row.player, row.bot, row.games) for row in before.values()] == [
        ("bot:weak", True, 2),
        (host.player_id, False, 2),
    ]
    await bench.start()
    await bench.wait(2)
    assert (await ladder(bench), await ladder(bench, "whot")) == (before, {})


async def test_avalon_is_rated_as_teams(bench):
    guests = await bench.table("avalon", 7)
    winners = (await play_out(guests))["winners"]
    ratings = await ladder(bench, "avalon")
    won = {ratings[f"P{seat}"].rating for seat in winners}
    lost = {row.rating for row in ratings.values()} - won
    assert len(won) == len(lost) == 1
    assert min(won) > 1000 > max(lost)


async def test_aborted_and_reassigned_games_are_not_rated(bench):
    host, other = await bench.table("rps", rules={"rounds": 1})
    heir = await bench.joined(host, watch=True)
    await host.do("abort")
    await host.do("start")
    other.drop()
    await host.do("reassign", seat=1, player=heir.player_id)
    await one_round(host, heir)
    assert await ladder(bench) == {}


@on_both_stores
async def test_a_player_lists_their_own_games_a_page_at_a_time(bench, monkeypatch):
    monkeypatch.setattr(finished_games, "PAGE", 2)
    host, other = await bench.table("rps", rules={"rounds": 1})
    played = []
    for _ in range(3):
        await one_round(host, other)
        played.insert(0, host.room["game_id"])
        bench.now += 60
        await host.do("start")
    await other.do("list_games")
    page = other.last("games")
    assert ([game["id"] for game in page["games"]], page["more"]) == (played[:2], True)
    await other.do("list_games", before=played[1])
    (oldest,) = other.last("games")["games"]
    assert (oldest["id"], oldest["seat"], oldest["result"]["winners"]) == (played[2], 1, [0])
    stranger = await bench.guest()
    await stranger.do("list_games", before="\0")
    assert stranger.last("games")["games"] == []


@pytest.mark.parametrize(("game", "seats"), [("whot", 3), ("avalon", 5), ("rps", 2)])
async def test_a_replay_shows_what_each_seat_saw(bench, game, seats):
    guests = await bench.table(game, seats)
    await play_out(guests)
    body = await replay_json(await bench.hall.store.record(guests[0].room["game_id"]))
    assert GameReplay.model_validate_json(body).names == guests[0].room["lineup"]
    for seat, guest in enumerate(guests):
        steps = json.loads(body)["steps"]
        replayed = [(step["table"], step["privates"][seat], step["events"]) for step in steps]
        assert replayed == [(s["table"], s["private"], s["events"]) for s in guest.all("state")]


async def test_a_replay_is_numbered_in_rounds_if_the_game_has_them_and_else_in_moves(bench):
    async def numbering(game, **settings):
        guests = await bench.table(game, 2, **settings)
        await play_out(guests)
        stored = await bench.hall.store.record(guests[0].room["game_id"])
        replay = GameReplay.model_validate_json(await replay_json(stored))
        return replay.unit, [step.number for step in replay.steps]

    assert await numbering("rps", rules={"rounds": 3}) == ("round", [0, 1, 1, 2, 2, 3, 3])
    unit, numbers = await numbering("whot")
    assert (unit, numbers) == ("move", [*range(len(numbers))])


@on_both_stores
async def test_an_analysis_is_asked_of_a_worker_once_and_then_stored(bench):
    analysts = bench.analysts()
    host, other = await bench.table("rps", rules={"rounds": 1})
    game_id = host.room["game_id"]
    assert await analysts.status(game_id) is None
    await one_round(host, other)
    assert "No bot" in (await analysts.status(game_id)).reason

    worker = await bench.worker([{"kind": "sage", "games": [], "analyses": ["rps"]}])
    assert [(await analysts.status(game_id)).status for _ in range(2)] == ["pending"] * 2
    (job,) = worker.all("analyse")
    assert job["record"] == await bench.record(host)
    assert await host.refused("analysed", game_id=game_id, analysis=ANALYSIS) == "not_allowed"
    for _ in range(2):
        await worker.do("analysed", game_id=game_id, analysis=ANALYSIS)
    await bench.start()
    assert (await bench.analysts().status(game_id)).analysis.series == ((10,), (90,))
