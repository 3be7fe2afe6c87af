import pytest
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from playhall_protocol.errors import PlayhallError
from playhall_server.edge.admission import client_address, origin_allowed, trusted_proxies
from playhall_server.operations.settings import Settings, load_settings


@pytest.mark.parametrize(
    ("remote", "forwarded", "counted"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.7, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::/64"),
        ("::ffff:10.0.1.1", "2001:db8::1", "10.0.1.1"),
        ("10.0.0.1", "192.0.2.7:51234", "192.0.2.7"),
        ("10.0.0.1", "[2001:db8::7]:443", "2001:db8::/64"),
        ("10.0.0.1", "[2001:db8::7]", "2001:db8::/64"),
        ("10.0.0.1", "[]:1", "10.0.0.1"),
        ("10.0.0.1", "192.0.2.7, nonsense", "unknown"),
    ],
)
async def test_only_a_trusted_proxy_can_say_who_the_client_is(remote, forwarded, counted):
    async def app(scope, receive, send):
        return client_address(HTTPConnection(scope))

    proxied = ProxyHeadersMiddleware(app, trusted_proxies(Settings(trusted_proxy="10.0.0.0/24")))
    headers = [(b"x-forwarded-for", forwarded.encode())]
    scope = {"type": "http", "client": (remote, 1), "headers": headers}
    assert await proxied(scope, None, None) == counted


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://192.168.1.20:8765", True),
        ("https://example.org", True),
        ("https://friend.example", True),
        ("http://example.org", False),
        ("http://192.168.1.20:9000", False),
        ("null", False),
        ("http://[", False),
    ],
)
def test_which_pages_may_connect(origin, allowed):
    settings = Settings(public_url="https://example.org/games", origins="https://friend.example")
    headers = Headers({"Host": "192.168.1.20:8765", "Origin": origin})
    assert origin_allowed(headers, settings) is allowed


def test_an_origin_without_its_scheme_is_refused_and_null_is_never_admitted():
    with pytest.raises(PlayhallError, match=r"should look like https://example\.org"):
        load_settings({"origins": ["example.org"]})
    assert not origin_allowed(Headers({"Origin": "null", "Host": ""}), Settings())
