"""Addresses: the one at which phones can reach this machine, and the one a visitor comes from."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

import psutil

from .settings import Settings

# Bridges, tunnels and virtual machines have addresses that nothing else in the room can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "lxc"),
    *("lxd", "cni", "podman", "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "ipsec"),
)
_WIRELESS = ("wl", "wi-fi", "wifi", "en0")


def interfaces() -> list[tuple[str, str]]:
    """The name and IPv4 address of each interface that is up."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]


def local_network_address(found: Iterable[tuple[str, str]]) -> str | None:
    def drawbacks(interface: tuple[str, str]) -> tuple[bool, bool]:
        name, address = interface
        return not ipaddress.ip_address(address).is_private, not name.lower().startswith(_WIRELESS)

    def reachable(name: str, text: str) -> bool:
        address = ipaddress.ip_address(text)
        return not (
            address.is_loopback or address.is_link_local or name.lower().startswith(_VIRTUAL)
        )

    best = min((each for each in found if reachable(*each)), key=drawbacks, default=None)
    return best[1] if best else None


def reachable_base(base: str, settings: Settings) -> str | None:
    """The page's address as another device must type it, or None if there is none."""
    host = urlsplit(base).hostname or ""
    try:
        address = ipaddress.ip_address(host)
        is_local = address.is_loopback or address.is_unspecified
    except ValueError:
        is_local = host == "localhost" or host.endswith(".localhost")
    return (settings.network_base or None) if is_local else base


def visitor_address(peer: str, forwarded_for: str, settings: Settings) -> str:
    """The nearest sender that is not a trusted proxy. Anything further back could be made up."""
    for hop in (peer, *reversed(forwarded_for.replace(",", " ").split())):
        try:
            address = ipaddress.ip_address(hop)
        except ValueError:
            break
        peer = hop
        if not any(address in network for network in settings.trusted_proxies):
            break
    return peer
