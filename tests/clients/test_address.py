import pytest

from playhall_clients.address import socket_url
from playhall_protocol.errors import PlayhallError


@pytest.mark.parametrize(
    ("typed", "socket"),
    [
        ("http://localhost:8765", "ws://localhost:8765/ws"),
        ("https://example.org/games/#ABCDE", "wss://example.org/games/ws"),
        ("wss://example.org/games/ws", "wss://example.org/games/ws"),
        (" 192.168.1.20 ", "ws://192.168.1.20:8765/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
    ],
)
def test_any_address_that_a_user_has_leads_to_the_socket(typed, socket):
    assert socket_url(typed) == socket


@pytest.mark.parametrize("typed", ["", "ftp://example.org", "http://host:port", "http://["])
def test_nonsense_is_named(typed):
    with pytest.raises(PlayhallError, match="not a server's address"):
        socket_url(typed)
