"""Someone who looks away can tell what happened, whose turn it is, and why the game ended."""

import asyncio
import re

import pytest

from playhall_clients.terminal.setup.bots import bot_label
from playhall_games.whot.models import NUMBER_OF
from playhall_protocol.offers import BotOffer
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer, deal_until, play_of, seat_guests, settle

DRAW = {"type": "draw"}
FROZEN = 10_000  # a pace at which no event gives way by itself


async def test_moves_wait_their_turn_until_a_key_skips_and_are_then_in_the_log(
    server, tmp_path, guest
):
    async with terminal(server.url, "Ada", tmp_path, pace=FROZEN) as ada:
        clients = await seat_guests(ada, guest, "whot", 3)
        await deal_until(ada, lambda state: state.table.turn == 1)
        await answer(clients[1:], DRAW)
        await answer(clients[1:], DRAW)
        await settle(clients)
        assert "Cy goes to market" not in await ada.sees("space skip ahead")
        await ada.press("m")
        await ada.sees("still being shown")

        await ada.press("space")
        assert re.search(r"Cy +7 cards +went to market", await ada.sees("YOUR TURN"))
        await ada.press("g")
        assert "2  Cy goes to market" in await ada.sees("1  Bo goes to market")


@pytest.mark.parametrize(
    ("number", "suffering"),
    [
        (14, r"Bo +9 cards +\+1 general market(?s:.*)Cy +9 cards +\+1 general"),
        (2, "Bo .*must pick 2"),
    ],
)
@pytest.mark.slow
async def test_a_special_card_shows_on_those_who_suffer_it(
    server, tmp_path, guest, number, suffering
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, *_ = await seat_guests(ada, guest, "whot", 3, rules={"hand_size": 8})
        await deal_until(ada, lambda state: play_of(state, number))
        await answer([client], play_of(client.state, number))

        await ada.until(lambda screen: re.search(suffering, screen))


@pytest.mark.slow
async def test_a_double_deckers_turn_ends_by_a_key_or_by_itself(server, tmp_path, guest):
    def sevens(state):
        return sum(NUMBER_OF[card] == 7 for card in state.private.hand) * bool(play_of(state, 7))

    rules = {"hand_size": 8, "double_decking": True}
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, _ = await seat_guests(ada, guest, "whot", 2, rules=rules)
        for held in (1, 2):
            await deal_until(ada, lambda state, held=held: sevens(state) == held)
            await answer([client], play_of(client.state, 7))
            if held == 2:
                await ada.sees("Play another 7, or end your turn")
                await ada.press("p")
            await ada.until(lambda screen: "Bo to play" in screen and "Ada plays" in screen)
            await client.request("abort")


@pytest.mark.slow
async def test_a_count_stays_until_seen_and_the_ending_explains_itself(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "whot", 3, rules={"hand_size": 8, "knockout": True})
        client = clients[0]
        await client.start()
        while not client.state.table.out:
            await answer(clients, DRAW)
        screen = await ada.sees("has the highest count, and is out")
        assert "Your hand" not in screen
        assert "Tender! The market" in screen
        await ada.press("space")
        await ada.sees("c last count")

        while not client.state.result:
            await answer(clients, DRAW)
        screen = await ada.sees("Wins in 1 game")
        assert "last one left" in screen
        for total in filter(None, client.history[-1].totals):
            assert re.search(rf" {total}  [●▲✚■★W]", screen)


@pytest.mark.slow
async def test_a_vote_stays_in_view_until_a_key_is_pressed(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "avalon", 10)
        await clients[0].start()
        for move in (
            lambda client: client.state.prompt.moves[0],
            {"type": "vote", "approve": True},
        ):
            await answer(clients, move)
        await answer(clients, {"type": "quest", "success": True})
        for _ in range(3):
            await answer(clients, lambda client: client.state.prompt.moves[0])
            await answer(clients, {"type": "vote", "approve": False})
        await ada.until(lambda screen: "✗ ✗ ✗ ·" in screen and "Quest 1 succeeds" in screen)

        await ada.press("r", "x")
        await ada.until(lambda screen: "Quest 1 succeeds" not in screen and "✓won" in screen)


@pytest.mark.slow
async def test_the_clock_is_seen_by_all_its_moves_are_marked_and_a_key_comes_back(
    server, tmp_path, guest
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, bo = await seat_guests(ada, guest, "whot", 2, clock=1)
        await client.start()
        await ada.until(lambda screen: re.search(r"Bo to play… +0:0[01]", screen))
        while "A bot stands in for you" not in ada.screen:
            await answer([bo], DRAW)
            await asyncio.sleep(0.05)
        await ada.press("j")
        await ada.until(lambda _: not client.room.seats[0].stand_in)
        await ada.press("g")
        await ada.until(lambda screen: re.search(r"\d  Time ran out for Ada", screen))


async def test_no_guess_is_lost_on_a_slow_link_and_the_result_ignores_one_too_many(
    server, tmp_path, monkeypatch
):
    async with terminal(server.url, "Ada", tmp_path, pace=FROZEN) as ada:
        client, link_is_up = ada.app.client, asyncio.Event()
        move = client.move

        async def held_move(*arguments):
            await link_is_up.wait()
            await move(*arguments)

        monkeypatch.setattr(client, "move", held_move)
        await client.create("rps", 2, rules={"rounds": 20}, clock=None)
        await client.add_bot("random")
        await client.start()
        await ada.sees("Round 1 of 20")
        await ada.press(*"rpsr" * 5, "s")
        assert "19 queued" in await ada.sees("one too many")
        link_is_up.set()
        await ada.sees("GAME OVER")
        assert "".join(event.choices[0][0] for event in client.history) == "rpsr" * 5

        await ada.press("w")
        await ada.sees("The game is over.")
        assert ada.app.screen is ada.app.frame


def test_a_players_bot_is_listed_as_theirs():
    owned = BotOffer(kind="mine", games=("whot",), level="easy", owner="1", owner_name="Bo")

    assert bot_label(owned, "whot") == "mine, Bo's bot"
