import pytest

from tests.clients.web.driver import IN_BROWSER, play_out, press, whot_move
from tests.support.tls_server import TlsServer


@IN_BROWSER
@pytest.mark.slow
async def test_a_game_is_played_over_tls(visit, tmp_path):
    with TlsServer(tmp_path) as server:
        page = await visit(server.url, ignore_https_errors=True)
        await page.get_by_label("Your name").fill("Ada")
        await press(page, "Play now: Whot!")
        assert await play_out(page, whot_move)
        assert [cookie["secure"] for cookie in await page.context.cookies()] == [True]
