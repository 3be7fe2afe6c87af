"""The cookie gives the token back to this server's own page, and does nothing else."""

import json

import pytest

from tests.support.wire import Wire

ROUTE = "browser/player"


def set_cookie(server, token="secret", **headers):
    return server.get(ROUTE, "PUT", Playhall_Token=token, **headers)[1]["Set-Cookie"]


def kept(server, cookie, **headers):
    body = server.get(ROUTE, Playhall_Token="none", Cookie=cookie.partition(";")[0], **headers)[2]
    return json.loads(body)["token"]


@pytest.mark.parametrize("token", ["a-Z_9", 'a";Domain=x,\\'])
def test_a_token_comes_back_as_it_was_given(server, token):
    cookie = set_cookie(server, token)
    assert set(cookie.split("; ")[1:]) == {"HttpOnly", "Max-Age=34560000", "SameSite=strict"}
    assert kept(server, cookie) == token
    assert "Max-Age=0" in server.get(ROUTE, "DELETE", Playhall_Token="none")[1]["Set-Cookie"]


def test_each_port_of_a_host_has_its_own(server):
    assert kept(server, set_cookie(server, Host="here:1"), Host="here:2") is None


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE", "OPTIONS"])
@pytest.mark.parametrize("headers", [{}, {"Playhall_Token": "x", "Sec_Fetch_Site": "same-site"}])
def test_no_other_page_can_read_or_change_it(server, method, headers):
    status, answer, body = server.get(ROUTE, method, Cookie=set_cookie(server), **headers)
    assert status == (405 if method == "OPTIONS" else 403)
    assert b"secret" not in body
    assert answer["Set-Cookie"] is answer["Access-Control-Allow-Origin"] is None


async def test_it_opens_no_private_route_and_is_secure_behind_https(start_server):
    flags = ["--no-bots", "--public-url", "https://example.org/games/"]
    server = start_server(*flags, env={"PLAYHALL_PASSWORD": "sesame"})
    token = (await Wire.greeted(server.ws, password="sesame")).token
    assert server.get("api/queues", Cookie=set_cookie(server, token))[0] == 401
    assert set_cookie(server, Host="example.org").endswith("; Secure")
