"""The browser's verdict on a deal, when the record is honest and when it is not."""

import pytest
from playwright.async_api import expect

from playhall_protocol.records import seed_from
from tests.clients.web.driver import IN_BROWSER, cards, join, link_to, region, sees

pytestmark = IN_BROWSER

OTHER = "ab" * 32


def forged(record, **changes):
    """A record whose seed still follows from its parts, as a careful cheat would make it."""
    changed = record | changes
    return changed | {"seed": seed_from(bytes.fromhex(changed["secret"]), changed["entropy"]).hex()}


@pytest.mark.slow
async def test_each_way_of_cheating_is_named(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("whot", 2, clock=None)
    await host.do("entropy", text="Bọ́lá's share")
    page = await join(visit, link_to(server, code), "Ada")
    await page.wait_for_function("() => localStorage['playhall:/:deals'].includes('accepted')")
    await host.do("start")
    await cards(page)
    await host.do("abort")
    await sees(page, "Fair deal verified")

    honest = await (await page.request.get(f"{server.url}api/games/{host.room['game_id']}")).json()
    cheats = {
        "is not the one that it committed to": forged(honest, secret=OTHER),
        "share was left out": forged(honest, entropy=honest["entropy"][:1]),
        "seed does not follow": honest | {"seed": OTHER},
        "shown does not follow from the seed": forged(honest, entropy=[*honest["entropy"], "x"]),
    }
    for complaint, record in cheats.items():
        await page.route("**/api/games/*", lambda route, _, body=record: route.fulfill(json=body))
        await page.reload()
        await expect(region(page, "Result")).to_contain_text("This deal failed its check")
        await sees(page, complaint)


@pytest.mark.slow
async def test_one_who_came_late_is_told_what_could_not_be_checked(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("whot", 2, ["random"], clock=None)
    await host.do("start")
    page = await join(visit, link_to(server, code), "Ada", how="Just watch")
    await host.do("abort")
    await page.get_by_text("Fair deal partly verified").click()
    await sees(page, "You added no random share to this deal.")
