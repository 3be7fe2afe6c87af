import re
from urllib.parse import unquote

import pytest

from playhall_clients.terminal.net.api import Api
from playhall_clients.terminal.net.identity import Identities
from playhall_clients.terminal.player.device_link import import_player, read_link
from playhall_clients.terminal.player.leaderboard import leaderboard_lines
from playhall_engine.records.files import read_records
from playhall_engine.records.replay import replay
from playhall_protocol.errors import PlayhallError
from playhall_protocol.finished_games import Standing
from tests.clients.terminal.driver import terminal


@pytest.mark.slow
async def test_a_game_ends_with_a_tell_a_link_a_rating_and_a_record(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("http_proxy", server.url)  # which would refuse a proxied request
    monkeypatch.setenv("no_proxy", "")
    async with terminal(server.url, "[b]Ada", tmp_path) as ada:
        await ada.press("m")
        await ada.sees("not finished a game")
        client = ada.app.client
        await client.create("oracle", 2, rules={"rounds": 8})
        await client.add_bot("ngram")
        await client.start()
        await ada.play_out()
        link = f"{server.url}#/game/{client.room.game_id}"
        await ada.sees(link)
        await ada.until(lambda screen: re.search(r"\[b\]Ada, (?s:.*)times\s+in\s+\d\.", screen))

        await ada.press("q")
        await ada.pick("Yes, leave")
        await ada.sees("Leaderboards")
        await ada.press("l")
        await ada.pick("The oracle game")
        screen = await ada.sees("after 1 game")
        assert re.search(r"▸ +\d+  \[b\]Ada +you", screen)
        assert re.search(r"ngram +bot", screen)

        await ada.press("escape", "m")
        await ada.sees(link)
        await ada.press("enter")
        await ada.sees("save the record")
        await ada.press("w")
        assert "Fair: the seed" in await ada.sees("0 of 8  The start")
        await ada.press("end")
        assert "Result" in await ada.sees("Round    8 of 8")
        await ada.press("escape")
        await ada.sees("My games")
        await ada.press("enter")
        await ada.sees("save the record")
        await ada.press("c", "s")
        await ada.sees("playhall review oracle-")
        assert ada.app.clipboard == link

    (entry,) = read_records(next(tmp_path.glob("oracle-*.jsonl")).read_bytes())
    assert replay(entry.record).result is not None


def test_a_player_far_down_the_leaderboard_still_sees_their_row():
    standings = [
        Standing(player=str(at), name=f"P{at}", bot=False, rating=2000 - at, games=1)
        for at in range(300)
    ]
    lines = [line.plain for line in leaderboard_lines(standings, "250")]

    assert "number 251" in lines[0]
    assert re.match(r" +100  P99 ", lines[-2])
    assert re.match(r"▸ +251  P250 ", lines[-1])


async def test_a_refused_fetch_is_a_sentence(server):
    with pytest.raises(PlayhallError, match="HTTP 400: Give game= one of"):
        await Api(server.url.rstrip("/")).leaderboard("chess")


async def test_a_link_carries_a_player_and_keeps_a_namesake(server, tmp_path):
    name = "Adé #1/2"
    async with terminal(server.url, name, tmp_path / "old") as old:
        await old.press("d")
        await old.pick("Play on another device")
        assert old.app.client.welcome.token not in await old.sees("can play as you")
        await old.press("down", "enter")
        await old.sees("#/me/")
        await old.press("c")
        address, token = read_link(old.app.clipboard)
        assert (address, token) == (server.url, old.app.client.welcome.token)
        assert unquote(old.app.clipboard.rpartition("/")[2]) == name

        identities = Identities(tmp_path / "new")
        identities.remember(server.ws, "Bola", "usual")
        identities.remember(server.ws, name, "namesake")
        imported, news = await import_player(server.ws, name, token, identities)
        await old.app.client.request("ping")  # it was not displaced

    assert imported == name
    assert f'--name "{name} 2"' in news
    assert identities.token(server.ws, f"{name} 2") == "namesake"
    assert identities.token(server.ws, name) == token
    assert (identities.default_name(server.ws), identities.default_name("ws://b")) == (name, "Bola")


async def test_a_bad_link_changes_nothing_and_is_not_echoed(server, tmp_path):
    identities = Identities(tmp_path)
    with pytest.raises(PlayhallError, match="does not know the player"):
        await import_player(server.ws, "Ada", "sesame", identities)
    assert not identities.path.exists()

    with pytest.raises(PlayhallError, match="incomplete") as caught:
        read_link(f"{server.url}#/me/sesame")
    assert "sesame" not in str(caught.value)
