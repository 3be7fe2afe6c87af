"""Schema 4 puts right the ratings that earlier schemas stored."""

import json

import pytest

from playhall_server.storage import schema
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.ratings import Skill, rate
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.writes import FinishedGame
from tests.support.ratings import rated_game

TABLE = ["ada", "bo", "cy", "dee", "eze", "loser"]
WINNERS = [0, 1, 2, 3, 4, 0, 1, 2]


def stored_game(number, players):
    record = {
        "id": f"game{number}",
        "game": "whot",
        "seats": len(players),
        "players": [{"player": player, "name": "Someone"} for player in players],
        "result": {"winners": [WINNERS[number]], "reason": "check_up"},
    }
    return FinishedGame(record["id"], "whot", number, json.dumps(record))


@pytest.fixture(params=["sqlite", "postgres"])
def upgraded(request, tmp_path, monkeypatch):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None

    async def open_store():
        if url is None:
            return SqliteStore(tmp_path / "playhall.db")
        store = await PostgresStore.open(url)
        await store.take_lease(alone=False)
        return store

    async def upgrade(games, rated):
        """Store these under schema 3, where the player who lost all eight games is top."""
        with monkeypatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:3])
            store = await open_store()
        await store.commit(games)
        for player in rated:
            mu, rating = (-8, 1448) if player == "loser" else (1, 1400)
            row = f"'whot', '{player}', '{player}', false, {mu}, 2, 8, {rating}"
            await store._read(f"INSERT INTO ratings VALUES ({row})")
        await store.close()
        store = await open_store()
        board = await store.leaderboard("whot", 0, 99)
        await store.close()
        assert {(row.player, row.games) for row in board} == {(player, 8) for player in rated}
        return {row.player: row.rating for row in board}

    return upgrade


async def test_the_stored_games_are_rated_as_if_they_were_played_now(upgraded, monkeypatch):
    monkeypatch.setattr("playhall_server.storage.rerating._GAMES_AT_ONCE", 3)
    skills = {}
    for winner in WINNERS:
        skills |= rate(rated_game("whot", TABLE, winner), skills)
    damaged = FinishedGame("damaged", "whot", 3, "{")
    board = await upgraded([damaged, *(stored_game(n, TABLE) for n in range(8))], TABLE)
    assert board == {player: round(skill.rating, 1) for player, skill in skills.items()}
    assert board["loser"] == min(board.values()) < Skill().rating


@pytest.mark.parametrize("kept", [0, 3])
async def test_games_that_retention_deleted_still_count(upgraded, kept):
    board = await upgraded([stored_game(number, TABLE) for number in range(kept)], TABLE)
    assert board.pop("loser") < 1000 < min(board.values())


async def test_an_erased_player_is_not_rated_again(upgraded):
    # Bo's erasure is finished. Ada's has yet to reach her games.
    games = [stored_game(number, ["ada", None, *TABLE[2:]]) for number in range(8)]
    board = await upgraded(games, TABLE[2:])
    assert board["loser"] == min(board.values()) < 1000
