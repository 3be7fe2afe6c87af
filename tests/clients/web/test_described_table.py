"""A table that a game describes, on a phone and on the shared screen."""

import pytest
from playwright.async_api import expect

from playhall import Card, Die, Layout, Row, SeatLayout, Token
from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.described import (
    Challenge,
    Described,
    DescribedScreen,
    Play,
    claims,
    court,
    long_hand,
    word_grid,
)
from tests.clients.web.driver import IN_BROWSER, MARKUP, PHONE, button, press, region, sees, turn
from tests.clients.web.scripted import ALL_IN_VIEW, SIDEWAYS, seat_of, sent
from tests.clients.web.shared_screen import layout_faults, now
from tests.clients.web.test_screen_layout import with_long_names

pytestmark = IN_BROWSER

TABLES = [court, word_grid, long_hand]
FITS_ACROSS = "() => document.documentElement.scrollWidth <= innerWidth"
UNCLIPPED = """all => all.length > 0 && all.every((one) => {
    const [own, box] = [one, one.closest(".scroller")].map((it) => it.getBoundingClientRect());
    return own.top >= box.top - 1 && own.bottom <= box.bottom + 1;
})"""


def question(page):
    return page.get_by_role("status", name="Question")


def picture(page, name):
    return page.get_by_role("img", name=name, exact=True)


def played(card, target=None):
    return [Play(card=card, target=target).model_dump()]


async def moves_of(script, page):
    return [Play(**move).model_dump() for move in await sent(script, page)]


async def test_a_card_with_one_move_is_played_by_a_tap(server, visit):
    script = Described(*court())
    page = await script.open(visit, server)
    await expect(question(page)).to_have_text("Whom will you strike?")
    await expect(turn(page)).to_have_text("Your turn: make your move")
    await expect(region(page, "Your move").get_by_role("button")).to_have_text(["Challenge"])
    await expect(picture(page, "Ambassador")).to_be_visible()
    await press(page, "Duke")
    assert await moves_of(script, page) == played("Duke")


@pytest.mark.parametrize("taps", [("Assassin", "Chidi"), ("Chidi", "Assassin")])
async def test_a_card_and_a_seat_are_tapped_in_either_order(server, visit, taps):
    script = Described(*court())
    page = await script.open(visit, server)
    await press(page, *taps)
    assert await moves_of(script, page) == played("Assassin", 2)


@pytest.mark.slow
async def test_a_cards_other_moves_have_buttons_and_a_change_of_mind_plays_nothing(server, visit):
    script = Described(*court())
    page = await script.open(visit, server)
    await press(page, "Assassin")
    await expect(question(page)).to_have_text("Now tap a player.")
    await press(page, "Duke")
    await expect(button(page, "Play Duke")).to_be_visible()
    await press(page, "Cancel")
    await expect(question(page)).to_have_text("Whom will you strike?")
    await press(page, "Captain", "Play Captain")
    assert await moves_of(script, page) == played("Captain")


@pytest.mark.slow
async def test_one_of_two_like_cards_offers_its_moves(server, visit):
    moves = [Play(card="Duke", target=1), Play(card="Duke", target=2)]
    script = Described(Layout(hand=[Row("", [Card("Duke", moves=moves)] * 2)]), moves)
    page = await script.open(visit, server)
    await button(page, "Duke").first.click()
    await press(page, "Play Duke on Chidi")
    assert await moves_of(script, page) == played("Duke", 2)


@pytest.mark.slow
async def test_the_keyboard_chooses_cancels_and_plays(server, visit):
    script = Described(*court())
    page = await script.open(visit, server)
    await button(page, "Captain").press("Enter")
    await expect(button(page, "Captain")).to_have_attribute("aria-pressed", "true")
    await page.keyboard.press("Escape")
    await expect(button(page, "Captain")).to_have_attribute("aria-pressed", "false")
    await page.keyboard.press("Shift+Tab")
    await page.keyboard.press("Space")
    await button(page, "Dayo").press("Enter")
    assert await moves_of(script, page) == played("Assassin", 3)


@pytest.mark.slow
async def test_a_double_tap_does_not_play_the_next_prompt(server, visit):
    script = Described(*court())
    page = await script.open(visit, server)
    await button(page, "Duke").hover()
    await page.mouse.down()
    await page.mouse.up()
    await script.asked("move")
    script.happen("{0} played Duke.", new_prompt=True)
    await expect(button(page, "Duke")).to_be_visible()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    assert await moves_of(script, page) == played("Duke")


@pytest.mark.slow
async def test_a_choice_outlasts_anothers_move_but_not_its_prompt(server, visit):
    script = Described(*court())
    page = await script.open(visit, server, paced=True)
    await press(page, "Assassin")
    script.happen("{1} let it pass.")
    script.happen("{2} let it pass.")
    await sees(page, "Chidi let it pass.")
    await expect(question(page)).to_have_text("Now tap a player.")
    script.happen("{3} challenged.", new_prompt=True)
    await expect(question(page)).to_have_text("Whom will you strike?")


async def test_a_state_whose_layout_was_dropped_is_played_in_words(server, visit):
    script = Described(*court())
    page = await script.open(visit, server)
    await expect(seat_of(page, "Bola")).to_contain_text("Coins 3")
    await expect(page.get_by_text("in words")).to_have_count(0)
    script.layout, script.moves = None, [Challenge()]
    script.happen("{1} passed.", new_prompt=True)
    await sees(page, "The table in words.")
    await expect(region(page, "Your secrets")).to_have_text("A secret in words.")
    await press(page, "Challenge")
    assert await sent(script, page) == [{"type": "challenge"}]


@pytest.mark.slow
async def test_pieces_have_names_and_a_reveal_is_shown_with_its_sentence(server, visit):
    script = Described(*long_hand())
    page = await script.open(visit, server)
    for name in ("+2, Draw two, yellow", "die showing 3, blue", "hidden die", "token 120"):
        await expect(picture(page, name)).to_be_visible()
    await expect(picture(page, "die showing 3, blue").locator("circle")).to_have_count(3)
    await expect(picture(seat_of(page, "Bola"), "hidden card ×13")).to_be_visible()
    await expect(button(page, "Q♥")).to_be_visible()
    script.happen("{1} lifted the cup.", shows=[Row("{1}", [Die(6, highlighted=True)])])
    shown = region(page, "Revealed")
    await expect(shown).to_contain_text("Bola lifted the cup.")
    await expect(picture(shown.get_by_label("Bola"), "die showing 6, highlighted")).to_be_visible()


@pytest.mark.slow
async def test_a_reveal_awaits_nobody_and_is_then_marked_as_earlier(server, visit):
    script = Described(Layout(seats=[SeatLayout(awaited=at == 1) for at in range(3)]))
    page = await script.open(visit, server, paced=True, stopped_clock=True)
    await expect(turn(page)).to_have_text("Waiting for Bola")
    script.happen("{1} showed a six.", "A new round begins.", shows=[Row("", [Die(6)])])
    await expect(region(page, "Revealed")).to_have_text("Bola showed a six.")
    await expect(turn(page)).to_have_text("Showing what happened")
    await page.clock.run_for(1100)
    await expect(region(page, "Revealed")).to_have_text("Earlier: Bola showed a six.")


@pytest.mark.slow
@pytest.mark.parametrize("layout", [None, Layout(), Layout(secrets=["A secret in words."])])
async def test_a_role_shows_only_while_held_and_that_answers_the_ready_check(server, visit, layout):
    script = Described(layout)
    script.words, script.room = {"secret_roles": True}, {"unready": [0]}
    page = await script.open(visit, server)
    await button(page, "Hold to see your role").hover()
    await expect(page.get_by_text("A secret in words.")).to_have_count(0)
    await page.mouse.down()
    await expect(region(page, "Your role")).to_contain_text("A secret in words.")
    await page.mouse.up()
    await expect(page.get_by_text("A secret in words.")).to_have_count(0)
    assert await script.asked("ready") == {}


async def test_a_game_without_roles_calls_its_secrets_a_secret(server, visit):
    page = await Described(Layout(secrets=["It is a rat."])).open(visit, server)
    await button(page, "Hold to see your secret").press("Enter")
    await expect(region(page, "Your secret")).to_contain_text("It is a rat.")


async def test_the_hand_shrinks_so_that_a_busy_table_is_all_in_view(server, visit):
    page = await Described(*claims()).open(visit, server)
    await button(page, "toad").wait_for()
    await expect(page.locator(".more-arrow")).to_have_count(0)
    assert await page.locator(".plate, .piece").evaluate_all(UNCLIPPED)


@pytest.mark.slow
async def test_what_is_tapped_next_is_scrolled_to_and_arrows_show_the_rest(server, visit):
    script = Described(*claims(rows_above=11))
    script.happen("{1} dealt.")
    page = await script.open(visit, server)
    said = region(page, "Table").get_by_role("group", name="Say it is a").get_by_role("button")
    up, down = page.get_by_title("Scroll up"), page.get_by_title("Scroll down")

    async def scroll_away():
        await expect(up).to_be_visible()
        assert await said.evaluate_all(UNCLIPPED)
        await up.click()
        await expect(down).to_be_visible()
        assert not await said.evaluate_all(UNCLIPPED)

    await scroll_away()
    script.happen("{1} waited.")
    await sees(page, "Bola waited.")
    assert not await said.evaluate_all(UNCLIPPED)
    script.happen("{1} passed.", new_prompt=True)
    await sees(page, "Bola passed.")
    await scroll_away()
    await press(page, "Chidi")
    await scroll_away()


@pytest.mark.slow
async def test_the_shared_screen_is_headed_by_the_phase(server, visit):
    script = DescribedScreen(Layout(seats=[SeatLayout(awaited=at == 1) for at in range(3)]))
    script.words = {"phase_call": "{1} has one guess."}
    page = await script.open(visit, server)
    await expect(now(page).locator("h1, p")).to_have_text(["Bola has one guess", "Bola to move"])


async def test_markup_in_a_layout_stays_text(server, visit):
    pieces = [Card(MARKUP, caption=MARKUP), Token(MARKUP)]
    seat = SeatLayout(counters={MARKUP: MARKUP}, badges=[MARKUP], pieces=pieces)
    rows = [Row(MARKUP, pieces)]
    layout = Layout(question=MARKUP, seats=[seat] * 3, notes=[MARKUP], rows=rows, hand=rows)
    page = await Described(layout, [Challenge()]).open(visit, server)
    await expect(question(page)).to_have_text(MARKUP)
    await expect(page.locator("#app img")).to_have_count(0)
    assert await page.evaluate(FITS_ACROSS)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seats", [2, 20])
async def test_the_hand_and_the_moves_are_in_view_at_any_table(server, visit, table, seats):
    script = Described(*table(seats))
    script.names = [f"{seat:02} {'Wm' * 18}W" for seat in range(seats)]
    page = await script.open(visit, server)
    await region(page, "Table").wait_for()
    own = region(page, "Your hand").or_(region(page, "Your move")).locator("button, input")
    assert await own.evaluate_all(ALL_IN_VIEW)
    for viewport in (PHONE, SIDEWAYS):
        await page.set_viewport_size(viewport)
        last_seat = page.get_by_role("list", name="Players").get_by_role("listitem").last
        await last_seat.scroll_into_view_if_needed()
        assert await last_seat.evaluate_all(ALL_IN_VIEW)
        assert await page.evaluate(FITS_ACROSS)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seats", [4, 20])
async def test_the_shared_screen_fits_any_table(server, visit, table, seats):
    layout, *_ = table(seats)
    layout.hand = []
    for seat in layout.seats:
        seat.moves = []
    page = await with_long_names(DescribedScreen(layout, seats)).open(visit, server)
    await expect(page.get_by_role("list", name="Players").locator("li")).to_have_count(seats)
    faults = [fault for found in (await layout_faults(page)).values() for fault in found]
    # Twenty seats and a full table fit only with smaller text.
    assert not [fault for fault in faults if seats == 4 or not fault.endswith(" px")]


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_on_a_described_table(server, visit, look):
    for table in (court(20), word_grid(), long_hand()):
        audit = Audit(await Described(*table).open(visit, server, **look))
        await region(audit.page, "Your move").wait_for(state="attached")
        await audit("described")
        assert not audit.serious
