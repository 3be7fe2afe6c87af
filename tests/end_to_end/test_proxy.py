"""The nginx recipe, run for real: TLS, a sub-path, and limits by the client's own address."""

import ssl

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.certificates import make_certificate
from tests.support.command import PLAYHALL
from tests.support.paths import ROOT
from tests.support.programs import require
from tests.support.server import environment, fetch, free_port
from tests.support.wire import Wire

RECIPE = (ROOT / "deploy" / "nginx.conf").read_text()


def nginx_command(folder, port, upstream):
    make_certificate(folder)
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {folder}/{name};" for name in scratch)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate {folder}/cert.pem;
                ssl_certificate_key {folder}/key.pem;
                {RECIPE.replace("8765", str(upstream))}
            }}
        }}"""
    )
    return [require("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


async def test_a_game_is_played_over_tls_under_a_sub_path(start_server, start_program, tmp_path):
    port = free_port()
    page, socket = f"https://127.0.0.1:{port}/games/", f"wss://127.0.0.1:{port}/games/ws"
    flags = ["--no-bots", "--public-url", page, "--trusted-proxy", "127.0.0.1"]
    server = start_server(*flags, env={"PLAYHALL_LIMITS__CONNECTIONS_PER_ADDRESS": "1"})
    start_program(nginx_command(tmp_path, port, server.port), port=port)
    trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    assert fetch(page, trust=trust)[2] == server.get("")[2]
    for spelling in ("metrics", "games/metrics", "/metrics", "%6detrics", "x/../metrics?a"):
        assert fetch(page + spelling, trust=trust)[0] == 404

    browser = {"ssl": trust, "origin": f"https://127.0.0.1:{port}", "local_addr": ("127.0.0.2", 0)}
    person = await Wire.greeted(socket, options=browser)
    assert person.last("welcome")["url"] == page
    with pytest.raises(InvalidStatus, match="429"):
        await Wire.open(socket, **browser, additional_headers={"X-Forwarded-For": "192.0.2.1"})

    code = await person.host("whot", 2)
    env = environment(tmp_path, SSL_CERT_FILE=str(tmp_path / "cert.pem"))
    start_program([*PLAYHALL, "bot", "streak", "--url", page, "--room", code], env=env)
    await person.until(lambda: person.room["seats"][1])
    await person.do("start")
    assert await person.play_out()
    assert fetch(f"{page}api/games/{person.room['game_id']}", trust=trust)[0] == 200
