"""A hidden tab that shows its turn, and the page on a phone's home screen."""

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, LAN_HOST, press, sees
from tests.clients.web.scripted import whot

pytestmark = [IN_BROWSER, pytest.mark.slow]
SWITCH = "Notify me of my turn"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# A browser with no desktop can show none, so they are kept in a list.
FAKE_NOTIFICATIONS = """() => {
    window.notices = new Set();
    window.asked = 0;
    Notification.requestPermission = async () => (asked++, window.answer ?? "granted");
    Object.assign(ServiceWorkerRegistration.prototype, {
        async showNotification(title, { body }) {
            const notice = { text: `${title}: ${body}`, close: () => notices.delete(notice) };
            if (this.active) notices.add(notice);
        },
        getNotifications: async () => [...notices],
    });
}"""


async def at_the_menu(script, visit, server):
    page = await script.open(visit, server)
    await page.evaluate(FAKE_NOTIFICATIONS)
    await press(page, "Room menu")
    return page


async def test_a_hidden_tab_notifies_of_its_turn_until_it_is_looked_at(server, visit):
    script = whot(["circle-3", "star-5"], turn=1)
    page = await at_the_menu(script, visit, server)
    assert await page.evaluate("asked") == 0
    await page.get_by_label(SWITCH).check()
    await page.evaluate(HIDE, True)
    script.play(1, {"type": "draw"})
    await expect(page).to_have_title("● Your turn · Whot!")
    await page.wait_for_function("() => notices.size")
    assert await page.evaluate("() => [...notices].map(n => n.text)") == ["Your turn: Whot!"]
    await page.evaluate(HIDE, False)
    await page.wait_for_function("() => !notices.size")


async def test_a_refusal_leaves_the_switch_off_and_says_why(server, visit):
    page = await at_the_menu(whot(["circle-3", "star-5"]), visit, server)
    await page.evaluate("window.answer = 'denied'")
    await page.get_by_label(SWITCH).click()
    await sees(page, "settings block them")
    await expect(page.get_by_label(SWITCH)).not_to_be_checked()


async def test_a_plain_http_page_says_why_it_cannot_notify(server, visit):
    page = await whot(["circle-3", "star-5"]).open(visit, server)
    await page.goto(server.url.replace("127.0.0.1", LAN_HOST))
    await press(page, "Room menu")
    await page.get_by_label(SWITCH).click()
    await sees(page, "needs an https:// address")
    await expect(page.get_by_label(SWITCH)).not_to_be_checked()


async def test_the_page_has_a_manifest_and_icons_at_relative_addresses(server, visit):
    page = await visit(server.url)
    devtools = await page.context.new_cdp_session(page)
    assert not (await devtools.send("Page.getAppManifest"))["errors"]
    response = await page.request.get(f"{server.url}manifest.webmanifest")
    assert response.headers["content-type"] == "application/manifest+json"
    manifest = await response.json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    apple = await page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for icon in [apple, *(icon["src"] for icon in manifest["icons"])]:
        assert not icon.startswith("/")
        assert (await page.request.get(server.url + icon)).headers["content-type"] == "image/png"
