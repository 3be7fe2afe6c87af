"""Setting a table: presets, house rules, and which bots sit down."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    choose,
    create,
    in_the_hall,
    play_out,
    press,
    region,
    seated,
    sees,
    was_told,
    welcome_of,
    your_turn,
)

pytestmark = IN_BROWSER


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


async def watching(guest, page):
    """The room that a page is in, as the server has it."""
    await button(page, "Leave the room").wait_for()
    watcher = await guest("Watcher")
    await watcher.do("join", room=page.url, watch=True)
    return watcher


@pytest.mark.slow
async def test_presets_are_described_and_fit_the_seats(server, visit):
    page = await visit(server.url)
    await press(page, "Create a room")
    await choose(page, "Avalon")
    await sees(page, "The one to learn on.")
    await expect(radio(page, "Full court")).to_have_count(0)
    await choose(page, "7", "Full court", "6")
    await expect(radio(page, "Merlin and the Assassin")).to_be_checked()

    await page.get_by_text("House rules").click()
    await page.get_by_role("checkbox", name="Morgana").check()
    await press(page, "Create")
    await sees(page, "Morgana has nobody to fool without Percival.")
    await press(page, "How to play")
    await sees(page, "2 of the 6 players")


@pytest.mark.slow
async def test_morgana_and_mordred_fit_five_seats_and_mordred_shoots(server, visit, guest):
    page = await visit(server.url)
    await press(page, "Create a room")
    await choose(page, "Avalon", "5", "Morgana and Mordred")
    await press(page, "Create")
    rules = (await watching(guest, page)).room["rules"]
    assert sorted(rules["roles"]) == ["merlin", "mordred", "morgana", "percival"]
    assert rules["shooter"] == "mordred"
    await expect(region(page, "House rules")).to_contain_text("Morgana and Mordred.")


@pytest.mark.parametrize("title", ["Whot!", "Avalon", "Werewolf"])
@pytest.mark.slow
async def test_the_help_beside_play_now_gives_the_rules_that_are_dealt(server, visit, title):
    page = await visit(server.url)
    rules = page.get_by_role("dialog").locator(".sheet-body > p, .facts > div")
    await press(page, f"How to play: {title}")
    promised = await rules.all_inner_texts()
    await press(page, "Close", f"Play now: {title}", "How to play")
    await sees(page, "Who can join")
    assert (await rules.all_inner_texts())[:-3] == promised  # the last three are the room's own


@pytest.mark.slow
async def test_nothing_that_the_host_has_set_is_lost(server, visit, guest):
    page = await visit(server.url)
    await press(page, "Create a room")
    await choose(page, "Whot!", "2")
    await expect(radio(page, "Check up")).to_be_checked()
    await page.get_by_text("House rules").click()
    await page.get_by_label("Cards dealt").select_option("8")
    await page.get_by_label("Clock").select_option("120 s a move")
    await choose(page, "6")
    await expect(radio(page, "Full table")).to_be_checked()
    await choose(page, "Knockout", "5", "6", "Avalon", "Whot!")
    await page.mouse.click(5, 5)
    await was_told(page, "Your choices are kept")
    await press(page, "Create a room")
    await expect(radio(page, "Knockout")).to_be_checked()
    changes = page.get_by_text("Knockout, with your changes. Cards dealt: 8")
    await expect(changes).to_be_in_viewport(ratio=1)
    await press(page, "Create")

    watcher = await watching(guest, page)
    room = watcher.room
    assert (room["rules"]["hand_size"], room["rules"]["knockout"]) == (8, True)
    assert (room["clock"], room["paced"], room["bot_chat"]) == (120, True, True)
    warning = page.get_by_text("The market starts with only 5 cards")
    await expect(warning).to_be_visible()

    await press(page, "Change game or rules", "Undo your changes", "Save")
    await was_told(page, "Cards dealt")
    await expect(region(page, "House rules")).to_contain_text("Knockout.")
    await expect(warning).to_have_count(0)


@pytest.mark.slow
async def test_play_now_starts_easy_and_rises_after_a_win(start_server, visit, guest):
    server = start_server("--no-bots")
    worker = await guest("worker", server)
    kinds = [
        {"kind": "random", "games": ["rps"], "level": "easy", "strength": 9},
        {"kind": "gentle", "games": ["rps", "avalon"], "level": "easy", "strength": 1},
        {"kind": "fair", "games": ["rps", "avalon"], "level": "medium", "strength": 10},
        {"kind": "best", "games": ["avalon"], "level": "hard", "strength": 20},
    ]
    await worker.do("offer", key=server.key_file.read_text().strip(), kinds=kinds)
    mine = {"kind": "mine", "games": ["rps", "avalon"], "level": "easy", "strength": 99}
    await (await guest("Maker", server)).do("offer", kinds=[mine])

    rooms = set()

    async def invited(page, title):
        """The first invitation to a new room."""
        await press(page, f"Play now: {title}")
        while (message := await worker.receive())["type"] != "invite" or message["room"] in rooms:
            pass
        rooms.add(message["room"])
        return message

    assert (await invited(await visit(server.url), "Avalon"))["kind"] == "best"

    page = await visit(server.url)
    invite = await invited(page, "Rock-paper-scissors")
    assert invite["kind"] == "gentle"
    bot = await guest("gentle", server, bot=True)
    await bot.do("join", room=invite["room"], ticket=invite["ticket"])
    assert (bot.room["clock"], bot.room["paced"], bot.room["bot_chat"]) == (None, True, True)

    async def win_a_round(page):
        prompt = await bot.until(lambda: bot.prompt)
        await bot.do("move", prompt=prompt["id"], move={"type": "throw", "choice": "scissors"})
        await your_turn(page).wait_for()
        await page.keyboard.press("r")

    await play_out(page, win_a_round)
    await press(page, "Leave the room", "Leave")
    await in_the_hall(page)
    await page.reload()
    assert (await invited(page, "Rock-paper-scissors"))["kind"] == "fair"


@pytest.mark.slow
async def test_bots_go_by_level_and_are_marked_once_seated(server, visit, guest):
    offers = welcome_of(await guest("Bola"))["bots"]
    medium = next(bot for bot in offers if bot.get("level") == "medium" and "whot" in bot["games"])
    page = await visit(server.url)
    await create(page, "Ada", seats=2)
    await press(page, "Add a bot")
    rows = region(page, "By level").get_by_role("paragraph")
    await expect(rows).to_contain_text(["novice easy", "regular medium", "dqn hard", "oga hard"])
    await press(page, f"Add {medium['kind']}")
    await expect(seated(page).nth(1)).to_have_text(re.compile(r"^[A-Z]\w+\s*regular, medium bot$"))


@pytest.mark.slow
async def test_the_picker_says_why_a_bot_cannot_sit_and_whose_it_is(start_server, visit, guest):
    server = start_server("--no-bots")
    page = await visit(server.url)
    await create(page, "Ada", "Avalon", 6)
    await press(page, "Add a bot")
    await sees(page, "No bot can play this game")
    worker = await guest("worker", server)
    picky = {"kind": "picky", "games": ["avalon"], "tables": [{"seats": 5}], "needs": "--weights"}
    await worker.do("offer", key=server.key_file.read_text().strip(), kinds=[picky])
    await sees(page, "Cannot sit here. It plays only at tables of 5.")
    await expect(button(page, "Add picky")).to_be_disabled()
    await (await guest("Bola", server)).do("offer", kinds=[{"kind": "Owl", "games": ["avalon"]}])
    await expect(region(page, "Made by players")).to_contain_text("Owl, Bola's bot")
    await expect(page.get_by_role("dialog")).not_to_contain_text("--")


@pytest.mark.slow
async def test_werewolfs_roles_are_counted_and_checked_as_they_are_chosen(server, visit, guest):
    page = await visit(server.url)
    await press(page, "Create a room")
    await choose(page, "Werewolf", "5")
    await expect(radio(page, "Village of 5")).to_be_checked()
    await page.get_by_text("House rules").click()
    verdict = page.get_by_role("status", name="These rules")
    await press(page, "Werewolf: one more", "Werewolf: one more")
    await expect(verdict).to_contain_text("3 werewolves would win at once")
    await choose(page, "15")
    await expect(verdict).not_to_contain_text("would win at once")
    await press(page, "Create", "Add a bot", "Fill the table with random")
    await sees(page, "Everyone is seated")
    room = (await watching(guest, page)).room
    assert sorted(room["rules"]["roles"]) == ["seer", "traitor", *["werewolf"] * 3]
    assert len(room["seats"]) == 15


@pytest.mark.slow
async def test_a_newcomer_gets_the_first_preset_and_can_quiet_the_bots(server, visit, guest):
    hall = welcome_of(await guest("Bola"))
    page = await visit(server.url)
    easy = {bot["kind"] for bot in hall["bots"] if bot.get("level") == "easy"} - {"random"}
    for game, kinds in (("whot", easy), ("avalon", {"sleuth"})):
        offer = next(one for one in hall["games"] if one["game"] == game)
        await press(page, f"Play now: {offer['title']}")
        watcher = await watching(guest, page)
        room, seats = watcher.room, offer["usual_seats"]
        first = next(p for p in offer["presets"] if p["min_seats"] <= seats <= p["max_seats"])
        assert room["rules"].items() >= first["rules"].items()
        assert {seat["kind"] for seat in room["seats"][1:]} <= kinds
        assert room["bot_chat"]

        await press(page, "Room menu")
        await page.get_by_role("checkbox", name="Bots may talk").uncheck()
        await watcher.until(lambda watcher=watcher: not watcher.room["bot_chat"])
        await press(page, "Close", "Leave the room", "Leave")
