"""Opening the shared screen on a scripted game, and measuring its layout."""

import json

from tests.clients.web.fake_speech import fake_speech
from tests.clients.web.scripted import Script

# Each size, with the least height of text at it.
SIZES = {(1280, 640): 24, (1280, 720): 24, (1920, 1080): 36}
LAPTOP = {"width": 1280, "height": 720}

# Every piece of text is measured where it is drawn, less what an ellipsis or a clamp cuts off.
FAULTS = """(least) => {
    const faults = [], drawn = [];
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("scrolls");
    const ancestors = (one) => (one ? [one, ...ancestors(one.parentElement)] : []);
    const sticksOut = (a, b) =>
        Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
    const cut = (a, b) => ({
        left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
        top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
    });
    const thicker = (box, px) => box.right - box.left > px && box.bottom - box.top > px;
    function place(what, element, box) {
        for (const outer of ancestors(element)) {
            const style = getComputedStyle(outer), edges = outer.getBoundingClientRect();
            if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") {
                box = cut(box, edges);
                if (!thicker(box, 1)) return;
            } else if (outer.matches(".tv, aside, header, footer") || style.overflow !== "visible")
                if (sticksOut(box, edges)) faults.push(`${what} leaves ${outer.className}`);
        }
        for (const other of drawn.filter((one) => one.element !== element))
            if (thicker(cut(box, other.box), 2)) faults.push(`${what} overlaps ${other.what}`);
        drawn.push({ what, element, box });
    }
    const PICTURES = `.avatar, .qr, .market, .pile, .shown-hand .card,
        .card-face, .die-face, .chips-stack`;
    for (const one of document.querySelectorAll(PICTURES))
        if (one.checkVisibility())
            place(one.getAttribute("class"), one, one.getBoundingClientRect());
    const walker = document.createTreeWalker(document.querySelector(".tv"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode, element = text.parentElement;
        if (!text.data.trim() || element.closest(`svg, .sr-only, ${PICTURES}`)) continue;
        const range = document.createRange();
        range.selectNode(text);
        const what = text.data.slice(0, 20), size = parseFloat(getComputedStyle(element).fontSize);
        for (const box of range.getClientRects()) {
            if (size < least - 0.01) faults.push(`${what} is ${size} px`);
            place(what, element, box);
        }
    }
    return [...new Set(faults)];
}"""
TWO_FRAMES = "() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


def now(page):
    return page.get_by_role("status", name="Now")


async def with_speech(page):
    await page.add_init_script(fake_speech())


async def layout_faults(page):
    """What scrolls, overlaps, is cut off or is too small, at each size."""
    faults = {}
    for (width, height), least in SIZES.items():
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(TWO_FRAMES)
        if found := await page.evaluate(FAULTS, least):
            faults[width, height] = found
    return faults


class ScreenScript(Script):
    """A scripted game, as a shared screen gets it."""

    def __init__(self, game, seats, rules=None, deal=None, name=None):
        super().__init__(game, seats, rules, deal, None, name)

    async def open(self, visit, server, **options):
        async def intercept(page):
            await with_speech(page)
            await page.route_web_socket("**/ws", self._serve)

        page = await visit(f"{server.url}#/screen/ABCDE", intercept, viewport=LAPTOP, **options)
        await now(page).wait_for()
        return page

    def _serve(self, socket):
        self.socket = socket

        def answer(frame):
            request = json.loads(frame)
            if request["type"] == "show":
                showing = {"type": "showing", "key": "k", "url": "http://192.168.1.20:8765/"}
                self.tell(self._welcome() | showing, self._room())
                if self._room()["status"] != "waiting":
                    self.tell(self._state())
            self.tell({"type": "ok", "id": request["id"]})

        socket.on_message(answer)
