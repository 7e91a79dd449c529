"""Where tablets can find this computer. It reads the interfaces, and sends nothing anywhere."""

import re
from functools import lru_cache
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import segno

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and VPNs have private addresses too, which no tablet can reach.
_VIRTUAL = re.compile(
    r"^(docker|veth|br-|virbr|lxc|lxd|cni|podman|vmnet|vboxnet|bridge|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vethernet|wsl|vpn|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)
# A laptop's own hotspot has a virtual interface too. Each system gives it a known address.
_HOTSPOTS = {
    r"192\.168\.137\.1": r"(?!.*(hyper-v|vethernet))",  # Windows, whose names are translated
    r"192\.168\.[23]\.1": r"bridge1\d\d",  # macOS
    r"10\.42\.\d+\.1": r"wl|ap\d",  # Linux
}


class Address(NamedTuple):
    ip: str
    interface: str


def discover() -> list[Address]:
    """This computer's IPv4 addresses, the likeliest first. Loopback is left out."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = {
        each.ip: Address(each.ip, str(adapter.nice_name))
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    }
    return sorted(found.values(), key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    """A hotspot comes first: whoever turns one on means the tablets to use it."""
    ip = IPv4Address(address.ip)
    is_hotspot = any(
        re.fullmatch(number, address.ip) and re.match(name, address.interface, re.IGNORECASE)
        for number, name in _HOTSPOTS.items()
    )
    return not is_hotspot, ip.is_link_local, bool(_VIRTUAL.search(address.interface)), not ip.is_private


@lru_cache(maxsize=8)
def qr(url: str) -> str:
    """Dark on white in every theme: some cameras cannot read it the other way round."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
