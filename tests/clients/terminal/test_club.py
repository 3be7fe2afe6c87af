"""Tournaments, the queue, a private server, and a player's own account."""

import asyncio
import re

import pytest

from playhall_clients.client import connect
from playhall_clients.terminal import launch
from playhall_clients.terminal.club.standings import standing_lines
from playhall_clients.terminal.net.connection import Connection, PasswordNeeded
from playhall_clients.terminal.net.identity import Identities
from playhall_engine.records.files import read_records
from playhall_protocol.errors import Refused
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer
from tests.support.server import run_playhall

ROCK = {"type": "throw", "choice": "rock"}


async def open_tournament(director, format):
    return await director.create_tournament("rps", 2, format, rules={"rounds": 1}, title="[b]Cup")


async def throw_rock(client):
    while not (client.state and client.state.prompt):
        await client.request("ping")
    await answer([client], ROCK)


async def test_a_link_enters_a_tournament_and_a_game_is_followed_by_the_standings(
    server, tmp_path, guest
):
    bo = await guest("Bo")
    code = (await open_tournament(bo, "knockout")).code
    await bo.join_tournament(code)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press("j")
        await ada.paste(f"{server.url}#/tournament/{code}")
        assert "[b]Cup" in await ada.sees("You are in. Waiting for Bo to start it.")

    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.sees("2 entrants")
        await ada.press("q", "c")  # busy with something else when the round starts
        await ada.sees("A new room")
        await bo.start_tournament(code)
        assert "A new room" not in await ada.sees("YOUR TURN")
        await ada.press("p")
        await throw_rock(bo)
        screen = await ada.sees("You win the tournament!")
        assert re.search(r"▸  1 Ada +you +1 .*\n +2 Bo +out +0", screen)

        await ada.press("v")
        assert "play again" not in await ada.sees("GAME OVER  You win!")


@pytest.mark.slow
async def test_an_entrant_is_seated_round_after_round_and_watches_during_a_bye(
    server, tmp_path, guest
):
    bo, cy = await guest("Bo"), await guest("Cy")
    code = (await open_tournament(bo, "round_robin")).code
    async with terminal(server.url, "Ada", tmp_path) as ada:
        for client in (bo, cy, ada.app.client):
            await client.join_tournament(code)
        await bo.start_tournament(code)
        for number in (1, 2, 3):
            await ada.until(lambda _, number=number: bo.tournament.round == number)
            if "YOUR TURN" in await ada.sees("YOUR TURN", "You have a bye. Waiting for table 1"):
                await ada.press("p")
            else:
                await ada.sees("watch a table")
                await ada.press("o")
                await ada.pick("playing")
                await ada.sees("(spectator)")
            seated = (one for one in (bo, cy) if one.welcome.player not in bo.tournament.byes)
            await asyncio.gather(*map(throw_rock, seated))
            assert "Standings" in await ada.sees("The next round starts in", "You win the")

        assert re.search(r"▸  1 Ada +you +2", await ada.sees("You win the tournament!"))
        await ada.press("i")
        await ada.sees("Tie-breaks, in order. Sonneborn-Berger")


async def test_an_entrant_withdraws_and_can_still_look_at_the_standings(server, tmp_path, guest):
    bo = await guest("Bo")
    code = (await open_tournament(bo, "swiss")).code
    await bo.join_tournament(code)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.connection.join(code.lower())
        await ada.sees("x withdraw")
        await ada.press("x")
        await ada.pick("Yes, withdraw")
        assert "Your tournament" not in await ada.sees("Play now")

        await ada.press("w")
        await ada.paste(code)
        assert "Swiss of Rock-paper-scissors" in await ada.sees("1 entrant")
    await bo.cancel_tournament(code)


async def test_entering_from_the_command_line_leaves_an_idle_room(server, tmp_path, guest):
    bo = await guest("Bo")
    code = (await open_tournament(bo, "swiss")).code
    async with Connection(server.url, "Ada", Identities(tmp_path)) as ada:
        await ada.client.create("rps", 2)
        await launch._enter_tournament(ada, code)

        assert ada.client.room is None
        assert [entrant.name for entrant in ada.client.tournament.standings] == ["Ada"]
    await bo.cancel_tournament(code)


async def test_a_player_far_down_a_long_list_still_sees_their_row(guest):
    bo = await guest("Bo")
    code = (await open_tournament(bo, "swiss")).code
    (row,) = (tournament := await bo.join_tournament(code)).standings
    await bo.cancel_tournament(code)
    rows = [row.model_copy(update={"player": str(n), "rank": n}) for n in range(1, 65)]
    crowded = tournament.model_copy(update={"standings": rows, "round": 1})

    for me, ranks in {"2": "1 2 3 4", "4": "1 2 3 4", "40": "1 2 3 40"}.items():
        _, *lines, rest = (line.plain for line in standing_lines(crowded, me, 5))
        assert [line[1:4].strip() for line in lines] == ranks.split()
        assert rest.strip() == "and 60 more"


async def test_the_queue_shows_who_waits_and_seats_them(server, tmp_path, guest):
    bo, cy = await guest("Bo"), await guest("Cy")
    await bo.seek("whot", 3)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press("f")
        await ada.pick("Whot!  (1 waiting)")
        await ada.pick("3 seats  (1 waiting)")
        assert "Bots can fill in after" in await ada.sees("Waiting for 1 more player")
        await ada.press("q")
        await ada.sees("Play now")

        for client in (ada.app.client, cy):
            await client.seek("whot", 3)
        await ada.sees("Your hand")


@pytest.mark.slow
async def test_a_private_server_wants_its_password_once_and_is_heard_by_name(
    start_server, tmp_path
):
    own = start_server("--no-bots", "--name", "[b]Lagos", env={"PLAYHALL_PASSWORD": "sesame"})
    done = await asyncio.to_thread(run_playhall, tmp_path, "play", own.url, "--name", "Ada")
    assert done.returncode == 1
    assert re.fullmatch(r"playhall: .*password.*; give it with --password\n", done.stderr)
    with pytest.raises(PasswordNeeded):
        await Connection(own.url, "Ada", Identities(tmp_path), "wrong").open()
    async with Connection(own.url, "Ada", Identities(tmp_path), "sesame"):
        assert "sesame" not in Identities(tmp_path).path.read_text()

    async with terminal(own.url, "Ada", tmp_path) as ada:
        await ada.sees("Welcome to [b]Lagos, Ada.")
        key_file = str(own.folder / "admin.key")
        command = "admin", "announce", "Closing [b]soon", "--url", own.url, "--key-file", key_file
        await asyncio.to_thread(run_playhall, tmp_path, *command)
        await ada.sees("Announcement: Closing [b]soon")

        await ada.press("d")
        await ada.pick("Erase me")
        await ada.pick("Yes, do it")
        await ada.sees("You have been erased")
        await ada.press("enter")
        await ada.sees("Password:")
        await ada.paste("sesame")
        assert "Play now" in await ada.sees("you start as a new player")


@pytest.mark.slow
async def test_a_revoked_link_is_dead_and_this_machine_keeps_the_player_and_their_games(
    server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, before = ada.app.client, ada.app.client.welcome
        await client.create("rps", 2, rules={"rounds": 1})
        await client.add_bot("random")
        await client.start()
        await ada.play_out()
        await client.leave()
        await ada.press("d")
        await ada.pick("Revoke my link")
        await ada.pick("Yes, do it")
        await ada.sees("The old link is dead")
        await ada.press("d")
        await ada.pick("Download my games")
        await ada.sees("Saved 1 game in playhall-games-1.jsonl")

    (entry,) = read_records((tmp_path / "playhall-games-1.jsonl").read_bytes())
    assert entry.record.game == "rps"
    with pytest.raises(Refused, match="token"):
        async with connect(server.url, token=before.token):
            pass
    async with Connection(server.url, "Ada", Identities(tmp_path)) as again:
        assert again.client.welcome.player == before.player


async def test_a_director_is_warned_at_the_start_and_mutes_a_watcher(server, tmp_path, guest):
    bo, cy, heckler = [await guest(name) for name in ("Bo", "Cy", "Heckler")]
    async with terminal(server.url, "Ada", tmp_path) as ada:
        code = (await open_tournament(ada.app.client, "knockout")).code
        for entrant in (bo, cy):
            await entrant.join_tournament(code)
        await ada.sees("2 entrants")
        await ada.press("s")
        await ada.sees("Nobody can enter afterwards")
        await ada.pick("Yes, start")
        await ada.sees("watch a table")
        table = ada.app.client.tournament.tables[0].room
        for watcher in (heckler, ada.app.client):
            await watcher.join(table, watch=True)
        await ada.sees("keep order")
        await ada.press("h")
        await ada.pick("Mute or unmute someone")
        await ada.pick("Heckler")
        await ada.until(lambda _: ada.app.client.room.spectators[0].muted)


async def test_one_who_is_removed_from_a_game_that_goes_on_is_shown_why(server, tmp_path, guest):
    bo, cy = await guest("Bo"), await guest("Cy")
    code = (await bo.create_tournament("whot", 3, "swiss")).code
    async with terminal(server.url, "Ada", tmp_path) as ada:
        for entrant in (bo, cy, ada.app.client):
            await entrant.join_tournament(code)
        await bo.start_tournament(code)
        await ada.sees("What happened")
        await bo.remove_entrant(code, ada.app.client.welcome.player)
        assert re.search(r"- Ada +you removed +0", await ada.sees("You were removed."))


async def test_strangers_agree_to_a_rematch(server, tmp_path, guest):
    bo = await guest("Bo")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        for seeker in (bo, ada.app.client):
            await seeker.seek("rps", 2)
        assert "h host" not in await ada.sees("YOUR TURN")
        await bo.request("chat", text="hurry up")
        await ada.sees("hurry up")
        await ada.press("h")
        await ada.pick("Bo")
        await ada.until(lambda screen: "YOUR TURN" in screen and "hurry up" not in screen)
        while not ada.app.client.state.result:
            for client in (ada.app.client, bo):
                await throw_rock(client)
            await ada.app.client.request("ping")
        await bo.start()
        await ada.sees("Bo would like to play again")
        await ada.sees("ask to play again")
        await ada.until(lambda _: not ada.app._session.board.ignores_keys())
        await ada.press("a")
        await ada.sees("YOUR TURN")
