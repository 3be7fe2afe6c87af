"""What each release stored must open, whole, for ever. Add a folder of fixtures; never edit one."""

import json
import shutil

import pytest

from playhall_engine.records.files import read_records
from playhall_engine.records.replay import replay
from playhall_protocol.codec import plain
from playhall_server.finished_games.replays import replay_json
from tests.support.bench import Bench
from tests.support.club import SHORT
from tests.support.paths import ROOT

RELEASES = sorted((ROOT / "tests" / "fixtures").iterdir())
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def narrowed(new, old):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: narrowed(new[key], old[key]) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [narrowed(*pair) for pair in zip(new, old, strict=True)]
    return new


def without_ratings(board):
    """Who is on a leaderboard. `test_rerating.py` checks the numbers, which schema 4 put right."""
    return sorted((row["player"], row["name"], row["bot"], row["games"]) for row in board)


@every_release
def test_its_records_replay_to_their_results(release):
    entries = list(read_records((release / "records.jsonl").read_bytes()))
    assert {entry.record.game for entry in entries} >= {"whot", "avalon", "rps", "oracle"}
    for entry in entries:
        assert (entry.fault, replay(entry.record).result) == (None, entry.record.result)


@every_release
async def test_its_database_opens_whole(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    bench = Bench(tmp_path)
    shutil.copy(release / "playhall.sqlite", bench.path)
    await bench.start()
    store = bench.hall.store

    players = []
    for old in expected["players"]:
        guest = await bench.guest(old["name"], token=old["token"])
        await guest.do("list_games")
        games = guest.last("games")["games"]
        players.append({**old, "room": guest.room, "state": guest.state, "games": games})
    assert narrowed(players, expected["players"]) == expected["players"]
    for game, board in expected["leaderboards"].items():
        rows = [plain(row) for row in await store.leaderboard(game, 0, 99)]
        assert without_ratings(rows) == without_ratings(board)

    for record in map(json.loads, (release / "records.jsonl").read_text().splitlines()):
        assert narrowed(json.loads(await store.record(record["id"])), record) == record
        # Schema 4 changed what a guessing game's analysis measures, so that is made again.
        if record["result"] and record["game"] not in ("rps", "oracle"):
            assert (await bench.analysts().status(record["id"])).status == "ready"
    await bench.stop()


@every_release
async def test_its_games_have_outcomes_and_its_losers_fall(release, tmp_path):
    bench = Bench(tmp_path)
    shutil.copy(release / "playhall.sqlite", bench.path)
    await bench.start()
    seen = set()
    for old in json.loads((release / "expected.json").read_text())["players"]:
        guest = await bench.guest(old["name"], token=old["token"])
        await guest.do("list_games")
        for game in guest.last("games")["games"]:
            own = game["outcome"]["seats"][game["seat"]]
            replayed = json.loads(await replay_json(await bench.hall.store.record(game["id"])))
            assert replayed["outcome"] == game["outcome"]
            (rating,) = (await bench.hall.store.ratings(game["game"], [guest.player_id])).values()
            if not (game["outcome"].get("unrated") or own.get("by_forfeit")):
                seen.add((own["verdict"], (round(rating) > 1000) - (round(rating) < 1000)))
    assert {("won", 1), ("drew", 0), ("lost", -1)} <= seen
    assert seen.isdisjoint({("won", -1), ("won", 0), ("lost", 1), ("lost", 0)})
    await bench.stop()


@every_release
async def test_its_players_can_enter_a_tournament_and_be_erased(release, tmp_path):
    players = json.loads((release / "expected.json").read_text())["players"]
    bench = Bench(tmp_path)
    shutil.copy(release / "playhall.sqlite", bench.path)
    await bench.start()
    erased = set()
    for old in players:
        guest = await bench.guest(old["name"], token=old["token"])
        await guest.do("create_tournament", format="swiss", **SHORT)
        await guest.do("join_tournament", code=guest.last("tournament")["code"])
        await guest.do("erase_me")
        erased.add(guest.player_id)
    for old in map(json.loads, (release / "records.jsonl").read_text().splitlines()):
        replayed = json.loads(await replay_json(await bench.hall.store.record(old["id"])))
        assert replayed["names"] == [
            "Former player" if one["player"] in erased else one["name"] for one in old["players"]
        ]
    await bench.stop()
