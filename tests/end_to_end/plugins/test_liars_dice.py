"""A game from another package gets all that a built-in one does, through the real command."""

import json

import pytest

from tests.support.command import playhall
from tests.support.plugins import plugin_env
from tests.support.server import Server, environment
from tests.support.wire import Wire


async def in_mid_game(server):
    """A player who has made a move against `random`, and is to move again."""
    ada = await Wire.greeted(server.ws, words=True)
    await ada.host("liars_dice", 2, ["random"], rules={"dice": 3}, clock=None)
    await ada.do("start")
    await ada.move()
    await ada.until(lambda: ada.prompt)
    return ada


def position(player):
    state = player.state
    return state["seq"], state["table"], state["private"], state["prompt"]


@pytest.mark.slow
async def test_it_survives_a_kill_and_leaves_a_record_a_replay_and_a_rating(start_server, tmp_path):
    env = plugin_env(tmp_path)
    server = start_server(env=env)
    before = await in_mid_game(server)
    offer = before.last("welcome")["games"][-1]
    assert (offer["title"], offer["presets"][0]["name"]) == ("Liar's Dice", "Classic")
    assert len(before.state["words"]["moves"]) == len(before.prompt["moves"])

    server.restart()
    ada = await Wire.greeted(server.ws, token=before.token, binary=True, words=True)
    await ada.until(lambda: ada.prompt)
    assert position(ada) == position(before)
    result = await ada.play_out()

    path = f"api/games/{ada.room['game_id']}"
    saved = server.get(path)[2].decode()
    record, replay = json.loads(saved), json.loads(server.get(f"{path}/replay")[2])
    assert record["result"] == replay["result"] == result
    assert len(replay["steps"]) == len(record["moves"]) + 1
    assert replay["steps"][-1]["words"]["move"] == "Challenge"
    board = json.loads(server.get("api/leaderboard?game=liars_dice")[2])
    assert [row["games"] for row in board] == [1, 1]
    assert (board[0]["name"] == "Ada") == (result["winners"] == [0])

    review = playhall("review", "-", input=saved, env=environment(tmp_path, **env))
    assert review.returncode == 0
    assert "Ada bid" in review.stdout or "Ada challenged" in review.stdout
    assert "1 valid, 0 invalid" in review.stdout


def test_the_arena_plays_it_and_its_records_replay(tmp_path):
    env, records = environment(tmp_path, **plugin_env(tmp_path)), tmp_path / "games.jsonl"
    flags = ["--games", 20, "--json", "--records", records]
    arena = playhall("arena", "liars_dice", "random", "random", *flags, env=env)
    assert arena.returncode == 0, arena.stderr
    assert json.loads(arena.stdout)["games"] == 20
    assert "20 valid, 0 invalid" in playhall("review", records, env=env).stdout


@pytest.mark.slow
async def test_its_room_and_record_are_kept_while_it_is_removed(tmp_path, request):
    def serve(env):
        server = Server(tmp_path / "server", env=env)
        server.log_file.unlink(missing_ok=True)  # it names the last run's port
        request.addfinalizer(server.start().stop)
        return server

    env = plugin_env(tmp_path)
    server = serve(env)
    finished = await in_mid_game(server)
    await finished.play_out()
    path = f"api/games/{finished.room['game_id']}"
    record = server.get(path)[2]
    before = await in_mid_game(server)
    server.kill()

    server = serve({})
    ada = await Wire.greeted(server.ws, token=before.token)
    notice = await ada.until(lambda: ada.last("notice"))
    assert "liars_dice" in notice["text"] and before.room["code"] in notice["text"]
    assert "liars_dice" in (await ada.ask("join", room=before.room["code"]))["message"]
    status, _, reason = server.get(f"{path}/replay")
    assert status == 503 and b"liars_dice" in reason
    assert server.get(path)[2] == record
    review = playhall("review", "-", input=record.decode(), env=environment(tmp_path))
    assert review.returncode == 1 and "'liars_dice': it is not installed" in review.stdout
    server.stop()

    server = serve(env)
    ada = await Wire.greeted(server.ws, token=before.token)
    await ada.until(lambda: ada.prompt)
    assert position(ada) == position(before)
    assert await ada.play_out()
    assert server.get(f"{path}/replay")[0] == 200
