"""A director adding a bot to a tournament."""

from tests.clients.terminal.driver import terminal


async def test_a_director_adds_a_players_bot_that_is_on_call(server, tmp_path, guest):
    author = await guest("Author")
    await author.request("offer", kinds=[{"kind": "Shrewd", "games": ["rps"]}])
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.create_tournament("rps", 2, "knockout")
        await ada.sees("add a bot")
        await ada.press("b")
        await ada.pick("Shrewd, Author's bot")
        await ada.sees("1 entrant")
        (entrant,) = ada.app.client.tournament.standings
        assert entrant.player == author.welcome.player
