"""The banner that `playhall serve` prints, with the addresses to share."""

import contextlib
import io
import re
import socket
import sys
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface

import psutil
import segno

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|cni|podman|flannel|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|vmnet|vmware|vbox|virtual|vpn|tail|zerotier|nordlynx|hamachi|wireguard|loopback",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """Return this machine's addresses, the likeliest to be on the home network first."""
    stats = psutil.net_if_stats()
    found = [
        (_unlikeliness(name, ip_interface(f"{entry.address}/{entry.netmask or 24}")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in stats and stats[name].isup
        for entry in entries
        if entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback
    ]
    return [address for _, address in sorted(found)]


def _unlikeliness(name: str, interface: IPv4Interface | IPv6Interface) -> tuple[bool, ...]:
    """Return the signs that an address is not the home network's, the surest first."""
    return (
        interface.is_link_local,
        bool(_VIRTUAL.search(name)),
        interface.network.num_addresses <= 4,  # a tunnel
        not interface.is_private,
        interface.ip == interface.network.network_address + 1,  # it is its network's own router
        not str(interface).startswith("192.168."),
    )


def page_urls(host: str, port: int, *, tls: bool = False) -> list[str]:
    """Return the URLs of a server bound to `host`, the best to share first."""
    hosts = [*lan_addresses(), "127.0.0.1"] if host in ("0.0.0.0", "::") else [host]
    scheme = "https" if tls else "http"
    return [f"{scheme}://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def is_shareable(url: str) -> bool:
    return not url.partition("://")[2].startswith(("127.", "localhost:", "[::1]"))


def show(urls: list[str], database: str, *, lan: bool) -> None:
    url, *others = urls
    lines = ["", f"Playhall is open at {url}", ""]
    if lan and is_shareable(url):
        lines += ["Friends on this network can scan this code:", "", _qr_code(url)]
    elif lan:
        lines += ["No other machine can reach this address. Is this one on a network?", ""]
    lines.append(f"  Play in a browser    {url}")
    if lan:
        lines.append(f"  Host on this screen  {url}#/screen")
    lines.append(f"  Play in a terminal   playhall play {url}")
    if others:
        lines.append(f"  Also reachable at    {'  '.join(others)}")
    if not lan and not is_shareable(url):
        lines.append("  Let friends in       start it with --lan")
    lines += [f"  Games are kept in    {database}", "  Stop                 Ctrl-C", ""]
    print("\n".join(lines), flush=True)


def _qr_code(url: str) -> str:
    compact = False
    with contextlib.suppress(UnicodeEncodeError):
        compact = bool("▀".encode(sys.stdout.encoding))
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(out=drawing, compact=compact, border=2)
    return drawing.getvalue()
