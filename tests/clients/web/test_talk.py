"""Chat and claims, beside the table and in its replay."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    follow,
    join,
    link_to,
    press,
    region,
    sees,
    this_move,
    was_told,
)
from tests.clients.web.scripted import agree_until, avalon, werewolf

pytestmark = IN_BROWSER

CHAT = re.compile("^Chat")


def messages(page):
    return page.get_by_role("log", name="Messages")


@pytest.mark.slow
async def test_what_was_heard_is_shown_and_taken_back_with_one_tap(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("avalon", 5, ["random"] * 3, clock=None)
    page = await join(visit, link_to(server, code), "Ada")
    await host.do("start")
    await press(page, CHAT)
    box, heard = page.get_by_label("Message", exact=True), messages(page).locator(".heard")
    for typed in ("Bola is good", "Bola is evil", "I'm Merlin"):
        await box.fill(typed)
        await box.press("Enter")
    await expect(heard).to_have_count(3)
    await press(page, "Take back")
    await expect(heard).to_have_text(
        [re.compile(f"^Heard: I think .?Bola.? is {side}$") for side in ("good", "evil")]
        + ["Not meant as a claim"]
    )
    await page.get_by_role("tab", name="Claims").click()
    board = page.get_by_role("list", name="Claims")
    await expect(board.locator(".tag")).to_have_text(
        [re.compile("^earlier: .* is good"), re.compile("^I think .* is evil")]
    )

    await host.do("abort")
    await press(page, "Close")
    await expect(page.locator(".chat-preview")).to_have_count(0)  # it would hide the result's end
    await host.do("start")
    await host.do("chat", text="Here we go")
    await press(page, CHAT)
    await expect(messages(page)).to_contain_text(re.compile("Merlin.*New gameBola +Here we go"))
    await page.get_by_role("tab", name="Claims").click()
    await sees(page, "Nobody has claimed anything yet.")


@pytest.mark.slow
@pytest.mark.parametrize("channel", ["Everyone", "Whisper"])
async def test_a_phone_has_room_to_read_an_argument(server, visit, channel):
    script = werewolf()
    page = await script.open(visit, server)
    await press(page, CHAT)
    await page.get_by_role("radio", name=channel).check()
    for number in range(20):
        script.say(1, f"Point {number}")
    await expect(page.get_by_text("Point 19")).to_be_in_viewport()
    await expect(page.get_by_text("Point 8")).to_be_in_viewport()


@pytest.mark.slow
async def test_chat_can_leave_the_table_in_view_and_loses_no_draft(server, visit):
    script = agree_until(avalon(seats=10), "vote", 0)
    script.refusal = "the host has muted you"
    page = await script.open(visit, server)
    await press(page, CHAT, "Show table")
    for part in [*await page.locator(".avalon-seat").all(), button(page, "Approve")]:
        await expect(part).to_be_in_viewport(ratio=0.99)
    box = page.get_by_label("Message", exact=True)
    await box.fill("half a thought")
    await press(page, "Close", CHAT, "Send")
    await was_told(page, "The host has muted you.")
    await page.reload()
    await press(page, CHAT)
    await expect(box).to_have_value("half a thought")


@pytest.mark.slow
async def test_right_to_left_writing_moves_no_other_words(server, visit):
    script = avalon()
    script.names = ["Ada", "سلمى", "נועה", "Dayo", "Efe"]
    page = await script.open(visit, server)
    script.play(1, {"type": "propose", "team": [1, 2]})
    script.say(1, "שלום 1")
    script.say(3, MARKUP)
    await press(page, CHAT)
    line = messages(page).locator(".chat-line").first
    name, text = [await line.locator(part).bounding_box() for part in ("b", "bdi")]
    assert name["x"] < text["x"]
    await expect(messages(page)).to_contain_text(MARKUP)
    await expect(page.locator(".recent")).to_contain_text("\u2068سلمى\u2069 proposes")


@pytest.mark.slow
async def test_a_seat_with_two_channels_chooses_who_hears(server, visit):
    script = werewolf("werewolf", 5, name="unheard_of")
    page = await script.open(visit, server)
    await press(page, "Bola")
    await page.get_by_label("To wolves").check()
    await press(page, "Urge a vote on them")
    assert await script.asked("chat") == {"claim": {"type": "vote", "seat": 1}, "to": "wolves"}
    script.say(2, "Agreed", to="wolves")
    await press(page, CHAT)
    await expect(messages(page)).to_contain_text("Chidi to wolves Agreed")


@pytest.mark.slow
async def test_claims_outlast_a_reload_and_have_their_place_in_the_replay(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("avalon", 5, ["random"] * 3, clock=None)
    page = await join(visit, link_to(server, code), "Ada")
    await host.do("start")
    await press(page, CHAT, "Claim", "Merlin", "Claim")
    await page.get_by_role("dialog").get_by_role("button", name="Bola").click()
    await press(page, "Accuse")
    await host.do("chat", claim={"type": "saw", "seat": 0, "evil": False})
    await host.do("chat", text="off the record")
    await expect(messages(page)).to_contain_text("I think Bola is evil.")

    await page.reload()
    await press(page, CHAT)
    await expect(messages(page).locator(".chat-line:not(.by-room)")).to_have_count(4)
    await page.get_by_role("tab", name="Claims").click()
    board = page.get_by_role("list", name="Claims").get_by_role("listitem")
    await expect(board).to_have_text(["BolaI'm good", "AdaI'm MerlinI think Bola is evil"])
    await expect(page.get_by_role("list", name="Players")).to_contain_text("“Merlin”")

    await host.do("abort")
    await follow(page, "Replay and analysis")
    await this_move(page).wait_for()
    await page.keyboard.press("End")
    talk = region(page, "Talk so far").get_by_role("log")
    await expect(talk).to_contain_text("Ada I think Bola is evil.")
    await expect(talk.locator(".chat-line")).to_have_count(3)


@pytest.mark.slow
@NEEDS_AXE
async def test_axe_finds_nothing_serious_in_the_talk(server, visit):
    script = agree_until(avalon(), "vote", 1)
    audit = Audit(page := await script.open(visit, server))
    script.say(1, "Chidi is evil", claim={"type": "side", "seat": 2, "evil": True})
    await press(page, CHAT)
    await audit("chat")
    await page.get_by_role("tab", name="Claims").click()
    await press(page, re.compile("^Bola"))
    await audit("claims")
    assert not audit.serious
