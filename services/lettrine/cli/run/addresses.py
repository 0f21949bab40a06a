"""The addresses at which other machines reach this one. Nothing is contacted to find them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import NamedTuple

_INTERNAL = re.compile(
    r"lo\d*$|docker|br-[0-9a-f]{12}$|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|podman|cni|flannel|cali|bridge1\d\d"
)
"""Interfaces that lead only to this machine's own containers and virtual machines."""
_TUNNEL = re.compile(r"u?tun|tap|wg|tailscale|zt|ppp|ipsec")


class Address(NamedTuple):
    interface: str
    ip: IPv4Address | IPv6Address
    has_default_route: bool = False


def own_addresses() -> list[Address]:
    """Return those of the interfaces that are not known to be unplugged."""
    import ifaddr

    try:
        adapters = ifaddr.get_adapters()
    except (OSError, ValueError):
        return []
    routed = _with_default_route()
    plugged = {adapter.name: adapter.ips for adapter in adapters if not _is_down(adapter.name)}
    return [
        Address(name, ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]), name in routed)
        for name, ips in plugged.items()
        for each in ips
    ]


def for_other_machines(addresses: Iterable[Address], version: int) -> list[Address]:
    """Return one address of this IP version for each interface, with a phone's best chance first."""
    usable = [
        each
        for each in addresses
        if each.ip.version == version
        and not (each.ip.is_loopback or each.ip.is_link_local)
        and (each.has_default_route or not _INTERNAL.match(each.interface))
    ]
    usable.sort(
        key=lambda each: (
            bool(_TUNNEL.match(each.interface)),
            not each.has_default_route,
            not each.ip.is_private,
        )
    )
    best: dict[str, Address] = {}
    for each in usable:
        best.setdefault(each.interface, each)
    return list(best.values())


def _with_default_route() -> set[str]:
    """Only Linux tells this, and whether an interface is down."""
    with suppress(OSError, ValueError):
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
        return {name for name, destination, *_ in routes if destination == "00000000"}
    return set()


def _is_down(interface: str) -> bool:
    with suppress(OSError):
        return Path("/sys/class/net", interface, "operstate").read_text().strip().endswith("down")
    return False
