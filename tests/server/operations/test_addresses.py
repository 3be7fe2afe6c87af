"""The addresses of databases, files and this machine, as hosts really give them."""

import socket
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import quote

import psutil
import pytest

from playhall.commands import serve_banner
from playhall_protocol.errors import PlayhallError
from playhall_server.cluster.bus import check_reachable
from playhall_server.operations.settings import load_settings
from playhall_server.operations.urls import without_password
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.sqlite import read_only_uri
from tests.support.server import free_port

PASSWORDS = ["sec/ret", "sec#ret", "sec?ret", "sec@ret", "12/secret", "se[c:r]et", "s@e/c?r=et"]


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("encoded", [True, False])
async def test_no_message_holds_a_password(password, encoded):
    place = f"127.0.0.1:{free_port()}"
    cause = f"cannot reach the \\w+ \\w+://{place}" if encoded else "any other @ as %40"
    password = quote(password, safe="") if encoded else password
    for attempt in (
        PostgresStore.open(f"postgresql://ada:{password}@{place}/db?sslmode=disable"),
        check_reachable(f"redis://:{password}@{place}"),
    ):
        with pytest.raises(PlayhallError, match=cause) as fault:
            await attempt
        assert not any(part in str(fault.value) for part in ("sec", "ret", "r=et"))


@pytest.mark.parametrize(
    "url", ["host=db password=secret", "ada:secret", "postgresql://ada:12?secret@db/hall"]
)
def test_an_ambiguous_url_is_refused_without_being_shown(url):
    with pytest.raises(PlayhallError, match="should look like") as fault:
        without_password(url)
    assert "secret" not in str(fault.value)


@pytest.mark.parametrize(
    ("flag", "url"), [("db", "postgresql://db/hall?password=sec@ret"), ("bus", "redis://:se/c@bus")]
)
def test_an_ambiguous_url_is_refused_with_its_setting(flag, url):
    with pytest.raises(PlayhallError, match=f"--{flag}.*any other @ as %40"):
        load_settings({flag: url})


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://ada:a%2Fb@db/hall", "postgresql://db/hall"),
        ("postgresql://db:5432/hall?user=ada&password=a%40b", "postgresql://db:5432/hall"),
        ("postgresql:///hall?host=/run/postgresql", "postgresql:///hall"),
    ],
)
def test_a_url_is_shown_without_its_login(url, shown):
    assert without_password(url) == shown


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\hall.db"), "file:////nas/games/hall.db?mode=ro"),
        (PureWindowsPath(r"C:\My games\hall.db"), "file:///C:/My%20games/hall.db?mode=ro"),
        (PurePosixPath("/srv/a?b#c.db"), "file:///srv/a%3Fb%23c.db?mode=ro"),
    ],
)
def test_sqlite_is_given_a_uri_without_a_host(path, uri):
    assert read_only_uri(path) == uri


@pytest.mark.parametrize(
    ("name", "address", "netmask"),
    [
        ("VirtualBox Host-Only Network", "192.168.56.1", "255.255.255.0"),
        ("Ethernet 2", "192.168.56.1", "255.255.255.0"),
        ("vEthernet (WSL)", "172.20.16.5", "255.255.240.0"),
        ("ProtonVPN", "10.2.0.2", "255.255.255.0"),
        ("office", "192.168.200.6", "255.255.255.255"),
        ("Ethernet 3", "100.101.5.9", "255.192.0.0"),
    ],
)
def test_the_lans_address_comes_before_a_vpns(monkeypatch, name, address, netmask):
    adapters = {name: (address, netmask), "Wi-Fi": ("10.9.0.23", "255.255.255.0")}
    addresses = {
        adapter: [SimpleNamespace(family=socket.AF_INET, address=own, netmask=mask)]
        for adapter, (own, mask) in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    up = SimpleNamespace(isup=True)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, up))
    assert serve_banner.lan_addresses() == ["10.9.0.23", address]
