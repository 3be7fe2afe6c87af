"""Where a connection comes from, and whether its page may use this server."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection

from playhall_server.operations.settings import Settings


def trusted_proxies(settings: Settings) -> list[str]:
    """Return the networks whose X-Forwarded-For is believed, also as a dual stack spells them."""
    networks = settings.trusted_proxy
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return [*map(str, networks), *mapped]


def _client(request: HTTPConnection) -> IPv4Address | IPv6Address | None:
    """Return the nearest hop that is no trusted proxy, which uvicorn has worked out."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def client_address(request: HTTPConnection) -> str:
    """Return the address that limits count against. All that cannot be read count as one."""
    address = _client(request)
    if isinstance(address, IPv6Address):
        return str(ip_network((address, 64), strict=False))  # one household has a whole /64
    return str(address or "unknown")


def is_local(request: HTTPConnection) -> bool:
    """Return whether a request began on this machine, and was not passed on by a proxy."""
    address = _client(request)
    return bool(address and address.is_loopback) and "X-Forwarded-For" not in request.headers


def origin_allowed(headers: Headers, settings: Settings) -> bool:
    """Allow this server's own page, a listed origin, or no origin at all, as bots send."""
    listed = [*settings.origins, *([settings.public_url] if settings.public_url else [])]
    hosts = [host.lower() for host in headers.getlist("Host")]
    try:
        sites = [urlsplit(origin.lower())[:2] for origin in headers.getlist("Origin")]
        allowed = [urlsplit(url.lower())[:2] for url in listed]
    except ValueError:
        return False
    return "*" in listed or all(site[1] and (site in allowed or site[1] in hosts) for site in sites)
