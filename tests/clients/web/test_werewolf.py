"""Werewolf's screens."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    PHONE,
    button,
    follow,
    join,
    link_to,
    play_out,
    press,
    region,
    sees,
    this_move,
    turn,
    your_turn,
)
from tests.clients.web.scripted import ALL_IN_VIEW, SIDEWAYS, all_name, seat_of, sent, werewolf

pytestmark = IN_BROWSER

CHAT = re.compile("^Chat")
ROLE = "Hold to see your role"
# With seat 0 a villager: Bola guards, Chidi sees, Dayo betrays, and Hauwa and Ife are werewolves.
EFE, HAUWA, IFE = 4, 7, 8


def messages(page):
    return page.get_by_role("log", name="Messages")


async def screen(page):
    return re.sub(r"\d+ s\b", "", await page.locator("#app").inner_html())


@pytest.mark.slow
async def test_at_night_a_werewolfs_phone_looks_and_behaves_like_a_villagers(server, visit):
    screens, moves = [], []
    for role in ("villager", "werewolf"):
        script = werewolf(role)
        page = await script.open(visit, server)
        if role == "werewolf":
            script.say(IFE, "Efe tonight", to="wolves", claim={"type": "vote", "seat": EFE})
        script.say(EFE, "Good night")
        await sees(page, "Good night")
        await seat_of(page, "Ife").click()  # who is the other werewolf
        seen = [await screen(page)]
        await press(page, "Choose Ife")
        moves.append((await script.asked("move"))["move"])
        script.play(0, moves[-1])
        await sees(page, "You have chosen.")
        await press(page, CHAT)
        await expect(button(page, "Chat")).to_be_visible()  # with nothing left unread
        screens.append([*seen, await screen(page)])
    assert screens[0] == screens[1]
    assert [move["target"] for move in moves] == [IFE, None]


@pytest.mark.slow
async def test_a_vote_is_confirmed_and_stays_on_the_seats_through_the_night(server, visit):
    script = all_name(werewolf(), None)
    page = await script.open(visit, server)
    script.say(2, "I'm the seer.", claim={"type": "role", "role": "seer"})
    script.say(2, "It is Ife.", claim={"type": "saw", "seat": IFE, "evil": True})
    script.say(2, "Vote Ife out.", claim={"type": "vote", "seat": IFE})
    await expect(seat_of(page, "Chidi")).to_contain_text("“Seer”, calls for a vote on Ife")
    await expect(seat_of(page, "Ife")).to_contain_text("a werewolf, according to Chidi")

    await seat_of(page, "Efe").click()
    await press(page, "Vote Efe out", "Cancel")
    await seat_of(page, "Ife").click()
    await press(page, "Vote Ife out", "Cast my vote")
    assert (await script.asked("move"))["move"] == {"type": "vote", "target": IFE}
    script.say(IFE, "No, Bola!", claim={"type": "saw", "seat": 1, "evil": True})
    script.play(IFE, {"type": "vote", "target": None}, assist="Time ran out for {8}.")
    await expect(seat_of(page, "Bola")).to_contain_text("according to Ife")
    await expect(seat_of(page, "Ife")).to_contain_text("Time ran out for Ife.")
    all_name(script, IFE)
    await sees(page, "Ife, a werewolf, was voted out.")
    await expect(seat_of(page, "Bola")).to_contain_text("voted for Ife")
    await expect(seat_of(page, "Bola")).not_to_contain_text("according to")
    await expect(region(page, "Deaths and votes")).to_contain_text("8 for Ife")

    all_name(script, EFE)
    script.say(2, "Poor Efe.")
    await expect(seat_of(page, "Chidi")).not_to_contain_text("Ife")
    await press(page, CHAT)
    await expect(messages(page)).to_contain_text(re.compile("^Day 1.*Bola!Day 2Chidi"))
    assert len(await sent(script, page)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("role", ["villager", "werewolf"])
async def test_anyone_can_whisper_but_only_a_werewolf_is_heard(server, visit, role):
    script = werewolf(role)
    page = await script.open(visit, server)
    await press(page, CHAT)
    box = page.get_by_label("Message", exact=True)
    for channel, text in (("Whisper", "psst"), ("Everyone", "hello")):
        await page.get_by_role("radio", name=channel).check()
        await box.fill(text)
        await box.press("Enter")
        await expect(box).to_have_value("")
    first = await script.asked("chat")
    assert first == {"text": "psst", "to": "wolves"} | (
        {"decoy": True} if role == "villager" else {}
    )
    await button(page, ROLE).press("Enter")
    await expect(region(page, "Your role")).to_contain_text("Ada whispers: psst")
    await expect(messages(page)).not_to_contain_text("psst")
    await page.get_by_role("radio", name="Whisper").check()
    await expect(messages(page)).to_contain_text("psst")
    await box.fill("half a thought")
    await press(page, "Close", CHAT)
    await expect(page.get_by_role("radio", name="Whisper")).to_be_checked()


@pytest.mark.slow
@pytest.mark.parametrize("role", ["villager", "werewolf"])
async def test_the_chat_whispers_by_night_and_speaks_aloud_by_day(server, visit, role):
    script = werewolf(role)
    page = await script.open(visit, server)
    await press(page, CHAT)
    box = page.get_by_label("Message", exact=True)

    async def channel_of(text):
        await box.press_sequentially(text)
        await box.press("Enter")
        return (await script.asked("chat"))["to"]

    assert await channel_of("who do we kill") == "wolves"
    await expect(messages(page)).to_contain_text("who do we kill")
    await page.get_by_role("radio", name="Everyone").check()  # for this night only
    all_name(script, None)
    await sees(page, "Day 1")
    assert await channel_of("good morning") == "all"
    all_name(script, IFE)
    await expect(page.get_by_role("radio", name="Whisper")).to_be_checked()
    await box.fill("half a")
    all_name(script, EFE)
    await sees(page, "Day 2")
    assert await channel_of(" thought") == "wolves"


@pytest.mark.slow
async def test_whispers_wait_to_be_asked_for_and_go_with_their_game(server, visit):
    script = werewolf("werewolf")
    page = await script.open(visit, server)
    script.say(IFE, "Efe tonight", to="wolves")
    script.say(EFE, "Good night")
    await press(page, CHAT)
    await expect(messages(page)).not_to_contain_text("Efe tonight")
    await press(page, "Show whispers")
    await expect(messages(page)).to_contain_text("Efe tonight")
    script.change_room(game_id="1" * 32)
    await expect(messages(page)).to_contain_text("New game")
    await expect(messages(page)).not_to_contain_text("Efe tonight")


@pytest.mark.slow
async def test_dawn_points_to_the_role_card_and_the_dead_cannot_be_voted_on(server, visit):
    script = all_name(all_name(werewolf(), None), IFE)
    page = await script.open(visit, server)
    await button(page, ROLE).click()
    await expect(page.locator(".unseen")).to_have_count(0)
    all_name(script, EFE)
    await sees(page, "Check your role for news.")
    await expect(page.locator(".unseen")).to_have_count(1)
    await seat_of(page, "Ife").click()
    offers = page.locator(".claim-buttons button")
    await expect(offers).to_have_text(["Accuse", "Vouch for", "I saw evil", "I saw good"])


@pytest.mark.slow
async def test_a_werewolfs_whisper_and_a_villagers_look_alike(server, visit):
    screens = []
    for role in ("villager", "werewolf"):
        page = await werewolf(role).open(visit, server)
        await press(page, CHAT)
        box = page.get_by_label("Message", exact=True)
        await box.fill("kill Efe")
        await page.get_by_role("radio", name="Whisper").check()
        await box.press("Enter")
        await expect(messages(page)).to_contain_text(re.compile("Night 1.*Heard: .*Efe.*Take back"))
        screens.append(await screen(page))
    assert screens[0] == screens[1]


@pytest.mark.slow
async def test_a_half_typed_whisper_stays_one(server, visit):
    script = werewolf("werewolf")
    page = await script.open(visit, server)
    await press(page, CHAT)
    box = page.get_by_label("Message", exact=True)
    await page.get_by_role("radio", name="Whisper").check()
    await box.fill("Efe tonight")
    await page.get_by_role("radio", name="Everyone").check()
    await expect(box).to_have_value("")
    await page.get_by_role("radio", name="Whisper").check()
    await page.reload()
    await press(page, CHAT)
    await box.press("Enter")
    assert await script.asked("chat") == {"text": "Efe tonight", "to": "wolves"}

    await box.fill("and then Bola")
    all_name(all_name(script, None), 0)
    await expect(page.get_by_placeholder("To the dead")).to_have_value("")


@pytest.mark.slow
async def test_the_dead_watch_and_talk_among_themselves(server, visit):
    script = all_name(all_name(werewolf(), None), 0)
    page = await script.open(visit, server)
    await sees(page, "You are dead, but you still win if your side does.")
    script.say(0, "Boo", to="dead")
    await sees(page, "Boo")
    await press(page, CHAT)
    await page.get_by_placeholder("To the dead").fill("Alas")
    await press(page, "Send")
    assert await script.asked("chat") == {"text": "Alas", "to": "dead"}


@pytest.mark.slow
async def test_a_spectators_screen_narrates_and_keeps_the_deads_talk_hidden(server, visit):
    script = all_name(all_name(werewolf(seat=None, reveal=False), None), 1)
    page = await script.open(visit, server, viewport={"width": 1280, "height": 720})
    await sees(page, "Bola was voted out.")
    script.say(1, "It was Ife", to="dead", claim={"type": "saw", "seat": IFE, "evil": True})
    all_name(script, EFE)
    await sees(page, "Efe was killed in the night.")
    await expect(turn(page)).to_have_text("Waiting for 7 players to vote")
    assert not re.search("was Ife|Ife is|according to|Guard", await screen(page))
    assert await page.locator(".villager").evaluate_all(ALL_IN_VIEW)
    await page.get_by_role("radio", name="To the dead").check()
    await expect(messages(page)).to_contain_text("It was Ife")


@pytest.mark.slow
@pytest.mark.parametrize("seats", [5, 10, 15])
async def test_every_seat_and_button_fits_a_small_phone_either_way_up(server, visit, seats):
    script = all_name(werewolf(seats=seats), None)
    page = await script.open(visit, server)
    for seat in range(1, seats):
        script.say(seat, "I'm the seer.", claim={"type": "role", "role": "seer"})
        script.say(seat, "Out with them.", claim={"type": "vote", "seat": 0})
    await expect(page.locator(".pointing")).to_have_count(seats - 1)
    for viewport in (PHONE, SIDEWAYS):
        await page.set_viewport_size(viewport)
        assert await page.locator(".villager, .werewolf-controls .button").evaluate_all(ALL_IN_VIEW)


@pytest.mark.slow
async def test_the_lobby_lists_both_sides(server, visit):
    script = werewolf()
    page = await script.open(visit, server)
    script.change_room(status="waiting")
    facts = region(page, "House rules").get_by_role("definition")
    await expect(facts).to_contain_text(["Guard, Seer, Villager × 4", "Traitor, Werewolf × 2"])


async def werewolf_move(page):
    at_night = "choose" in await your_turn(page).inner_text()
    await page.locator(".villager:not(.dead, .me)").first.click()
    if at_night:
        await press(page, re.compile("^Choose "))
    else:
        await press(page, re.compile("^Vote .* out"), "Cast my vote")


@pytest.mark.parametrize("role", ["villager", "werewolf"])
@pytest.mark.slow
async def test_an_empty_chat_says_where_whispers_are(server, visit, role):
    page = await werewolf(role).open(visit, server)
    await press(page, CHAT)
    await sees(page, "Nobody has spoken aloud yet. Any whispers are under Whisper.")


@pytest.mark.slow
async def test_a_game_is_played_to_its_end_verified_and_replayed(server, visit, guest):
    host = await guest("Bola")
    bots, rules = ["elder", "sheep"] * 3, {"roles": ["werewolf", "werewolf", "seer"]}
    code = await host.host("werewolf", 7, bots, rules=rules, clock=None, watch=True)
    page = await join(visit, link_to(server, code), "Ada")
    await host.do("start")
    await button(page, ROLE).press("Enter")
    role = await region(page, "Your role").get_by_role("heading").inner_text()
    await button(page, ROLE).press("Enter")

    assert re.search("village|wolves", await play_out(page, werewolf_move))
    await expect(seat_of(page, "Ada")).to_contain_text(role)
    await sees(page, "Fair deal verified")

    await follow(page, "Replay and analysis")
    await this_move(page).wait_for()
    werewolves = page.get_by_role("list", name="Players").get_by_text("Werewolf", exact=True)
    await expect(werewolves).to_have_count(2)
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(werewolves).to_have_count(0)
    await page.get_by_role("slider").press("End")
    await expect(region(page, "Ending")).to_contain_text("The werewolves were")
    await expect(region(page, "Suspicion").get_by_text("evil", exact=True)).to_have_count(2)


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_in_the_village(server, visit, look):
    script = all_name(all_name(werewolf(), None), IFE)
    audit = Audit(page := await script.open(visit, server, **look))
    await your_turn(page).wait_for()
    await audit("night")
    all_name(all_name(script, EFE), HAUWA)
    await sees(page, "You win with the village!")
    await audit("ending")
    assert not audit.serious
