"""Werewolf's table, which people who share a room must be able to show each other."""

import re

import pytest

from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import answer, deal_until, seat_guests, settle

SLEEP = {"type": "night", "target": None}


async def test_a_werewolfs_night_looks_like_a_villagers_until_secrets_are_asked_for(
    server, tmp_path, guest
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "werewolf", 5, rules={"roles": ["werewolf"] * 2})
        client, screens = clients[0], {}
        for role in ("villager", "werewolf"):
            await deal_until(
                ada,
                lambda state, role=role: (
                    state.private.role == role and state.private.sees in ([], [1])
                ),
            )
            if role == "werewolf":
                await settle(clients)
                await clients[1].chat("Take Cy", to="wolves")
                await settle(clients)
            await ada.sees("Everyone names someone")
            await ada.press("2", "enter")  # a fellow werewolf, in the second deal
            screen = await ada.sees("The village sleeps")
            screens[role] = [row[:47] for row in screen.splitlines()]  # redeals fill the talk
            assert "Take Cy" not in screen
            if role == "villager":
                await client.request("abort")
        assert screens["villager"] == screens["werewolf"]

        await ada.press("r")
        assert "With you: Bo" in await ada.sees("[wolves] Bo: Take Cy")
        await ada.press("t", "o", "k", "enter")
        await ada.sees("[wolves] Ada: ok")
        await answer(clients, SLEEP)
        assert "wolves]" not in await ada.sees("Day 1  5 alive")


@pytest.mark.slow
async def test_fifteen_seats_fit_and_a_vote_is_confirmed_before_it_is_sent(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "werewolf", 15)
        await clients[0].start()
        await answer(clients, SLEEP)
        for claim in ({"type": "role", "role": "seer"}, {"type": "saw", "seat": 11, "evil": True}):
            await clients[1].chat(claim=claim)
        await clients[1].chat(claim={"type": "vote", "seat": 2})
        await ada.until(lambda screen: re.search(r"Bo… +Seer\? ✗12 +Cy", screen))
        await ada.press("enter")
        await ada.sees("Choose someone first")

        await ada.press("1", "2")
        screen = await ada.sees("Vote Guest11 out? Enter confirms.")
        assert "15 Guest14" in screen
        assert "Day 1 dawns" in screen
        assert clients[0].state.private.pending is None
        await ada.press("enter")
        await ada.sees("Waiting for Bo, Cy, Dee and 11 more to vote")
        assert clients[0].state.private.pending.target == 11

        await answer(clients, lambda client: {"type": "vote", "target": 3 - (client is clients[3])})
        await answer(clients, SLEEP)
        await ada.until(lambda screen: "Day 2 dawns" in screen and "Dee is voted out" in screen)


@pytest.mark.slow
async def test_whispers_look_alike_and_a_draft_of_one_is_put_away_at_dawn(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "werewolf", 5)
        talk = {}
        for role in ("villager", "werewolf"):
            await deal_until(ada, lambda state, role=role: state.private.role == role)
            await ada.sees("Everyone names someone")
            await ada.press("t")
            await ada.answer("kill Cy")
            column = [row[47:].strip() for row in (await ada.sees("takes that")).splitlines()]
            talk[role] = column[: column.index("│   z takes that back")][-2:]
            await ada.press("z")
            await ada.sees("Not meant as a claim")
            if role == "villager":
                await settle(clients)
                assert not any(client.talk for client in clients[1:])
                await ada.press("escape")
                await clients[0].request("abort")
        assert talk["villager"] == talk["werewolf"]

        await ada.press("t", "B", "o", "?", "escape")
        await answer(clients, SLEEP)
        await ada.sees("Day 1")
        await ada.press("t")
        screen = await ada.sees("say it to everyone")
        assert "wolves" not in screen.replace("werewolves", "")
        assert ada.app.frame.entry.value == ""
        await ada.press("tab")
        await ada.until(lambda _: ada.app.frame.entry.value == "Bo?")


@pytest.mark.slow
@pytest.mark.parametrize("role", ["villager", "werewolf"])
async def test_by_night_talk_starts_as_a_whisper(server, tmp_path, guest, role):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "werewolf", 5, rules={"roles": ["werewolf"]})
        await deal_until(ada, lambda state: state.private.role == role)
        await ada.sees("Everyone names someone")
        await ada.press("t", "tab", *"night", "enter")
        await ada.sees("Ada: night")
        await ada.press("t", *"who?", "enter")
        await ada.sees("[wolves] Ada: who?")
        await ada.press("c", "o", "3", "enter")
        await ada.until(lambda _: clients[0].talk[-1].claim)
        await settle(clients)
        assert [line.text for line in clients[1].talk] == ["night"]


async def test_a_spectator_hears_the_dead_only_on_asking(server, tmp_path, guest):
    clients = [await guest(f"Guest{number}") for number in range(6)]
    code = (await clients[0].create("werewolf", 5, clock=None)).code
    for client in clients[1:]:
        await client.join(code, watch=client is clients[-1])
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.join(code, watch=True)
        await clients[0].start()
        await clients[-1].chat("boo")
        await clients[0].chat("hush")
        assert "boo" not in await ada.sees("hush")
        await ada.press("r")
        await ada.sees("boo")
