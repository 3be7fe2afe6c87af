"""Making, finding and hosting rooms by keyboard."""

import re

import pytest

from tests.clients.terminal.driver import terminal

MARKUP = "[b]x[/]:star:[/nope]"


@pytest.mark.slow
async def test_the_form_shows_a_refusal_in_place_and_then_makes_the_room(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path, (80, 40)) as ada:  # room for every bot
        await ada.press("c", "right", "down", "left", "down", *["right"] * 3)
        await ada.sees("with the Lady of the Lake")
        await ada.press(*["down"] * 3, "right")  # no Merlin, so these are the host's own rules
        await ada.press(*["up"] * 4, "right", "enter")
        await ada.sees("Refused: 5 seats have 2 evil players")

        await ada.press("left", "enter")
        await ada.sees("Waiting for 9 more players")
        room = ada.app.client.room
        assert (room.game, len(room.seats), room.rules["lady"]) == ("avalon", 10, True)

        await ada.press("b")
        screen = await ada.sees("Add a bot")
        assert "sleuth (hard)" in screen
        assert "deeprole cannot play at this table" in screen
        assert "streak" not in screen


async def test_names_chat_and_codes_are_never_markup(server, tmp_path, guest):
    other = await guest(MARKUP)
    async with terminal(server.url, "[red]Ada", tmp_path) as ada:
        await ada.press("j")
        await ada.answer("[/b]")
        await ada.sees("There is no room '[/B]'")

        await other.join((await ada.app.client.create("whot", 2)).code)
        await other.chat("\x1b[2J[@click=app.quit]hi[/]")
        screen = await ada.sees(f"{MARKUP}: [2J[@click=app.quit]hi[/]")
        assert "[red]Ada" in screen
        assert "\x1b" not in screen

        await ada.press("t")
        await ada.answer("q[/]")
        await ada.sees("[red]Ada: q[/]")
        await ada.press("h")
        await ada.pick("Make someone else the host")
        await ada.pick(f"{MARKUP} (seat 2)")
        await ada.sees(f"{MARKUP} is now the host")


async def test_a_spectator_finds_a_public_room_and_sits_when_a_seat_frees(server, tmp_path, guest):
    host, other = await guest("Bola"), await guest("Chidi")
    code = (await host.create("rps", 2, public=True)).code
    await other.join(code)
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.press("b")
        await ada.pick(code)
        await ada.sees("Watching: Ada")
        await other.leave()
        await ada.sees("take a seat")
        await ada.press("j")
        await ada.sees("Waiting for Bola to start")
        assert ada.app.client.room.seat == 1

        await ada.press("q")
        await ada.sees("Play now")
    await host.leave()


@pytest.mark.slow
async def test_the_host_keeps_a_game_going_when_a_player_drops(server, tmp_path, guest):
    watcher = await guest("Chidi")
    async with terminal(server.url, "Ada", tmp_path) as ada:

        async def control(*labels):
            await ada.press("h")
            for label in labels:
                await ada.pick(label)

        client = ada.app.client
        code = (await client.create("whot", 2)).code
        await watcher.join(code, watch=True)
        async with terminal(server.url, "Bola", tmp_path) as bola:
            await bola.app.client.join(code)
            await control("Swap two seats", "1  Ada", "2  Bola")
            await ada.sees("1 Bola")
            await client.start()
        await ada.sees("away")

        await control("Pause the game")
        await ada.sees("PAUSED")
        await control("Let a bot stand in", "Bola")
        await ada.sees("stand-in")
        await control("Seat someone who is watching", "Bola", "Chidi")
        await ada.until(lambda screen: re.search(r"The host gave Bola's seat to\s+Chidi", screen))
        await control("Abandon the game", "Yes")
        await ada.sees("The game was stopped")
        await control("Remove someone", "Chidi", "Remove them")
        await ada.until(lambda _: client.room.seats[0] is None)
