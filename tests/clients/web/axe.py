"""Auditing screens for accessibility."""

import pytest

from tests.clients.web.driver import DESKTOP, PHONE
from tests.support.paths import ROOT

AXE = ROOT / "clients/web/node_modules/axe-core/axe.min.js"

NEEDS_AXE = pytest.mark.skipif(
    not AXE.exists(), reason="axe-core is absent; run `npm ci` in clients/web"
)
IN_BOTH_LOOKS = pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light", "viewport": PHONE}, {"color_scheme": "dark", "viewport": DESKTOP}],
    ids=["light-phone", "dark-desktop"],
)


class Audit:
    """`await audit("home")` adds what is seriously wrong with the present screen to `serious`."""

    def __init__(self, page):
        self.page = page
        self.serious = {}

    async def __call__(self, screen):
        if not await self.page.evaluate("() => 'axe' in window"):
            await self.page.evaluate(AXE.read_text())
        report = await self.page.evaluate("() => axe.run({ resultTypes: ['violations'] })")
        for fault in report["violations"]:
            if fault["impact"] in ("serious", "critical"):
                self.serious[screen, fault["id"]] = [node["html"] for node in fault["nodes"]]
