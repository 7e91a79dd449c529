"""Where tablets can find this computer. It reads the interfaces, and sends nothing anywhere."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and VPNs have private addresses too, which no tablet can reach.
_VIRTUAL = re.compile(
    r"^(docker|veth|br-|virbr|lxc|lxd|cni|podman|vmnet|vboxnet|bridge|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vethernet|wsl|vpn|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)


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


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    ip = IPv4Address(address.ip)
    return ip.is_link_local, bool(_VIRTUAL.search(address.interface)), not ip.is_private
