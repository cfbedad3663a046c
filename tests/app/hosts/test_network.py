"""Choosing the address for phones, on made-up machines."""

import socket

import pytest

from fitline_app.hosts.server import network
from tests.serving import Server, free_port

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlp2s0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
enp1s0\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
enp9s0\t0000090A\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = """Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en7
127                127.0.0.1          UCS                   lo0

Internet6:
default            fe80::%utun0       UGcIg               utun0
"""
WINDOWS = """Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.23     35\r
     192.168.56.0    255.255.255.0   Auf Verbindung      192.168.56.1    281\r
"""


@pytest.mark.parametrize(
    ("table", "interfaces", "order"),
    [
        (
            LINUX,
            {"enp9s0": "10.9.0.2", "wlp2s0": "192.168.1.23", "enp1s0": "10.0.0.5"},
            "enp1s0 wlp2s0 enp9s0",
        ),
        (MACOS, {"utun4": "10.8.0.2", "en0": "10.3.0.2", "en7": "10.0.0.5"}, "en7 en0 utun4"),
        # VirtualBox's adapter has an ordinary name there.
        (WINDOWS, {"Ethernet2": "192.168.56.1", "Ethernet": "192.168.1.23"}, "Ethernet Ethernet2"),
        (
            "",
            {"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "10.1.0.9"},
            "wlan0 eth0 docker0",
        ),
        ("", {"lo0": "127.0.0.1", "en0": "169.254.3.3"}, ""),
    ],
    ids=["linux", "macos", "windows", "no routes", "no network"],
)
def test_the_default_route_comes_first_unless_it_is_a_tunnel(table, interfaces, order):
    found = network.ranked(interfaces.items(), network.default_routes(table))
    assert list(found.values()) == order.split()


def test_localhost_is_not_named_while_another_program_has_it_in_ipv6():
    port = free_port()
    with socket.socket(socket.AF_INET6) as other:
        other.bind(("::1", port))
        with Server(port=port) as server:
            assert f"at http://127.0.0.1:{port}/" in server.output
    with Server() as server, socket.socket(socket.AF_INET6) as late:
        assert "at http://localhost:" in server.output
        with pytest.raises(OSError, match="in use"):
            late.bind(("::1", server.port))
