"""Draws, forfeits and provisional ratings in the terminal."""

import pytest

from playhall_clients.terminal.player.leaderboard import leaderboard_lines
from playhall_protocol.finished_games import Standing
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer, seat_guests


@pytest.mark.slow
async def test_a_draw_and_a_forfeit_are_told_and_listed(server, guest, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "rps", 2, rules={"rounds": 1})
        await clients[0].start()
        await answer(clients, {"type": "throw", "choice": "rock"})
        await ada.sees("GAME OVER  A draw")
        await ada.sees("Wins in 1 game, with 1 draw  Ada 0, Bo 0")

        await clients[0].start()
        await clients[1].leave()
        await answer(clients[:1], {"type": "throw", "choice": "rock"})
        await ada.sees("Forfeit: Bo missed most of their moves.")
        await ada.sees("GAME OVER  You win")

        await ada.press("q")
        await ada.pick("Yes, leave")
        await ada.sees("Leaderboards")
        await ada.press("m")
        assert "2 seats  won" in await ada.sees("2 seats  drew")


def test_only_a_provisional_rating_is_marked():
    standings = [
        Standing(player="a", name="Ada", bot=False, rating=1200, games=1, provisional=True),
        Standing(player="b", name="Bo", bot=False, rating=1100, games=50),
    ]
    rows = [line.plain.split()[-2:] for line in leaderboard_lines(standings, "")[-2:]]
    assert rows == [["1200?", "1"], ["1100", "50"]]
