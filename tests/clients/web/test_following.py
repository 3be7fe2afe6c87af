"""Following a game: one event at a time, the log, who is awaited, and the ending."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, button, press, region, sees, turn, was_told
from tests.clients.web.scripted import Script, agree_until, avalon, seat_of, whot

pytestmark = IN_BROWSER

STEPPED = {"paced": True, "stopped_clock": True}
DRAW = {"type": "draw"}


def play(card):
    return {"type": "play", "card": card}


def newest(page):
    return page.locator(".recent p").last


def general_market(**options):
    others = ["circle-14", "cross-3", "cross-7"], ["square-3"]
    return whot(["circle-3"], *others, turn=1, market_continues=False, **options)


async def test_a_general_market_is_shown_seat_by_seat_and_logged(server, visit):
    script = general_market()
    page = await script.open(visit, server, **STEPPED)
    script.play(1, play("circle-14"))
    script.play(2, DRAW, assist="Time ran out for {2}.")
    await expect(seat_of(page, "Bola")).to_contain_text("General market!")
    await expect(seat_of(page, "Chidi")).to_contain_text("Last card!")
    await expect(turn(page)).to_have_text("You are next")

    await page.clock.run_for(1000)
    await expect(seat_of(page, "Chidi")).to_contain_text(re.compile(r"2 cards\s*\+1"))
    await expect(page.locator(".hand .card")).to_have_count(1)
    await page.locator(".pile").click()  # which skips to the next
    await expect(newest(page)).to_have_text("Ada draws one for general market.")
    await expect(page.locator(".hand .card")).to_have_count(2)
    await page.clock.run_for(1000)
    await expect(turn(page)).to_contain_text("Your turn")

    await press(page, "Log")
    await expect(page.get_by_role("log", name="Moves so far").locator("p")).to_have_text(
        [
            "A new deal. The call card is circle 7.",
            "Bola plays circle 14: general market!",
            "Chidi draws one for general market.",
            "Ada draws one for general market.",
            "Time ran out for Chidi.",
            "Chidi goes to market.",
        ]
    )


@pytest.mark.slow
async def test_the_plain_board_catches_up_at_once_when_a_clock_does_not_wait(server, visit):
    script = general_market(name="unheard_of")
    script.room["paced"] = False
    page = await script.open(visit, server, **STEPPED)
    script.play(1, play("circle-14"))
    script.play(2, DRAW)
    await expect(turn(page)).to_have_text("You are next")
    await expect(page.get_by_role("log").locator("p").last).to_contain_text("general market!")
    await page.clock.run_for(1010)  # for three seconds' events
    await expect(region(page, "Your move")).to_be_visible()


@pytest.mark.slow
async def test_a_cancelled_pick_is_not_announced(server, visit):
    script = whot(["circle-2", "circle-3"], ["star-2", "star-5"], defence="cancel")
    page = await script.open(visit, server)
    script.play(0, play("circle-2"))
    await expect(seat_of(page, "Bola")).to_contain_text("Owes 2")
    script.play(1, play("star-2"))
    await expect(seat_of(page, "Bola")).to_contain_text("Cancelled!")
    await expect(page.get_by_text(re.compile("^Pick|Pick two|Owes"))).to_have_count(0)


@pytest.mark.slow
async def test_a_count_explains_itself_and_the_wins_are_tallied(server, visit):
    script = whot(["square-3"], ["star-5", "cross-10"], market=["star-4"], reshuffles=0)
    script.room = {"wins": {"Ada": 2, "Bola": 1}, "played": 3}
    page = await script.open(visit, server, **STEPPED)
    script.play(0, DRAW)
    await expect(newest(page)).to_have_text("Ada goes to market.")
    await expect(region(page, "Result")).to_have_count(0)
    await press(page, "Skip")
    result = region(page, "Result")
    await expect(result).to_contain_text("The market ran out")
    hands = result.get_by_role("list", name="Hands and totals").get_by_role("listitem")
    await expect(hands).to_contain_text(["3 + 8 =Total 11", "10 + 10 =Total 20"])
    wins = result.get_by_role("list", name="Wins").get_by_role("listitem")
    await expect(wins).to_have_text(["Ada 2", "Bola 1"])


@pytest.mark.slow
async def test_a_knockouts_count_is_read_before_the_next_deal(server, visit):
    script = whot(["circle-3"], ["star-8"], ["cross-3"], knockout=True)
    page = await script.open(visit, server, **STEPPED)
    script.play(0, play("circle-3"))
    await expect(newest(page)).to_contain_text("Ada plays circle 3")
    await page.clock.run_for(1000)
    await expect(region(page, "The count of deal 1")).to_contain_text("Bola is out.")
    await expect(page.get_by_role("timer")).to_have_count(0)
    await page.clock.run_for(1000)
    await expect(newest(page)).to_contain_text("A new deal")
    await press(page, "Last count")
    await expect(page.get_by_role("dialog")).to_contain_text("out in deal 1")


@pytest.mark.slow
async def test_a_quest_stays_until_the_next_team_and_the_table_says_whom_it_awaits(server, visit):
    script = agree_until(avalon(), "quest", 0)
    page = await script.open(visit, server)
    await sees(page, "Approved, 5 to 0")
    agree_until(script, "propose", 1)
    reveal = button(page, re.compile("^Quest 1 succeeds"))
    await expect(reveal).to_be_visible()
    agree_until(script, "vote", 1)
    await sees(page, "Send Ada, Bola and Chidi?")
    await expect(reveal).to_have_count(0)
    for voter in (0, 1, 2):
        script.play(voter, {"type": "vote", "approve": True})
    await expect(turn(page)).to_have_text("Waiting for Dayo and Efe to vote")
    await expect(page.get_by_role("timer")).to_be_visible()  # though it is not ours
    agree_until(script, "quest", 1)
    reveal = button(page, re.compile("^Approved"))
    await reveal.click()
    await expect(reveal).to_have_count(0)


@pytest.mark.slow
async def test_a_player_takes_their_seat_back_from_a_stand_in(server, visit):
    script = whot(["circle-3"])
    script.occupants[0] = {"stand_in": True}
    page = await script.open(visit, server)
    await expect(turn(page)).to_have_text("A bot stands in for you")
    await press(page, "I'm back")
    assert await script.asked("join") == {"room": "ABCDE"}


@pytest.mark.slow
async def test_every_quick_tap_counts_and_one_too_many_does_nothing(server, visit):
    script = Script("rps", 2, {"rounds": 12})
    script.occupants[1] = {"bot": True}
    page = await script.open(visit, server, stopped_clock=True)
    taps = ["Rock", "Paper", "Scissors"] * 4
    await press(page, *taps)  # all before the first is answered
    await sees(page, "11 more on the way")
    await button(page, "Rock").click(force=True)
    await was_told(page, "You have chosen for every round.")
    for tap in taps:
        move = (await script.asked("move"))["move"]
        assert move["choice"] == tap.lower()
        script.play(1, move)
        script.play(0, move)

    replay = page.get_by_role("link", name="Replay and analysis")
    await replay.click(force=True)
    assert page.url.endswith("#/room/ABCDE")
    await page.clock.resume()
    await replay.click()
    await expect(page).to_have_url(re.compile("#/game/"))
