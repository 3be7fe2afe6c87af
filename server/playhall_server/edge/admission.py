"""Where a connection comes from, and whether its page may use this server."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from playhall_server.operations.settings import Settings


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an IP address, to which some proxies add a port: 192.0.2.1:443, [2001:db8::1]:443."""
    with_port = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", text.strip())
    try:
        address = ip_address((with_port[1] or with_port[2] or "") if with_port else text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def client_address(remote: str, headers: Headers, settings: Settings) -> str:
    """Return the address that limits count against: the nearest hop that is no trusted proxy."""
    address = _parse_address(remote)
    hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
    while hops and address and any(address in proxy for proxy in settings.trusted_proxy):
        hop = _parse_address(hops.pop())
        if hop is None:
            break
        address = hop
    if isinstance(address, IPv6Address):
        return str(ip_network((address, 64), strict=False))  # one household has a whole /64
    return str(address)


def is_local(remote: str, headers: Headers) -> bool:
    """Return whether a request began on this machine, and was not passed on by a proxy."""
    address = _parse_address(remote)
    return bool(address and address.is_loopback) and "X-Forwarded-For" not in headers


def origin_allowed(headers: Headers, settings: Settings) -> bool:
    """Allow this server's own page, a listed origin, or no origin at all, as bots send."""
    listed = [*settings.origins, *([settings.public_url] if settings.public_url else [])]
    hosts = [host.lower() for host in headers.get_all("Host")]
    try:
        sites = [urlsplit(origin.lower())[:2] for origin in headers.get_all("Origin")]
        allowed = [urlsplit(url.lower())[:2] for url in listed]
    except ValueError:
        return False
    return "*" in listed or all(site[1] and (site in allowed or site[1] in hosts) for site in sites)
