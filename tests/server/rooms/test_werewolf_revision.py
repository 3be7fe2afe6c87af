"""A game of Werewolf that was running when its usual roles changed."""

from dataclasses import replace

from playhall_engine.installed import installed
from playhall_games.werewolf import WEREWOLF


async def test_a_restored_game_keeps_the_roles_that_its_revision_chose(bench, monkeypatch):
    games = {**installed().games, "werewolf": replace(WEREWOLF, revision=1)}
    monkeypatch.setattr(installed(), "games", games)
    guests = await bench.table("werewolf", 13)
    dealt = [guest.state["private"]["role"] for guest in guests]
    assert (dealt.count("seer"), dealt.count("traitor")) == (2, 2)

    games["werewolf"] = WEREWOLF
    await bench.start()
    guests = [await bench.guest(one.player.name, token=one.token, words=True) for one in guests]
    assert [guest.state["private"]["role"] for guest in guests] == dealt
    room = guests[0].room
    assert WEREWOLF.parse_rules(13, room["rules"]).cast(13) == sorted(dealt)
    assert "2 traitors, 2 seers" in room["help"][0]
