"""Addresses: the one at which phones can reach this machine, and the one a visitor comes from."""

import contextlib
import ipaddress
import re
import socket
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from .settings import Settings

# Bridges, tunnels and virtual machines have addresses that nothing else in the room can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "lxc"),
    *("lxd", "cni", "podman", "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "ipsec"),
)
_WIRELESS = ("wl", "wi-fi", "wifi", "en0")
# As Linux, macOS and Windows list one.
_DEFAULT_ROUTES = [
    re.compile(r"^(?P<via>\S+)\t0{8}(?:\t\w+){4}\t(?P<metric>\d+)\t0{8}", re.M),
    re.compile(r"^default +(?:[\d.]+|link#\d+) +\w+ +(?:\d+ +)*(?P<via>\w+)", re.M),
    re.compile(r"^ *0\.0\.0\.0 +0\.0\.0\.0 +.+? +(?P<via>[\d.]{7,}) +(?P<metric>\d+)\s*$", re.M),
]


def interfaces() -> list[tuple[str, str]]:
    """The name and IPv4 address of each interface that is up."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]


def routing_table() -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text()
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=True)
        return listing.stdout.decode(errors="replace")
    return ""


def default_routes(table: str) -> list[str]:
    """The interfaces that have one, the preferred first: by name, or on Windows by address."""
    found = (route.groupdict() for form in _DEFAULT_ROUTES for route in form.finditer(table))
    return [route["via"] for route in sorted(found, key=lambda r: int(r.get("metric", 0)))]


def ranked(found: Iterable[tuple[str, str]], routes: list[str]) -> dict[str, str]:
    """By address, the names of the interfaces that a phone might reach, the likeliest first."""

    def drawbacks(interface: tuple[str, str]) -> tuple[int, ...]:
        name, address = interface
        place = next((n for n, via in enumerate(routes) if via in interface), len(routes))
        # A VPN takes the default route for itself.
        is_virtual = name.lower().startswith(_VIRTUAL) or "vpn" in name.lower()
        is_public = not ipaddress.ip_address(address).is_private
        return is_virtual, place, is_public, not name.lower().startswith(_WIRELESS)

    def is_on_a_network(text: str) -> bool:
        address = ipaddress.ip_address(text)
        return not (address.is_loopback or address.is_link_local)

    best_first = sorted(found, key=drawbacks)
    return {address: name for name, address in best_first if is_on_a_network(address)}


def networks() -> dict[str, str]:
    return ranked(interfaces(), default_routes(routing_table()))


def reachable_base(base: str, settings: Settings) -> str | None:
    """The page's address as another device must type it, or None if there is none."""
    host = urlsplit(base).hostname or ""
    try:
        address = ipaddress.ip_address(host)
        is_local = address.is_loopback or address.is_unspecified
    except ValueError:
        is_local = host == "localhost" or host.endswith(".localhost")
    return (settings.network_base or None) if is_local else base


def is_trusted(peer: str, settings: Settings) -> bool:
    address = ipaddress.ip_address(peer)
    return any(address in network for network in settings.trusted_proxies)


def visitor_address(peer: str, forwarded_for: str, settings: Settings) -> str:
    """The nearest sender that is not a trusted proxy. Anything further back could be made up."""
    for hop in (peer, *reversed(forwarded_for.replace(",", " ").split())):
        try:
            is_proxy = is_trusted(hop, settings)
        except ValueError:
            break
        peer = hop
        if not is_proxy:
            break
    return peer
