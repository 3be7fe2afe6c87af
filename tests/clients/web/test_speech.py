"""A player's page that reads the game aloud."""

import pytest

from tests.clients.web.driver import IN_BROWSER, button, press, sees
from tests.clients.web.fake_speech import LOCAL, REMOTE, fake_speech, hears, spoken
from tests.clients.web.scripted import all_name, werewolf, whot

pytestmark = [IN_BROWSER, pytest.mark.slow]
SWITCH = "Read the game aloud"


async def reload(page, script):
    await page.add_init_script(script)
    await page.reload()
    await press(page, "Room menu")


async def listen(script, visit, server, **fake):
    page = await script.open(visit, server)
    await reload(page, fake_speech(**fake))
    async with page.expect_response("**/speech-*.js"):
        await page.get_by_label(SWITCH).check()
    await page.wait_for_function("() => speechSynthesis.onvoiceschanged")
    await page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
    )
    return page


async def test_werewolf_is_told_from_dawn_to_the_end_in_local_voices(server, visit):
    script = werewolf("seer", seats=5, reveal=True, first_kill=True)
    page = await listen(script, visit, server)
    all_name(script, 1)
    await hears(page, "Talk it over")
    all_name(script, 4)
    await hears(page, "the village wins")
    assert await spoken(page) == [
        "Day 1 dawns. Bola was killed in the night.",
        "Bola was a villager. Talk it over, and then vote.",
        "Efe is voted out.",
        "You win with the village! The last werewolf is dead, so the village wins. "
        "The werewolf was Efe.",
    ]
    assert await page.evaluate("() => [...new Set(spoken.map(({ voice }) => voice))]") == ["Ann"]


async def test_only_bots_public_lines_are_said_each_in_its_own_voice(server, visit):
    script = werewolf("werewolf")
    script.occupants = {seat: {"bot": True} for seat in (1, 2, 8)}
    page = await listen(script, visit, server)
    script.say(8, "Let us eat Bola.", to="wolves")
    script.say(3, "I am a person.")
    manners = []
    for seat, text in [(1, "One."), (2, "Two."), (8, "<b>Three"), (1, "Four.")]:
        script.say(seat, text)
        line = await hears(page, text[-4:])
        manners.append((line["voice"], line["pitch"], line["rate"]))
    assert await spoken(page) == ["One.", "Two.", " b Three", "Four."]
    assert manners[0] == manners[3]
    assert len(set(manners)) == 3


async def test_a_reload_repeats_nothing_and_a_stuck_voice_holds_nothing_up(server, visit):
    script = whot(["circle-2", "circle-3", "star-5"], ["cross-2", "cross-3"], ["star-2"])
    page = await listen(script, visit, server, ends=False)
    script.play(0, {"type": "play", "card": "circle-2"})
    await hears(page, "Pick two, Bola!")
    await page.reload()
    await press(page, "Room menu")
    await page.wait_for_function("() => speechSynthesis.onvoiceschanged")
    await page.keyboard.press("Escape")
    await button(page, "Room menu").wait_for()
    script.play(1, {"type": "play", "card": "cross-2"})
    await hears(page, "last card")
    assert await spoken(page) == ["Pick two, Chidi! That makes 4.", "Bola: last card!"]


async def test_without_a_local_voice_it_says_so_and_speaks_once_one_loads(server, visit):
    script = whot(["circle-1", "circle-3", "circle-4", "star-5"], name="plug-in")
    page = await listen(script, visit, server, voices=REMOTE)
    await sees(page, "no voice of its own")
    await page.evaluate("loadVoices", LOCAL)
    script.play(0, {"type": "play", "card": "circle-3"})
    assert (await hears(page, "Ada plays circle 3."))["voice"] == "Ann"


async def test_night_does_not_fall_until_everybody_is_ready(server, visit):
    script = werewolf("werewolf")
    page = await listen(script, visit, server)
    script.change_room(unready=[1])
    script.tell(script._state())
    await hears(page, "look at your role")
    script.change_room(unready=[])
    script.tell(script._state())
    await hears(page, "Night 1")
    assert await spoken(page) == [
        "Everyone, look at your role.",
        "Night 1 falls. Everyone, choose someone in secret.",
    ]
