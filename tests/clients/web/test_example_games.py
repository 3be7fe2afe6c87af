"""The example plug-ins, played to the end on a phone with a shared screen beside it."""

import re
from unittest.mock import patch

import pytest
from playwright.async_api import expect

from playhall_engine.installed import installed
from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    choose,
    create,
    follow,
    get_ready,
    play_out,
    press,
    region,
    seated,
    this_move,
    your_turn,
)
from tests.clients.web.shared_screen import ScreenScript, layout_faults, now
from tests.clients.web.test_screen import open_screen
from tests.support.plugins import EXAMPLES, example, plugin_env

pytestmark = [IN_BROWSER, pytest.mark.slow]


@pytest.fixture
def hall(start_server, tmp_path):
    return start_server("--no-limits", env=plugin_env(tmp_path, examples=EXAMPLES))


async def play_now(visit, hall, title):
    """Return a phone that plays bots, and a shared screen on its room."""
    page = await visit(hall.url)
    await page.get_by_label("Your name").fill("Ada")
    await press(page, f"Play now: {title}")
    await get_ready(page)
    screen = await open_screen(visit, hall, page.url.rpartition("/")[2])
    await screen.get_by_role("list", name="Players").wait_for()
    return page, screen


async def finish(page, screen, move):
    async def on_my_turn(page):
        await your_turn(page).wait_for()
        await region(page, "Your move").wait_for()
        await move(page)

    await play_out(page, on_my_turn)
    await expect(now(screen)).to_contain_text("Play again")
    assert not await layout_faults(screen)


async def test_poker_ends_with_scores_on_the_phone_the_screen_and_the_replay(hall, visit):
    page, screen = await play_now(visit, hall, "Poker")
    cards = re.compile("[♠♥♦♣]")
    await expect(region(page, "Your hand").get_by_role("img", name=cards)).to_have_count(2)
    await expect(screen.get_by_role("img", name=cards)).to_have_count(0)
    await finish(page, screen, lambda page: press(page, re.compile("^(Call|Check)")))

    def scores(page):
        return page.get_by_role("list", name="Scores").locator("b")

    shown = await scores(page).all_inner_texts()
    chips = [int(score.replace("\N{MINUS SIGN}", "-")) for score in shown]
    assert (len(chips), sum(chips)) == (3, 0)
    assert chips == sorted(chips, reverse=True)
    await expect(scores(screen)).to_have_text(shown)

    await page.get_by_role("link", name="Replay", exact=True).click()
    await expect(this_move(page)).to_contain_text("Round 1 of")
    await expect(region(page, "Hands").get_by_role("img", name=cards)).to_have_count(6)
    await page.get_by_label("Show").select_option("Seat 1: Ada")
    await expect(region(page, "Your hand").get_by_role("img", name=cards)).to_have_count(2)
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(page.get_by_role("img", name=cards)).to_have_count(0)
    await page.get_by_role("slider").press("End")
    await expect(scores(page)).to_have_text(shown)


async def test_liars_dice_shows_the_cups_and_its_replay_offers_no_analysis(hall, visit):
    async def challenge_or_bid(page):
        if await button(page, "Challenge").count():
            return await press(page, "Challenge")
        await press(page, "die showing 2")
        return await button(page, re.compile("^Bid ")).first.click()

    page, screen = await play_now(visit, hall, "Liar's Dice")
    await finish(page, screen, challenge_or_bid)
    for shown in (region(page, "Revealed"), region(screen, "Revealed")):
        await expect(shown).to_contain_text(re.compile("challenged .* is out"))
        await expect(shown.get_by_role("img", name="die showing").first).to_be_visible()
    async with page.expect_response("**/analysis"):
        await follow(page, "Replay")
    await expect(region(page, "Analysis")).to_have_count(0)
    await expect(button(page, "Try again")).to_have_count(0)


async def test_impostor_is_played_by_typing_and_tapping(hall, visit):
    async def say_or_tap(page):
        box = region(page, "Your move").get_by_role("textbox")
        if await box.count():
            await box.fill("zebra")
            await box.press("Enter")
            await expect(region(page, "Your hand")).to_contain_text("zebra")
        else:
            await region(page, "Table").get_by_role("button").first.click()

    page, screen = await play_now(visit, hall, "Impostor")
    await expect(region(screen, "Table")).not_to_contain_text(re.compile("secret word is|You are"))
    await finish(page, screen, say_or_tap)
    await expect(screen.get_by_role("list", name="Players")).to_contain_text("zebra")
    final = await page.get_by_role("log", name="Latest events").locator("p").last.text_content()
    await expect(screen.get_by_role("status", name="Last event")).to_contain_text(final)


@pytest.mark.parametrize("ending", ["escaped", "guessed", "caught"])
async def test_the_fullest_end_of_impostor_fits_the_shared_screen(server, visit, ending):
    impostor = example("impostor")
    with patch.dict(installed().games, impostor=impostor.IMPOSTOR):
        script = ScreenScript("impostor", 4)
    # Each vote, and each clue with its seat's verdict, then takes two lines.
    script.names = ["Adaeze", "Babajide", "Chiamaka", "Damilola"]
    clues = ["restaurant", "appointment", "microphone", "countryside"]
    engine = script.engine
    engine.topic, engine.secret, engine.impostor = "Food", "chocolate", 1
    accused = 0 if ending == "escaped" else 1
    while not engine.result:
        seat = engine.to_move()[0]
        moves = {
            "clues": impostor.models.Clue(word=clues[seat]),
            "vote": impostor.models.Vote(suspect=2 if seat == accused else accused),
            "guess": impostor.models.Guess(word="chocolate" if ending == "guessed" else "banana"),
        }
        script.play(seat, moves[engine.phase()])
    assert engine.result.reason == ending
    script.room = {"status": "finished", "host": "Adaeze"}
    screen = await script.open(visit, server)
    await expect(now(screen)).to_contain_text("Play again")
    await expect(screen.get_by_role("list", name="Players")).to_contain_text("winner")
    assert not await layout_faults(screen)


async def test_a_plug_in_has_a_bot_at_each_level(hall, visit):
    page = await visit(hall.url)
    tile = page.get_by_role("listitem").filter(has=button(page, "Play now: Liar's Dice"))
    for level in ("Easy", "Medium", "Hard"):
        await choose(page, level)
        await expect(tile).to_contain_text(f"Against 2 {level.lower()} bots")
    await create(page, "Ada", "Liar's Dice")
    await button(page, re.compile("^Add a bot")).first.click()
    levels = region(page, "By level").get_by_role("listitem")
    await expect(levels).to_contain_text(["easy", "medium", "search hard"])
    await press(page, "Add search")
    await expect(seated(page).nth(1)).to_contain_text("search, hard bot")


async def test_another_game_keeps_the_seats_that_are_taken(hall, visit):
    page = await visit(hall.url)
    await create(page, "Ada", "Poker", 5)
    await button(page, re.compile("^Add a bot")).first.click()
    await press(page, "Fill the table with random")
    await expect(seated(page).filter(has_text="random")).to_have_count(4)
    await press(page, "Change game or rules")
    await choose(page, "Impostor")
    await expect(page.get_by_role("radio", name="5", exact=True)).to_be_checked()


async def test_the_shared_screen_offers_all_eight_games_at_once(hall, visit):
    page = await visit(f"{hall.url}#/screen")
    await expect(button(page, re.compile("players$"))).to_have_count(8)
    assert not await layout_faults(page)
